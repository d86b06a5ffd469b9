// Lays every node's text out as passages, in the order of the nodes, and tells which the earlier generation had.
import { at } from "../../base/collections.js";
import { digest } from "../../base/digest.js";
import type { Citation } from "../graph/mention-edges.js";
import type { GraphNode } from "../graph/model.js";
import { FACTS_SECTION, TITLE_SECTION } from "../search/postings.js";
import { type BlockContent, type Blocks, bytesOf, numbersOf } from "./blocks.js";
import type { Outline } from "./outline.js";
import type { Layout, ParsedFile, Range } from "./parsed-file.js";
import { pieceStarts } from "./parsed-store.js";

/** The file that one part is from, its bin, and where its sections lie in that bin's texts. */
type TextPlace = [file: number, bin: number, start: number, end: number];

export interface StoredNode extends GraphNode {
  texts: TextPlace[];
}

/** JSON leaves absent fields out, and code that meets objects of many shapes reads them all slowly. */
export function storedNode(head: Omit<GraphNode, "digest">, digest: string, texts: TextPlace[]): StoredNode {
  const { index, id, labels, title, file, line, props, kind, aliases, location, stub } = head;
  return { index, id, labels, title, file, line, props, kind, aliases, location, stub, digest, texts };
}

/** The source of the titles and facts. Any other is a file's position plus one. */
const HEADS = 0;

export interface Passage extends Citation {
  section: number;
  start: number;
  end: number;
  /** Which source has its word ids, where in that source they lie, and its number among that source's passages. */
  source: number;
  words: Range;
  ordinal: number;
  /** Its number in the earlier generation, or -1. */
  before: number;
}

export class PassageList {
  readonly nodes: StoredNode[];
  readonly passages: Passage[] = [];
  private readonly outline: Outline;
  private readonly files: readonly ParsedFile[];

  constructor(outline: Outline, files: readonly ParsedFile[], layouts: readonly Layout[]) {
    this.outline = outline;
    this.files = files;
    const textStarts = pieceStarts(files, "texts");
    this.nodes = outline.assembly.nodes.map((head) => {
      if (!head.stub) this.addHead(head);
      const texts: TextPlace[] = [];
      const digests: string[] = [];
      let firstSection = 0;
      for (const [f, p] of at(outline.assembly.partsOf, head.index)) {
        const { identity, content } = at(files, f);
        const { text, sectionCount, digest: said, firstPassage, passages } = at(at(layouts, f).parts, p);
        const file = identity.fromSource ? undefined : identity.file;
        passages.forEach(([section, start, end, words, line, exact], i) => {
          this.passages.push({
            node: head.index,
            file,
            line,
            exact: exact === 1,
            section: firstSection + section,
            start,
            end,
            source: f + 1,
            words,
            ordinal: firstPassage + i,
            before: -1,
          });
        });
        if (sectionCount) texts.push([f, content.bin, at(textStarts, f) + text[0], at(textStarts, f) + text[1]]);
        if (!identity.fromSource) digests.push(said);
        firstSection += sectionCount;
      }
      return storedNode(head, digests.length === 1 ? at(digests, 0) : digest(digests.join()), texts);
    });
  }

  wordsOf({ source, words }: Passage): Uint32Array {
    const all =
      source === HEADS ? this.outline.heads.values : numbersOf(at(this.files, source - 1).content.read("words"));
    return all.subarray(words[0], words[1]);
  }

  /** What the next generation needs to know these passages again. */
  write(): BlockContent {
    const origins = new Uint32Array(this.passages.length * 2);
    this.passages.forEach(({ source, ordinal }, i) => {
      origins[i * 2] = source;
      origins[i * 2 + 1] = ordinal;
    });
    return { "passages.origins": bytesOf(origins) };
  }

  /** Sets each passage's `before`. Returns the reverse: each earlier passage's present number, or -1. */
  match(earlier: Blocks): Int32Array {
    const origins = numbersOf(earlier.read("passages.origins"));
    const bySource: number[][] = [];
    for (let i = 0; i < origins.length; i += 2) {
      const source = origins[i] as number;
      bySource[source] ??= [];
      bySource[source][origins[i + 1] as number] = i / 2;
    }
    const moved = new Int32Array(origins.length / 2).fill(-1);
    let last = -1;
    this.passages.forEach((passage, i) => {
      const before = bySource[this.earlierSource(passage.source)]?.[passage.ordinal] ?? -1;
      // One that has changed places with another counts as new, so that what is carried over stays in order.
      if (before <= last) return;
      passage.before = last = before;
      moved[before] = i;
    });
    return moved;
  }

  private earlierSource(source: number): number {
    if (source === HEADS) return this.outline.kept ? HEADS : -1;
    const { before } = at(this.files, source - 1).content;
    return before === undefined ? -1 : before + 1;
  }

  private addHead({ index: node, location, file, line }: Omit<GraphNode, "digest">): void {
    const { starts } = this.outline.heads;
    [TITLE_SECTION, FACTS_SECTION].forEach((section, i) => {
      const ordinal = node * 2 + i;
      this.passages.push({
        node,
        file: section === TITLE_SECTION && !location ? file : undefined,
        line,
        exact: false,
        section,
        start: 0,
        end: 0,
        source: HEADS,
        words: [at(starts, ordinal), at(starts, ordinal + 1)],
        ordinal,
        before: -1,
      });
    });
  }
}
