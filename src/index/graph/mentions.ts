// Finds where a text uses a node's name. What it finds rests on which names there are, and not on who bears them.
import { append, at, Numbering } from "../../base/collections.js";
import { STOP_WORDS } from "../../base/text/stop-words.js";
import { LINE_END } from "../../base/text/vocabulary.js";
import type { WordIds } from "../../base/text/word-ids.js";
import { isCapitalised, isIdentifier } from "../../base/text/words.js";
import { innerNames, wordKey } from "./names.js";

export const MENTIONS = "MENTIONS";
/** A mention is these numbers in a row: the name, whom it can mean, and how many line ends come before it. */
export const MENTION = { name: 0, meaning: 1, line: 2, width: 3 } as const;
/** Any node of that name; one that is not code; or, added to a word's id, the same if that word is a proper noun. */
export const MEANING = { any: 0, prose: 1, properNoun: 2 } as const;

interface Prefix {
  /** By the number of the next word's key. */
  next?: Map<number, Prefix>;
  /** The name that the words that lead here make. */
  name?: number;
  contentWords: number;
}

/** What a word may do. Most do nothing, and a scan passes them by these flags alone. */
const DESCRIBED = 1;
const CAPITALISED = 2;
const STARTS_PHRASE = 4;
const NAMES_ALONE = 8;
const PAIR_BITS = 20;

const pairSlot = (first: number, second: number): number =>
  Math.imul(Math.imul(first, 0x9e3779b1) ^ second, 0x85ebca6b) >>> (32 - PAIR_BITS);

/** Finds names in text that is held as word ids, in one pass; the longest name at a place wins. */
export class MentionFinder {
  private readonly root: Prefix = { contentWords: 0 };
  /** Names by their first word. They join the tree when a text has that word, since an update scans little text. */
  private readonly waiting: Map<string, number[]> = new Map();
  private readonly keyIds: Numbering = new Numbering();
  /** 0 at a pair's slot when no name starts with that pair of keys. */
  private readonly pairs: Uint8Array = new Uint8Array(2 ** PAIR_BITS);
  /** By word id: its flags, its key, and what it names by itself. */
  private readonly flags: Uint8Array;
  private readonly keys: Int32Array;
  private readonly alone: Map<number, [name: number, meaning: number]> = new Map();
  private readonly names: readonly (string | undefined)[];
  private readonly words: WordIds;

  /** `names` has each name's key at its number, or nothing for one that is not to be looked for. */
  constructor(names: readonly (string | undefined)[], words: WordIds) {
    this.names = names;
    this.words = words;
    this.flags = new Uint8Array(words.size);
    this.keys = new Int32Array(words.size);
    names.forEach((key, name) => {
      if (key) append(this.waiting, key.includes(" ") ? key.slice(0, key.indexOf(" ")) : key, name);
    });
  }

  /** Adds the text's mentions to `found`. */
  scan(text: Uint32Array, found: number[]): void {
    let line = 0;
    let resumeAt = 0;
    for (let i = 0; i < text.length; i++) {
      const id = text[i] as number;
      if (id === LINE_END) line++;
      if (id === LINE_END || i < resumeAt) continue;
      const flags = this.flagsOf(id);
      const phrase = flags & STARTS_PHRASE ? this.longestPhrase(text, i) : undefined;
      if (phrase) {
        found.push(phrase.name, MEANING.any, line);
        resumeAt = phrase.end;
      } else if (flags & NAMES_ALONE) found.push(...(this.alone.get(id) as number[]), line);
    }
  }

  private longestPhrase(text: Uint32Array, start: number): { name: number; end: number } | undefined {
    const first = text[start] as number;
    const firstKey = this.keys[first] as number;
    let longest: { name: number; end: number } | undefined;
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
      if (prefix.name !== undefined && (prefix.contentWords > 1 || flags & this.flagsOf(first) & CAPITALISED))
        longest = { name: prefix.name, end: i + 1 };
    }
    return longest;
  }

  private flagsOf(id: number): number {
    return this.flags[id] || this.describe(id);
  }

  private describe(id: number): number {
    const text = this.words.word(id);
    const key = wordKey(text);
    const first = this.startedBy(key);
    const name = first?.name ?? this.innerName(text);
    const meaning = name === undefined ? undefined : meaningOf(text, id);
    if (name !== undefined && meaning !== undefined) this.alone.set(id, [name, meaning]);
    this.keys[id] = this.keyIds.of(key);
    this.flags[id] =
      DESCRIBED |
      (isCapitalised(text) ? CAPITALISED : 0) |
      (first?.next ? STARTS_PHRASE : 0) |
      (meaning === undefined ? 0 : NAMES_ALONE);
    return this.flags[id];
  }

  private innerName(text: string): number | undefined {
    const names = innerNames(text).map((inner) => this.startedBy(wordKey(inner))?.name);
    return names.length && isIdentifier(text) ? names.find((name) => name !== undefined) : undefined;
  }

  private startedBy(key: string): Prefix | undefined {
    for (const name of this.waiting.get(key) ?? []) this.plant(name);
    this.waiting.delete(key);
    return this.root.next?.get(this.keyIds.of(key));
  }

  private plant(name: number): void {
    let prefix = this.root;
    const keys = (this.names[name] as string).split(" ").map((word) => {
      const key = this.keyIds.of(word);
      prefix.next ??= new Map();
      const next: Prefix = prefix.next.get(key) ?? {
        contentWords: prefix.contentWords + Number(!STOP_WORDS.has(word)),
      };
      prefix.next.set(key, next);
      prefix = next;
      return key;
    });
    prefix.name = name;
    if (keys.length > 1) this.pairs[pairSlot(at(keys, 0), at(keys, 1))] = 1;
  }
}

/** Whom a word can mean by itself, if anyone. */
function meaningOf(word: string, id: number): number | undefined {
  if (isIdentifier(word)) return MEANING.any;
  if (word.split("-").length > 2) return MEANING.prose;
  const mayBeProper = isCapitalised(word) && !STOP_WORDS.has(word.toLowerCase()) && !/^\d+$/.test(word);
  return mayBeProper ? MEANING.properNoun + id : undefined;
}

/** By word id, 1 for some words of which a text must have one to mention any of these names. */
export function telltaleWords(names: readonly string[], words: WordIds): Uint8Array {
  const longest = (a: string, b: string): string => (b.length > a.length ? b : a);
  const keys = new Set(names.map((name) => name.split(" ").reduce(longest)));
  const tells = (word: string): boolean => keys.has(wordKey(word));
  return new Uint8Array(words.size).map((_, id) => {
    const word = words.word(id);
    return Number(tells(word) || innerNames(word).some(tells));
  });
}
