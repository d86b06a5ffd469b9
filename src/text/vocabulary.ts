import { at, lazy } from "../base/collections.js";
import { termsOfWord } from "./terms.js";
import { hashStep, WordIds } from "./word-ids.js";
import { mayBeInWord, wordsOf } from "./words.js";

/** The word id that stands for a line end. */
export const LINE_END = 0;
const LINE_FEED = 10;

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
  private readonly wordIds: WordIds = new WordIds();
  private readonly termIds: () => Map<string, number>;
  /** Room for the text that is being encoded, and for its ids. */
  private bytes: Buffer = Buffer.alloc(0);
  private ids: Uint32Array = new Uint32Array();

  constructor(saved: SavedVocabulary = { words: ["\n"], terms: [], termStarts: [0, 0], termIds: [] }) {
    this.saved = saved;
    for (const word of saved.words) this.wordIds.add(word);
    this.termIds = lazy(() => {
      const ids = new Map<string, number>();
      for (let id = 0; id < saved.terms.length; id++) ids.set(at(saved.terms, id), id);
      return ids;
    });
  }

  find(word: string): number | undefined {
    return this.wordIds.find(word);
  }

  /** The ids of `wordsOf(text)` and of its line ends. Most runs of characters are a known word, and need no pattern. */
  encode(text: string): Uint32Array {
    if (this.ids.length <= text.length) {
      this.bytes = Buffer.alloc(text.length * 3 + 2);
      this.ids = new Uint32Array(text.length + 1);
    }
    const { bytes, ids } = this;
    const length = bytes.write(text);
    bytes[length] = 0;
    let count = 0;
    for (let end = 0, start = 0, hash = 0; end <= length; end++) {
      const byte = bytes[end] as number;
      if (mayBeInWord(byte, bytes[end + 1] as number)) {
        hash = hashStep(hash, byte);
        continue;
      }
      if (end > start) {
        const known = this.wordIds.findIn(bytes, start, end, hash);
        if (known !== undefined) ids[count++] = known;
        else
          for (const word of wordsOf(bytes.toString("utf8", start, end)))
            ids[count++] = this.find(word) ?? this.add(word);
      }
      if (byte === LINE_FEED) ids[count++] = LINE_END;
      start = end + 1;
      hash = 0;
    }
    return ids.slice(0, count);
  }

  private add(word: string): number {
    const { words, terms, termStarts, termIds } = this.saved;
    const known = this.termIds();
    for (const term of termsOfWord(word)) {
      if (!known.has(term)) known.set(term, terms.push(term) - 1);
      termIds.push(known.get(term) as number);
    }
    termStarts.push(termIds.length);
    words.push(word);
    return this.wordIds.add(word);
  }
}
