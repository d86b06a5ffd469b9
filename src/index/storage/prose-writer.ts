// Records which units' prose has each word, and with what capitals, so that an update knows where to look for mentions.
import { withRoom } from "../../base/collections.js";
import type { BlockContent } from "../../base/store/blocks.js";
import { TableWriter } from "../../base/store/table.js";
import { LINE_END } from "../../base/text/vocabulary.js";
import { type Lexicon, mentioningSections } from "../graph/mentions.js";
import { EVEN, type StoredNode, WORD_USE } from "./node-segment.js";

export class ProseWriter {
  private readonly words = new TableWriter();
  private units = 0;
  /** By word id: one more than its list's number, and its count in the unit at hand. */
  private lists: Uint32Array = new Uint32Array();
  private counts: Uint32Array = new Uint32Array();

  constructor(private readonly lexicon: Lexicon) {}

  add(unit: readonly StoredNode[]): void {
    const sections = unit.flatMap(({ head, sections }) => mentioningSections(head, sections));
    const texts = sections.map(({ text }) => this.lexicon.encode(text));
    this.lists = withRoom(this.lists, this.lexicon.words.size);
    this.counts = withRoom(this.counts, this.lexicon.words.size);
    const { lists, counts, words } = this;
    const even = (this.units++ << WORD_USE.bits) | EVEN;
    for (const id of distinctWords(texts, counts)) {
      const { key, innerKeys, isCapitalised } = this.lexicon.describe(id);
      const count = Math.min(counts[id] as number, EVEN - 1);
      lists[id] ||= words.listOf(key) + 1;
      words.append(lists[id] - 1, isCapitalised ? even + count : even - count);
      for (const inner of innerKeys) words.add(inner, even);
      counts[id] = 0;
    }
  }

  blocks(): BlockContent {
    return this.words.blocks("words");
  }
}

/** Also counts them. */
function distinctWords(texts: readonly Uint32Array[], counts: Uint32Array): number[] {
  const distinct: number[] = [];
  for (const words of texts) {
    for (let i = 0; i < words.length; i++) {
      const word = words[i] as number;
      if (word !== LINE_END && (counts[word] as number)++ === 0) distinct.push(word);
    }
  }
  return distinct;
}
