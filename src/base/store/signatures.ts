// Finds the rows that may have some text, even inside a word. Each group of rows has a Bloom filter of its n-grams.
// The filters are stored bit by bit, so a search reads one bit of every group for each n-gram, and none of the text.
import { at, remembering } from "../collections.js";
import type { Range } from "../range-set.js";
import { fold } from "../text/words.js";
import { type BlockContent, type Blocks, bytesOf, Column, ColumnWriter } from "./blocks.js";

const HASH_BITS = 12;
const FILTER_BITS = 2 ** HASH_BITS;
/** A group ends once this many bits are set, which is after about 5 KB of text. */
const FULL = FILTER_BITS / 4;
const SPACE = 32;
const GROUPS_PER_WORD = 32;

/** One character at a time, so that a part of a text is folded as it is in the whole. */
const plainOf = remembering((character) => fold(fold(character).toUpperCase()).normalize("NFKD").replace(/\s/g, ""));

/** Sets the bits of every one, two and three characters, whatever their case, accents and spacing. Counts new bits. */
function mark(filter: Uint8Array, written: string): number {
  const text = written.replace(/[\u0080-\u{10ffff}]/gu, plainOf);
  let added = 0;
  for (let i = 0, lastOne = 0, lastTwo = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code <= SPACE) continue;
    // In ASCII this bit tells a capital from its small letter.
    const one = Math.imul(code | SPACE, 0x9e3779b1);
    const two = lastOne && Math.imul(lastOne ^ (one >>> 7), 0x85ebca6b) | 1;
    const three = lastTwo && Math.imul(lastTwo ^ (one >>> 11), 0xc2b2ae35);
    added += set(filter, one) + set(filter, two || one) + set(filter, three || one);
    lastOne = one;
    lastTwo = two;
  }
  return added;
}

function set(filter: Uint8Array, hash: number): number {
  const bit = hash >>> (32 - HASH_BITS);
  const before = filter[bit] as number;
  filter[bit] = 1;
  return 1 - before;
}

export class SignatureWriter {
  private readonly filter: Uint8Array = new Uint8Array(FILTER_BITS);
  private bitsSet = 0;
  private rows = 0;
  /** By group: the row after its last. */
  private readonly ends: ColumnWriter = new ColumnWriter();
  /** For every 32 groups, a word for each bit. */
  private readonly slices: Uint32Array[] = [];

  /** The texts of the next row. No match spans two of them. */
  add(texts: readonly string[]): void {
    if (this.bitsSet >= FULL) this.endGroup();
    for (const text of texts) this.bitsSet += mark(this.filter, text);
    this.rows++;
  }

  blocks(name: string): BlockContent {
    this.endGroup();
    const { slices } = this;
    const byBit = new Uint32Array(FILTER_BITS * slices.length);
    slices.forEach((slice, word) => {
      for (let bit = 0; bit < FILTER_BITS; bit++) byBit[bit * slices.length + word] = slice[bit] as number;
    });
    return { [name]: bytesOf(byBit), [`${name}.ends`]: this.ends.bytes() };
  }

  private endGroup(): void {
    const { filter, slices } = this;
    const place = this.ends.length % GROUPS_PER_WORD;
    if (place === 0) slices.push(new Uint32Array(FILTER_BITS));
    const slice = at(slices, slices.length - 1);
    for (let bit = 0; bit < FILTER_BITS; bit++) (slice[bit] as number) |= (filter[bit] as number) << place;
    this.ends.push(this.rows);
    filter.fill(0);
    this.bitsSet = 0;
  }
}

export class Signatures {
  private readonly byBit: Column;
  private readonly ends: Column;

  constructor(blocks: Blocks, name: string) {
    this.byBit = new Column(blocks, name);
    this.ends = new Column(blocks, `${name}.ends`);
  }

  /** Every row that has the text, and some others. */
  mayHave(text: string): Range[] {
    const { ends } = this;
    const wanted = new Uint8Array(FILTER_BITS);
    mark(wanted, text);
    const groups = new Uint32Array(this.byBit.length / FILTER_BITS).fill(~0);
    for (let bit = wanted.indexOf(1); bit >= 0; bit = wanted.indexOf(1, bit + 1)) {
      const having = this.byBit.slice(bit * groups.length, (bit + 1) * groups.length);
      for (let word = 0; word < groups.length; word++) (groups[word] as number) &= having[word] as number;
    }
    const ranges: Range[] = [];
    for (let group = 0; group < ends.length; group++) {
      if ((at(groups, Math.floor(group / GROUPS_PER_WORD)) >>> (group % GROUPS_PER_WORD)) & 1)
        ranges.push([group && ends.at(group - 1), ends.at(group)]);
    }
    return ranges;
  }
}
