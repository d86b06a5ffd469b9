// What a record's text offers as the next hop: the names in it, and how near they stand to the question's words.
import { lazy, sum } from "../../../base/collections.js";
import { STOP_WORDS } from "../../../base/text/stop-words.js";
import { termsOf } from "../../../base/text/terms.js";
import { fold, isIdentifier } from "../../../base/text/words.js";
import type { GraphNode } from "../../../index/graph/model.js";
import { prefixesOf } from "../../../index/search/query.js";
import type { TextIndex } from "../../../index/search/text-index.js";
import type { Query } from "../query.js";

/** How far, in characters, a question's word may stand from a name to introduce it, as in "written by …". */
const REACH_BEFORE = 40;
const REACH_AFTER = 20;
/** Nearness is 1 when the words around a name are worth this share of the question's best word. */
const NEAR_SCALE = 0.6;
/** Where no passage matches, this much of the start of the text is read. */
const OPENING_LENGTH = 2000;
/** A name in more passages than this leads everywhere. */
const MAX_NAME_FREQUENCY = 40;
/** Capitalised words in a row, which small words may join, or an identifier. */
const NAME = new RegExp(
  String.raw`\p{Lu}(?:\p{Ll}?\.|[\p{L}\p{N}'’]{0,40})(?:(?: (?:of|the|de|da|di|du|del|la|le|van|von|der|al|bin|` +
    String.raw`&))?[ -]\p{Lu}[\p{L}\p{N}'’]{0,40}){0,5}|\b[a-z]{2,40}(?:[A-Z_.][a-z]{2,40}){1,8}\b`,
  "gu",
);

export interface SourceName {
  text: string;
  terms: string[];
  /** From 0 to 1. */
  nearness: number;
}

/** The part of a node's text that the question is about. */
export class SourceText {
  private readonly index: TextIndex;
  private readonly text: string;
  private readonly folded: string;
  /** The question's terms, without those of the node's title. */
  private readonly cues: { stems: string[]; value: number }[];
  private readonly asked: Set<string>;
  private readonly written: () => RegExpExecArray[] = lazy(() => [...this.text.matchAll(NAME)]);

  constructor(query: Query, node: GraphNode) {
    const { graph, ranking } = query;
    this.index = query.index;
    this.text = query.bestPassage(node) ?? graph.sections(node)[0]?.text.slice(0, OPENING_LENGTH) ?? "";
    this.folded = this.text.toLowerCase();
    const own = new Set(termsOf(node.title));
    this.asked = new Set([...own, ...ranking.terms.map(({ term }) => term)]);
    this.cues = ranking.terms
      .filter(({ term }) => !own.has(term))
      .map((term) => ({ stems: prefixesOf(term), value: term.value }));
  }

  /** How much of the question stands around the place where the text has this name. */
  nearness(name: string, position: number = this.folded.indexOf(name.toLowerCase())): number {
    if (position < 0) return 0;
    const end = position + name.length;
    const around = fold(
      `${this.text.slice(Math.max(0, position - REACH_BEFORE), position)} ${this.text.slice(end, end + REACH_AFTER)}`,
    );
    const near = this.cues.filter(({ stems }) => stems.some((stem) => around.includes(stem)));
    const best = Math.max(1, ...this.cues.map(({ value }) => value));
    return Math.min(1, sum(near.map(({ value }) => value)) / (best * NEAR_SCALE));
  }

  /** True when the text has the word only as part of a longer name, as with a first name. */
  hasOnlyWithinNames(word: string): boolean {
    const names = word.includes(" ") ? [] : this.written().filter(([name]) => name.includes(word));
    return names.length > 0 && names.every(([name]) => termsOf(name).length > termsOf(word).length);
  }

  /** Rare names that the question does not have, those nearest to its words first. */
  names(): SourceName[] {
    const names = new Map<string, SourceName>();
    for (const match of this.written()) {
      const text = match[0].replace(/[.'’]s?$/, "");
      const terms = termsOf(text);
      if (names.has(terms.join()) || !this.isName(text, match.index) || !this.leadsOn(terms)) continue;
      names.set(terms.join(), { text, terms, nearness: this.nearness(text, match.index) });
    }
    return [...names.values()].sort((a, b) => b.nearness - a.nearness);
  }

  /** A capital that opens a sentence, a heading or a field is no sign of a name, unless the next word has one too. */
  private isName(text: string, position: number): boolean {
    if (STOP_WORDS.has(text.toLowerCase())) return false;
    const isMidSentence = /[\p{L}\p{N},;(] ?["“`]?$/u.test(this.text.slice(Math.max(0, position - 3), position));
    return isMidSentence || text.includes(" ") || isIdentifier(text);
  }

  /** Whether the question lacks the name, and other passages have it, but not too many. */
  private leadsOn(terms: string[]): boolean {
    if (terms.every((term) => this.asked.has(term))) return false;
    const rarest = Math.min(...terms.map((term) => this.index.frequency(term)));
    return rarest > 1 && (rarest <= MAX_NAME_FREQUENCY || terms.length > 1);
  }
}
