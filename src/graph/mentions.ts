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
  /** By the number of the next word's key. */
  next?: Map<number, Prefix>;
  /** The nodes named by the words that lead here. */
  referents?: number[];
  contentWords: number;
}

/** What a word may do. Most do nothing, and a scan passes them by these flags alone. */
const DESCRIBED = 1;
const CAPITALISED = 2;
const STARTS_PHRASE = 4;
const NAMES_ALONE = 8;
/** The key of a word that is in no name. */
const NO_KEY = -1;
const PAIR_BITS = 20;

const pairSlot = (first: number, second: number): number =>
  Math.imul(Math.imul(first, 0x9e3779b1) ^ second, 0x85ebca6b) >>> (32 - PAIR_BITS);

export type OnMention = (targets: readonly number[], lineOffset: number) => void;

/** Finds names in text that is held as word ids, in one pass; the longest name at a place wins. */
export class MentionFinder {
  private readonly root: Prefix = { contentWords: 0 };
  /** Numbers the keys of the words that names are made of. */
  private readonly keyIds: Map<string, number> = new Map();
  /** 0 at a pair's slot when no name starts with that pair of keys. */
  private readonly pairs: Uint8Array = new Uint8Array(2 ** PAIR_BITS);
  /** By word id: its flags, its key, and the nodes that it names by itself. */
  private readonly flags: Uint8Array;
  private readonly keys: Int32Array;
  private readonly alone: Map<number, number[]> = new Map();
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
    this.flags = new Uint8Array(wordCounts.length);
    this.keys = new Int32Array(wordCounts.length);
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
      if (id === LINE_END || i < resumeAt) continue;
      const flags = this.flagsOf(id);
      const phrase = flags & STARTS_PHRASE ? this.longestPhrase(text, i) : undefined;
      if (phrase) {
        onMention(phrase.referents, line);
        resumeAt = phrase.end;
      } else if (flags & NAMES_ALONE) onMention(this.alone.get(id) as number[], line);
    }
  }

  private longestPhrase(text: Uint32Array, start: number): { referents: number[]; end: number } | undefined {
    const first = text[start] as number;
    const firstKey = this.keys[first] as number;
    let longest: { referents: number[]; end: number } | undefined;
    let prefix: Prefix | undefined;
    for (let i = start + 1; i < text.length; i++) {
      const id = text[i] as number;
      if (id === LINE_END) continue;
      const flags = this.flagsOf(id);
      const key = this.keys[id] as number;
      if (!prefix && !this.pairs[pairSlot(firstKey, key)]) break;
      prefix = (prefix ?? this.root.next?.get(firstKey))?.next?.get(key);
      if (!prefix) break;
      // "the room" is a phrase and "The Room" a name; two content words together are a name in any case.
      if (prefix.referents && (prefix.contentWords > 1 || flags & this.flagsOf(first) & CAPITALISED))
        longest = { referents: prefix.referents, end: i + 1 };
    }
    return longest;
  }

  private flagsOf(id: number): number {
    return this.flags[id] || this.describe(id);
  }

  private describe(id: number): number {
    const text = at(this.vocabulary.saved.words, id);
    const key = this.keyOf(text);
    const first = this.root.next?.get(key);
    const capitalised = isCapitalised(text);
    let alone: number[] | undefined;
    if (!first?.referents) alone = this.innerReferents(text);
    else if (isIdentifier(text)) alone = first.referents;
    else if (text.split("-").length > 2 || (capitalised && this.isProperNoun(text, id)))
      alone = first.referents.filter(this.isProse);
    if (alone) this.alone.set(id, alone);
    this.keys[id] = key;
    this.flags[id] =
      DESCRIBED | (capitalised ? CAPITALISED : 0) | (first?.next ? STARTS_PHRASE : 0) | (alone ? NAMES_ALONE : 0);
    return this.flags[id];
  }

  private keyOf(word: string): number {
    return this.keyIds.get(wordKey(word)) ?? NO_KEY;
  }

  private innerReferents(text: string): number[] | undefined {
    const referents = innerNames(text)
      .map((name) => this.root.next?.get(this.keyOf(name))?.referents)
      .find(Boolean);
    return referents && isIdentifier(text) ? referents : undefined;
  }

  /** The corpus writes it with a capital more often than without. */
  private isProperNoun(text: string, id: number): boolean {
    const lower = this.vocabulary.find(text.toLowerCase());
    if (STOP_WORDS.has(text.toLowerCase()) || /^\d+$/.test(text)) return false;
    return lower === undefined || lower === id || at(this.wordCounts, lower) < at(this.wordCounts, id);
  }

  private prefixFor(name: string): Prefix {
    let prefix = this.root;
    const keys = name.split(" ").map((word) => {
      const key = this.keyIds.get(word) ?? this.keyIds.size;
      this.keyIds.set(word, key);
      prefix.next ??= new Map();
      const next: Prefix = prefix.next.get(key) ?? {
        contentWords: prefix.contentWords + Number(!STOP_WORDS.has(word)),
      };
      prefix.next.set(key, next);
      prefix = next;
      return key;
    });
    if (keys.length > 1) this.pairs[pairSlot(at(keys, 0), at(keys, 1))] = 1;
    return prefix;
  }
}
