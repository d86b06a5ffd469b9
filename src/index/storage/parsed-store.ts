// Keeps the parsed files in the cache, so that the next build parses only what changed.
// Each bin of files has a block for each piece, so a change rewrites one bin and keeps the others.
import { at, groupBy, lazy } from "../../base/collections.js";
import { Vocabulary } from "../../base/text/vocabulary.js";
import { type BlockContent, type Blocks, bytesOf, jsonBytes, jsonOf, numbersOf } from "./blocks.js";
import { BINS, type FileIdentity, type ParsedFile, PIECES, type Piece } from "./parsed-file.js";
import { readKeys, readLists, writeKeys, writeLists } from "./table.js";

/** A file's place is its bin, and the size of each piece. */
const PLACE = 1 + PIECES.length;

export interface Parsed {
  files: ParsedFile[];
  vocabulary: Vocabulary;
}

/** The generation that an update starts from. */
export interface Earlier extends Parsed {
  blocks: Blocks;
}

export const binBlock = (piece: Piece, bin: number): string => `${piece}.${bin}`;

/** Where each file's piece starts in its bin's block. */
export function pieceStarts(files: readonly ParsedFile[], piece: Piece): number[] {
  const filled = new Array<number>(BINS).fill(0);
  const column = PIECES.indexOf(piece);
  return files.map(({ content: { bin, sizes } }) => {
    const start = at(filled, bin);
    filled[bin] = start + at(sizes, column);
    return start;
  });
}

export function writeParsed({ files, vocabulary }: Parsed, earlier: Earlier | undefined): BlockContent {
  const places = new Uint32Array(files.length * PLACE);
  files.forEach(({ content: { bin, sizes } }, i) => {
    places[i * PLACE] = bin;
    places.set(sizes, i * PLACE + 1);
  });
  const content: BlockContent = {
    files: jsonBytes(files.map(({ identity }) => identity)),
    "files.places": bytesOf(places),
    ...writeKeys("words", vocabulary.words),
    ...writeKeys("terms", vocabulary.terms),
    ...writeLists("words", {
      starts: new Uint32Array(vocabulary.termStarts),
      values: new Uint32Array(vocabulary.termIds),
    }),
  };
  const binned = (list: readonly ParsedFile[]): Map<number, ParsedFile[]> => groupBy(list, (file) => file.content.bin);
  const binsBefore = binned(earlier?.files ?? []);
  for (const [bin, members] of binned(files)) {
    const before = binsBefore.get(bin);
    const same =
      before?.length === members.length && members.every((file, i) => file.content === at(before, i).content);
    for (const piece of PIECES) {
      const block = binBlock(piece, bin);
      content[block] =
        same && earlier ? earlier.blocks.keep(block) : Buffer.concat(members.map((file) => file.content.read(piece)));
    }
  }
  return content;
}

export function readIdentities(blocks: Blocks): FileIdentity[] {
  return jsonOf(blocks.read("files"));
}

/** A bin's block is read when a piece in it is first asked for. */
export function readEarlier(blocks: Blocks): Earlier {
  const places = numbersOf(blocks.read("files.places"));
  const readers = PIECES.map((piece) => ({
    starts: lazy(() => pieceStarts(files, piece)),
    bins: Array.from({ length: BINS }, (_, bin) => lazy(() => blocks.read(binBlock(piece, bin)))),
  }));
  const files = readIdentities(blocks).map((identity, before): ParsedFile => {
    const bin = at(places, before * PLACE);
    const sizes = places.subarray(before * PLACE + 1, (before + 1) * PLACE);
    const read = (piece: Piece): Buffer => {
      const column = PIECES.indexOf(piece);
      const { starts, bins } = at(readers, column);
      const start = at(starts(), before);
      return at(bins, bin)().subarray(start, start + at(sizes, column));
    };
    return { identity, content: { bin, sizes, read, before } };
  });
  const { starts, values } = readLists(blocks, "words");
  const [words, terms] = [readKeys(blocks, "words"), readKeys(blocks, "terms")];
  const vocabulary = new Vocabulary({ words, terms, termStarts: Array.from(starts), termIds: Array.from(values) });
  return { blocks, files, vocabulary };
}
