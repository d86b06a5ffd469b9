// Inferred edges: one node's text names another.
import { at } from "../base/collections.js";
import { STOP_WORDS } from "../text/stop-words.js";
import { LINE_END, type Vocabulary } from "../text/vocabulary.js";
import { isCapitalised, isIdentifier } from "../text/words.js";
import { innerNames, namedNode, namedRank, wordKey } from "./names.js";

export const MENTIONS = "MENTIONS";
/** A name that more nodes share than this says too little about which one is meant. */
const MAX_REFERENTS = 12;

interface Prefix {
  next?: Map<string, Prefix>;
  /** The nodes named by the words that lead here. */
  referents?: number[];
  contentWords: number;
}

interface Word {
  key: string;
  capitalised: boolean;
  /** Where the names that start with this word go on. */
  first: Prefix | undefined;
  /** The nodes that this word names by itself. */
  alone: number[] | undefined;
}

export type OnMention = (targets: readonly number[], lineOffset: number) => void;

/** Finds names in text that is held as word ids, in one pass; the longest name at a place wins. */
export class MentionFinder {
  private readonly root: Prefix = { contentWords: 0 };
  private readonly words: (Word | undefined)[];
  /** 1 for the words that start no name, which are most: a scan then need not fetch them. */
  private readonly idle: Uint8Array;
  private readonly vocabulary: Vocabulary;
  private readonly wordCounts: Uint32Array;
  private readonly isProse: (node: number) => boolean;

  constructor(
    names: Map<string, number[]>,
    vocabulary: Vocabulary,
    wordCounts: Uint32Array,
    isProse: (node: number) => boolean,
  ) {
    this.vocabulary = vocabulary;
    this.wordCounts = wordCounts;
    this.isProse = isProse;
    this.words = new Array(wordCounts.length).fill(undefined);
    this.idle = new Uint8Array(wordCounts.length);
    for (const [key, named] of names) {
      const closest = named.filter((packed) => namedRank(packed) === namedRank(at(named, 0)));
      if (closest.length <= MAX_REFERENTS) this.prefixFor(key).referents = closest.map(namedNode);
    }
  }

  scan(text: Uint32Array, onMention: OnMention): void {
    let line = 0;
    let resumeAt = 0;
    for (let i = 0; i < text.length; i++) {
      const id = text[i] as number;
      if (id === LINE_END) line++;
      if (id === LINE_END || i < resumeAt || this.idle[id]) continue;
      const word = this.word(id);
      const phrase = word.first?.next && this.longestPhrase(text, i, word.first);
      const targets = phrase ? phrase.referents : word.alone;
      if (targets) onMention(targets, line);
      if (phrase) resumeAt = phrase.end;
    }
  }

  private longestPhrase(
    text: Uint32Array,
    start: number,
    first: Prefix,
  ): { referents: number[]; end: number } | undefined {
    let longest: { referents: number[]; end: number } | undefined;
    let prefix: Prefix | undefined = first;
    for (let i = start + 1; i < text.length && prefix?.next; i++) {
      if (text[i] === LINE_END) continue;
      const word = this.word(text[i] as number);
      prefix = prefix.next.get(word.key);
      // "the room" is a phrase and "The Room" a name; two content words together are a name in any case.
      if (
        prefix?.referents &&
        (prefix.contentWords > 1 || (word.capitalised && this.word(text[start] as number).capitalised))
      ) {
        longest = { referents: prefix.referents, end: i + 1 };
      }
    }
    return longest;
  }

  private word(id: number): Word {
    this.words[id] ??= this.describe(id);
    return this.words[id];
  }

  private describe(id: number): Word {
    const text = at(this.vocabulary.saved.words, id);
    const key = wordKey(text);
    const first = this.root.next?.get(key);
    const capitalised = isCapitalised(text);
    let alone: number[] | undefined;
    if (isIdentifier(text)) {
      alone = first?.referents ?? this.innerReferents(text);
    } else if (first?.referents && (text.split("-").length > 2 || (capitalised && this.isProperNoun(text, id)))) {
      alone = first.referents.filter(this.isProse);
    }
    if (!alone && !first?.next) this.idle[id] = 1;
    return { key, capitalised, first, alone };
  }

  private innerReferents(text: string): number[] | undefined {
    return innerNames(text)
      .map((name) => this.root.next?.get(wordKey(name))?.referents)
      .find(Boolean);
  }

  /** The corpus writes it with a capital more often than without. */
  private isProperNoun(text: string, id: number): boolean {
    const lower = this.vocabulary.find(text.toLowerCase());
    if (STOP_WORDS.has(text.toLowerCase()) || /^\d+$/.test(text)) return false;
    return lower === undefined || lower === id || at(this.wordCounts, lower) < at(this.wordCounts, id);
  }

  private prefixFor(key: string): Prefix {
    let prefix = this.root;
    for (const word of key.split(" ")) {
      prefix.next ??= new Map();
      const next: Prefix = prefix.next.get(word) ?? {
        contentWords: prefix.contentWords + Number(!STOP_WORDS.has(word)),
      };
      prefix.next.set(word, next);
      prefix = next;
    }
    return prefix;
  }
}
