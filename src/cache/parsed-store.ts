// Keeps the parsed files in the cache, so that the next build parses only what changed.
import { at } from "../base/collections.js";
import { type SavedVocabulary, Vocabulary } from "../text/vocabulary.js";
import { type BlockContent, type Blocks, bytesOf, jsonBytes, jsonOf, numbersOf } from "./blocks.js";
import type { FileIdentity, ParsedFile } from "./parsed-file.js";

const PIECES = ["records", "texts", "words"] as const;

export interface Parsed {
  files: ParsedFile[];
  vocabulary: Vocabulary;
}

export function writeParsed({ files, vocabulary }: Parsed): BlockContent {
  const { words, terms, termStarts, termIds } = vocabulary.saved;
  const content: BlockContent = {
    files: jsonBytes(files.map(({ records, texts, words, ...identity }): FileIdentity => identity)),
    vocabulary: jsonBytes({ words, terms }),
    "vocabulary.starts": bytesOf(new Uint32Array(termStarts)),
    "vocabulary.terms": bytesOf(new Uint32Array(termIds)),
  };
  for (const piece of PIECES) {
    content[piece] = Buffer.concat(files.map((file) => file[piece]));
    content[`${piece}.starts`] = bytesOf(pieceStarts(files, piece));
  }
  return content;
}

/** Where each file's piece starts in the block of that name, and where the last one ends. */
export function pieceStarts(files: readonly ParsedFile[], piece: (typeof PIECES)[number]): Uint32Array {
  const starts = new Uint32Array(files.length + 1);
  files.forEach((file, i) => {
    starts[i + 1] = at(starts, i) + file[piece].length;
  });
  return starts;
}

export function readIdentities(blocks: Blocks): FileIdentity[] {
  return jsonOf(blocks.read("files"));
}

export function readParsed(blocks: Blocks): Parsed {
  const slicer = (piece: string): ((file: number) => Buffer) => {
    const bytes = blocks.read(piece);
    const starts = numbersOf(blocks.read(`${piece}.starts`));
    return (file) => bytes.subarray(starts[file], starts[file + 1]);
  };
  const [records, texts, words] = [slicer("records"), slicer("texts"), slicer("words")];
  return {
    files: readIdentities(blocks).map((file, i) => ({
      ...file,
      records: records(i),
      texts: texts(i),
      words: words(i),
    })),
    vocabulary: new Vocabulary({
      ...jsonOf<Pick<SavedVocabulary, "words" | "terms">>(blocks.read("vocabulary")),
      termStarts: Array.from(numbersOf(blocks.read("vocabulary.starts"))),
      termIds: Array.from(numbersOf(blocks.read("vocabulary.terms"))),
    }),
  };
}
