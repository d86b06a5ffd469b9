import { Numbering } from "../collections.js";
import { termsOfNewWord } from "./terms.js";
import { hashStep, WordIds } from "./word-ids.js";
import { mayBeInWord, wordsOf } from "./words.js";

/** The word id that stands for a line end. */
export const LINE_END = 0;
const LINE_FEED = 10;
const BLOCK_IDS = 2 ** 16;

/** Numbers the words of a corpus as they are written, so that each distinct word is stemmed once. */
export class Vocabulary {
  readonly words: WordIds = new WordIds();
  /** By term id. These and the next two have only the words that were there at the last `stemNewWords`. */
  readonly terms: string[] = [];
  /** Word `w` has the terms `termIds[termStarts[w]]` up to `termIds[termStarts[w + 1]]`. */
  readonly termStarts: number[] = [0, 0];
  readonly termIds: number[] = [];
  private readonly termNumbers: Numbering = new Numbering();
  /** Room for the text that is being encoded, and for the ids of many texts: an array of its own for each is slow. */
  private bytes: Buffer = Buffer.alloc(0);
  private ids: Uint32Array = new Uint32Array();
  private used = 0;

  constructor() {
    this.words.add("\n");
  }

  /** The ids of `wordsOf(text)` and of its line ends. Most runs of characters are a known word, and need no pattern. */
  encode(text: string): Uint32Array {
    if (this.bytes.length < text.length * 3 + 2) this.bytes = Buffer.alloc(text.length * 3 + 2);
    if (this.ids.length - this.used <= text.length)
      [this.ids, this.used] = [new Uint32Array(text.length + BLOCK_IDS), 0];
    const { bytes, ids } = this;
    const length = bytes.write(text);
    bytes[length] = 0;
    const first = this.used;
    let count = first;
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
            ids[count++] = this.words.find(word) ?? this.words.add(word);
      }
      if (byte === LINE_FEED) ids[count++] = LINE_END;
      start = end + 1;
      hash = 0;
    }
    this.used = count;
    return ids.subarray(first, count);
  }

  stemNewWords(): void {
    const { words, terms, termNumbers, termStarts, termIds } = this;
    for (let word = termStarts.length - 1; word < words.size; word++) {
      for (const term of termsOfNewWord(words.word(word))) {
        const id = termNumbers.of(term);
        terms[id] = term;
        termIds.push(id);
      }
      termStarts.push(termIds.length);
    }
  }
}
