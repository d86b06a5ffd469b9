import { termsOfNewWord } from "./terms.js";
import { hashStep, WordIds } from "./word-ids.js";
import { mayBeInWord, wordsOf } from "./words.js";

/** The word id that stands for a line end. */
export const LINE_END = 0;
const LINE_FEED = 10;

/** Numbers the words of a corpus as they are written, so that each distinct word is stemmed once. */
export class Vocabulary {
  readonly words: WordIds = new WordIds();
  readonly terms: WordIds = new WordIds();
  /** Word `w` has the terms `termIds[termStarts[w]]` up to `termIds[termStarts[w + 1]]`. */
  readonly termStarts: number[] = [0, 0];
  readonly termIds: number[] = [];
  /** Room for the text that is being encoded, and for its ids. */
  private bytes: Buffer = Buffer.alloc(0);
  private ids: Uint32Array = new Uint32Array();

  constructor() {
    this.words.add("\n");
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
        const known = this.words.findIn(bytes, start, end, hash);
        if (known !== undefined) ids[count++] = known;
        else
          for (const word of wordsOf(bytes.toString("utf8", start, end)))
            ids[count++] = this.words.find(word) ?? this.add(word);
      }
      if (byte === LINE_FEED) ids[count++] = LINE_END;
      start = end + 1;
      hash = 0;
    }
    return ids.slice(0, count);
  }

  private add(word: string): number {
    const { words, terms, termStarts, termIds } = this;
    for (const term of termsOfNewWord(word)) termIds.push(terms.find(term) ?? terms.add(term));
    termStarts.push(termIds.length);
    return words.add(word);
  }
}
