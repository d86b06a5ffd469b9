// Inferred edges: where one node's text uses another's name.
import { extendHash, type Hash, hashOf } from "../../base/store/table.js";
import { STOP_WORDS } from "../../base/text/stop-words.js";
import { LINE_END, Vocabulary } from "../../base/text/vocabulary.js";
import { isCapitalised, isIdentifier } from "../../base/text/words.js";
import type { GraphNode, NodeSection } from "./model.js";
import { innerNames, wordKey } from "./names.js";

export const MENTIONS = "MENTIONS";
/** A name that more nodes share than this says too little about which one is meant. */
export const MAX_REFERENTS = 12;

export interface MentionTarget {
  id: Hash;
  isCode: boolean;
}

export interface NameEntry {
  /** The nodes that have the name in the closest role. Empty if they are too many. */
  referents: MentionTarget[];
  /** Some longer name starts with it. */
  continues: boolean;
}

/** The graph's names. A key is the hash of a name's words, by `extendHash`. */
export interface NameLookup {
  entry(key: Hash): NameEntry | undefined;
  /** The graph writes this word with a capital more often than without. */
  isProperNoun(key: Hash): boolean;
}

interface MentionWord {
  key: Hash;
  /** The names inside a compound: a path's file, or a member's class. */
  innerKeys: Hash[];
  isCapitalised: boolean;
  isStopWord: boolean;
  /** What it can name by itself. `any`: any node. `prose`: any but code. `proper`: the same, if it is a proper noun. */
  means?: "any" | "prose" | "proper";
}

/** A vocabulary that also knows what each word can name. */
export class Lexicon extends Vocabulary {
  private readonly described: (MentionWord | undefined)[] = [];

  describe(id: number): MentionWord {
    while (this.described.length <= id) this.described.push(undefined);
    this.described[id] ??= this.read(id);
    return this.described[id];
  }

  private read(id: number): MentionWord {
    const text = this.words.word(id);
    const key = wordKey(text);
    const isCode = isIdentifier(text);
    return {
      key: hashOf(key),
      innerKeys: isCode ? innerNames(text).map((inner) => hashOf(wordKey(inner))) : [],
      isCapitalised: isCapitalised(text),
      isStopWord: STOP_WORDS.has(key),
      means: isCode ? "any" : meaningOfPlain(text),
    };
  }
}

/** Three words joined by hyphens are a slug, and a capital may make a name. */
function meaningOfPlain(word: string): MentionWord["means"] {
  if (word.split("-").length > 2) return "prose";
  return isCapitalised(word) && !STOP_WORDS.has(word.toLowerCase()) && !/^\d+$/.test(word) ? "proper" : undefined;
}

/** The text in which a node mentions others. Code is left out, since its links are asserted. */
export function mentioningSections(node: Omit<GraphNode, "index">, sections: readonly NodeSection[]): NodeSection[] {
  const { title, file, line, location, stub } = node;
  const written = sections.filter(({ fromSource }) => !fromSource);
  return location || stub ? written : [{ name: "title", text: title, file, line }, ...written];
}

/** A word, once it has been looked up among the graph's names. */
interface ResolvedWord extends MentionWord {
  startsPhrase: boolean;
  /** The nodes that it names by itself. */
  alone: MentionTarget[];
}

/** Finds names in one pass over a text. The longest name at a place wins. */
export class MentionFinder {
  private readonly names: NameLookup;
  private readonly lexicon: Lexicon;
  private readonly resolved: (ResolvedWord | undefined)[] = [];

  constructor(names: NameLookup, lexicon: Lexicon) {
    this.names = names;
    this.lexicon = lexicon;
  }

  /** `onMention` is told how many line ends come before each. */
  scan(text: string, onMention: (referents: MentionTarget[], lineEnds: number) => void): void {
    const words = this.lexicon.encode(text);
    while (this.resolved.length < this.lexicon.words.size) this.resolved.push(undefined);
    for (let i = 0, lineEnds = 0, resumeAt = 0; i < words.length; i++) {
      if (words[i] === LINE_END) lineEnds++;
      if (words[i] === LINE_END || i < resumeAt) continue;
      const word = this.wordAt(words, i);
      const phrase = word.startsPhrase ? this.longestPhrase(words, i) : undefined;
      const referents = phrase?.referents ?? word.alone;
      if (referents.length > 0) onMention(referents, lineEnds);
      if (phrase) resumeAt = phrase.end;
    }
  }

  private longestPhrase(words: Uint32Array, start: number): { referents: MentionTarget[]; end: number } | undefined {
    const first = this.wordAt(words, start);
    let longest: { referents: MentionTarget[]; end: number } | undefined;
    for (let i = start + 1, key = first.key, contentWords = Number(!first.isStopWord); i < words.length; i++) {
      if (words[i] === LINE_END) continue;
      const word = this.wordAt(words, i);
      key = extendHash(key, word.key);
      contentWords += Number(!word.isStopWord);
      const entry = this.names.entry(key);
      // "the room" is a phrase and "The Room" a name; two content words together are a name in any case.
      if (entry?.referents.length && (contentWords > 1 || (first.isCapitalised && word.isCapitalised)))
        longest = { referents: entry.referents, end: i + 1 };
      if (!entry?.continues) break;
    }
    return longest;
  }

  private wordAt(words: Uint32Array, position: number): ResolvedWord {
    const id = words[position] as number;
    this.resolved[id] ??= this.resolve(this.lexicon.describe(id));
    return this.resolved[id];
  }

  private resolve(word: MentionWord): ResolvedWord {
    const { key, innerKeys, isCapitalised, isStopWord, means } = word;
    const named =
      means && [key, ...innerKeys].map((key) => this.names.entry(key)?.referents).find((all) => all?.length);
    const fitting = named?.filter(({ isCode }) => means === "any" || !isCode) ?? [];
    const alone = means === "proper" && fitting.length > 0 && !this.names.isProperNoun(key) ? [] : fitting;
    return { key, innerKeys, isCapitalised, isStopWord, alone, startsPhrase: !!this.names.entry(key)?.continues };
  }
}
