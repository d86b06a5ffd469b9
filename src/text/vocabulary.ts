import { at } from "../base/collections.js";
import { termsOfWord } from "./terms.js";
import { wordsAndLineEnds } from "./words.js";

/** The word id that stands for a line end. */
export const LINE_END = 0;

export interface SavedVocabulary {
  words: string[];
  terms: string[];
  /** Word `w` has the terms `termIds[termStarts[w]]` up to `termIds[termStarts[w + 1]]`. */
  termStarts: number[];
  termIds: number[];
}

/**
 * Numbers the words of a corpus as they are written. Text is kept as word ids, so each distinct
 * word is stemmed once, and an unchanged file is never tokenized again.
 */
export class Vocabulary {
  readonly saved: SavedVocabulary;
  private readonly wordIds: Map<string, number> = new Map();
  private readonly termIds: Map<string, number> = new Map();

  constructor(saved: SavedVocabulary = { words: ["\n"], terms: [], termStarts: [0, 0], termIds: [] }) {
    this.saved = saved;
    for (let id = 0; id < saved.words.length; id++) this.wordIds.set(at(saved.words, id), id);
    for (let id = 0; id < saved.terms.length; id++) this.termIds.set(at(saved.terms, id), id);
  }

  find(word: string): number | undefined {
    return this.wordIds.get(word);
  }

  encode(text: string): Uint32Array {
    const words = wordsAndLineEnds(text);
    const ids = new Uint32Array(words.length);
    for (let i = 0; i < words.length; i++) ids[i] = this.wordIds.get(at(words, i)) ?? this.add(at(words, i));
    return ids;
  }

  private add(slice: string): number {
    // A slice keeps the whole text that it was cut from alive; a copy does not.
    const word = slice.length < 13 ? slice : Buffer.from(slice).toString();
    const { words, terms, termStarts, termIds } = this.saved;
    for (const term of termsOfWord(word)) {
      if (!this.termIds.has(term)) this.termIds.set(term, terms.push(term) - 1);
      termIds.push(this.termIds.get(term) as number);
    }
    termStarts.push(termIds.length);
    this.wordIds.set(word, words.length);
    return words.push(word) - 1;
  }
}
