// A hash table on disk, from a key to a list of numbers. Only a key's 53-bit hash is stored.
import { type BlockContent, type Blocks, bytesOf, Column, ColumnWriter } from "./blocks.js";

export type Hash = number;

const HIGH = 2 ** 32;
/** A slot is the two halves of a hash, then where its list starts and how long it is. An empty one has no length. */
const SLOT = 4;
const SLOTS_PER_KEY = 1.4;
/** A filter has 2 to this power words. A key's highest bits choose one, and its lowest a bit in it. */
const FILTER_INDEX_BITS = 18;
const NO_VALUES = new Uint32Array();

export const lowHalf = (hash: Hash): number => hash >>> 0;
export const highHalf = (hash: Hash): number => (hash / HIGH) >>> 0;
export const joinHalves = (low: number, high: number): Hash => high * HIGH + low;

export function hashOf(text: string): Hash {
  let a = 0x811c9dc5 | 0;
  let b = text.length;
  for (let i = 0; i < text.length; i++) {
    const unit = text.charCodeAt(i);
    a = Math.imul(a ^ unit, 0x9e3779b1) ^ (a >>> 15);
    b = Math.imul(b + unit, 0x85ebca6b) ^ (b >>> 13);
  }
  return finish(a, b);
}

/** The hash of a sequence, from that of its start and of its next item. */
export function extendHash(start: Hash, next: Hash): Hash {
  return finish(Math.imul(lowHalf(start), 0xcc9e2d51) + lowHalf(next), highHalf(start) * 2039 + highHalf(next));
}

function finish(a: number, b: number): Hash {
  const low = scramble(a ^ scramble(b));
  return joinHalves(low, scramble(b + low) >>> 11);
}

function scramble(bits: number): number {
  const once = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
  const twice = Math.imul(once ^ (once >>> 15), 0x735a2d97);
  return (twice ^ (twice >>> 15)) >>> 0;
}

export class TableWriter {
  /** Slots as on disk, but with a list's number plus one after the hash. A `Map` would box every key. */
  private slots: Uint32Array = new Uint32Array(64 * SLOT);
  private lists = 0;
  /** A list's number and a value for it, by turns. */
  private readonly pairs: ColumnWriter = new ColumnWriter();

  /** For a caller that adds to one key often. */
  listOf(key: Hash): number {
    if (this.lists * 2 * SLOT >= this.slots.length) this.slots = rehashed(this.slots, this.lists * 4);
    const slot = claim(this.slots, lowHalf(key), highHalf(key));
    this.slots[slot + 3] ||= ++this.lists;
    return (this.slots[slot + 3] as number) - 1;
  }

  append(list: number, value: number): void {
    this.pairs.push(list);
    this.pairs.push(value);
  }

  add(key: Hash, value: number): void {
    this.append(this.listOf(key), value);
  }

  /** Each list keeps the order in which its values came. */
  blocks(name: string): BlockContent {
    const { starts, values } = sortedByList(this.pairs.numbers(), this.lists);
    const slots = rehashed(this.slots, Math.ceil(this.lists * SLOTS_PER_KEY) + 1);
    for (let slot = 0; slot < slots.length; slot += SLOT) {
      const next = slots[slot + 3] as number;
      if (next === 0) continue;
      slots[slot + 2] = starts[next - 1] as number;
      slots[slot + 3] = (starts[next] as number) - (starts[next - 1] as number);
    }
    return { [`${name}.slots`]: bytesOf(slots), [name]: bytesOf(values) };
  }
}

/** Two bits are dropped, since the remainder of a number that large would be taken in floating point. */
function firstSlot(low: number, length: number): number {
  return ((low >>> 2) % ((length / SLOT) | 0)) * SLOT;
}

/** Where the hash's slot starts. If it has none, it is written in an empty one. */
function claim(slots: Uint32Array, low: number, high: number): number {
  let slot = firstSlot(low, slots.length);
  while (slots[slot + 3] && (slots[slot] !== low || slots[slot + 1] !== high)) slot = (slot + SLOT) % slots.length;
  slots[slot] = low;
  slots[slot + 1] = high;
  return slot;
}

function rehashed(from: Uint32Array, size: number): Uint32Array {
  const slots = new Uint32Array(size * SLOT);
  for (let i = 0; i < from.length; i += SLOT)
    if (from[i + 3]) slots[claim(slots, from[i] as number, from[i + 1] as number) + 3] = from[i + 3] as number;
  return slots;
}

/** A counting sort. */
function sortedByList(pairs: Uint32Array, lists: number): { starts: Uint32Array; values: Uint32Array } {
  const starts = new Uint32Array(lists + 1);
  for (let i = 0; i < pairs.length; i += 2) (starts[(pairs[i] as number) + 1] as number)++;
  for (let list = 0; list < lists; list++) (starts[list + 1] as number) += starts[list] as number;
  const values = new Uint32Array(pairs.length / 2);
  const next = starts.slice();
  for (let i = 0; i < pairs.length; i += 2) values[(next[pairs[i] as number] as number)++] = pairs[i + 1] as number;
  return { starts, values };
}

/** A Bloom filter with one hash. */
export class KeyFilter {
  private readonly bits: Int32Array = new Int32Array(2 ** FILTER_INDEX_BITS);

  add(key: Hash): void {
    (this.bits[lowHalf(key) >>> (32 - FILTER_INDEX_BITS)] as number) |= 1 << lowHalf(key);
  }

  mayHave(key: Hash): boolean {
    return ((this.bits[lowHalf(key) >>> (32 - FILTER_INDEX_BITS)] as number) & (1 << lowHalf(key))) !== 0;
  }
}

export class Table {
  private readonly slots: Column;
  private readonly values: Column;

  constructor(blocks: Blocks, name: string) {
    this.slots = new Column(blocks, `${name}.slots`);
    this.values = new Column(blocks, name);
  }

  get(key: Hash): Uint32Array {
    const slot = this.find(key);
    return slot < 0 ? NO_VALUES : this.listAt(slot);
  }

  /** The length of the key's list, which is not read. */
  count(key: Hash): number {
    const slot = this.find(key);
    return slot < 0 ? 0 : this.slots.at(slot + 3);
  }

  /** For a key that has one value at most. */
  only(key: Hash): number | undefined {
    const slot = this.find(key);
    return slot < 0 ? undefined : this.values.at(this.slots.at(slot + 2));
  }

  *entries(): Generator<[Hash, Uint32Array]> {
    const { slots } = this;
    for (let slot = 0; slot < slots.length; slot += SLOT)
      if (slots.at(slot + 3)) yield [joinHalves(slots.at(slot), slots.at(slot + 1)), this.listAt(slot)];
  }

  addKeysTo(filter: KeyFilter): void {
    const slots = this.slots.slice(0, this.slots.length);
    for (let slot = 0; slot < slots.length; slot += SLOT) if (slots[slot + 3]) filter.add(slots[slot] as number);
  }

  private listAt(slot: number): Uint32Array {
    const start = this.slots.at(slot + 2);
    return this.values.slice(start, start + this.slots.at(slot + 3));
  }

  private find(key: Hash): number {
    const { slots } = this;
    const low = lowHalf(key);
    for (let slot = firstSlot(low, slots.length); slots.at(slot + 3); slot = (slot + SLOT) % slots.length)
      if (slots.at(slot) === low && slots.at(slot + 1) === highHalf(key)) return slot;
    return -1;
  }
}
