// The costly share of a build, done once for each version of a file: parse it, and turn its text into word ids.
import { readFileSync } from "node:fs";
import { digest } from "../../base/digest.js";
import { codeOf, messageOf } from "../../base/errors.js";
import { countLineEnds, passagesOf } from "../../base/text/passages.js";
import type { Vocabulary } from "../../base/text/vocabulary.js";
import { hashOf } from "../../base/text/word-ids.js";
import type { Input } from "../../sources/substrate/inputs.js";
import { MAX_FILE_BYTES } from "../../sources/substrate/limits.js";
import type { FileRecords, Problem } from "../../sources/substrate/records.js";
import { bytesOf, jsonBytes } from "./blocks.js";
import type { Stamp } from "./stamps.js";

export type Range = [start: number, end: number];

/** `words` is a range of the file's word ids. `exact` is 1 when the passage's lines are the file's own. */
export type ParsedPassage = [section: number, start: number, end: number, words: Range, line: number, exact: number];

interface PartLayout {
  digest: string;
  sectionCount: number;
  /** Where its sections' JSON lies in the file's `texts`. */
  text: Range;
  /** How many passages the parts before it have. */
  firstPassage: number;
  passages: ParsedPassage[];
}

/** All that an edit to a file's prose can change, besides the text itself. */
export interface Layout {
  outlineDigest: string;
  parts: PartLayout[];
  /** The `line` of a part or link in the outline is a position in this list, so that moving it leaves the outline be. */
  lines: number[];
  problems: Problem[];
}

/** What is kept of a file: its parts and links without their text, a `Layout` and its sections as JSON; and word ids. */
export const PIECES = ["outline", "layout", "texts", "words"] as const;
export type Piece = (typeof PIECES)[number];

export interface FileIdentity {
  file: string;
  fromSource?: true;
  isPage?: true;
  salt: string;
  stamp: string;
  digest: string;
}

/** Files are dealt into this many bins by their names, and stored bin by bin. */
export const BINS = 32;

interface FileContent {
  bin: number;
  /** In the order of `PIECES`. */
  sizes: ArrayLike<number>;
  read(piece: Piece): Buffer;
  /** Its position among the files of the generation that it comes from, unless it has just been parsed. */
  before?: number;
}

export interface ParsedFile {
  identity: FileIdentity;
  content: FileContent;
}

/** Reuses `before` when the file's stamp, or failing that its content, is the same. */
export function parseFile(
  input: Input,
  stamp: Stamp,
  before: ParsedFile | undefined,
  vocabulary: Vocabulary,
): ParsedFile {
  const salt = input.salt + (input.context?.() ?? "");
  const reusable = before?.identity.salt === salt ? before : undefined;
  if (reusable?.identity.stamp === stamp.text) return reusable;
  const bytes = contentOf(input, stamp);
  const { file, fromSource, isPage } = input;
  const identity = { file, fromSource, isPage, salt, stamp: stamp.text, digest: digest(bytes) };
  if (reusable?.identity.digest === identity.digest) return { identity, content: reusable.content };
  if (typeof bytes !== "string") return { identity, content: encode(file, input.read(bytes), vocabulary) };
  // A source file that is gone is the business of freshness, and no damage to the substrate.
  const problems = fromSource ? [] : [{ file, line: 1, message: bytes }];
  return { identity, content: encode(file, { parts: [], links: [], problems }, vocabulary) };
}

/** The file's bytes, or why they cannot be had. */
function contentOf(input: Input, stamp: Stamp): Buffer | string {
  if (stamp.size > MAX_FILE_BYTES) return `skipped: larger than ${MAX_FILE_BYTES / 2 ** 20} MB; split it`;
  if (!stamp.text) return "skipped: not a readable file";
  try {
    return readFileSync(input.path);
  } catch (error) {
    return `skipped: cannot be read (${codeOf(error) ?? messageOf(error)})`;
  }
}

function encode(file: string, { parts, links, problems }: FileRecords, vocabulary: Vocabulary): FileContent {
  const texts: Buffer[] = [];
  const words: Buffer[] = [];
  let textBytes = 0;
  let wordCount = 0;
  const laidOut = parts.map(({ title, sections }): PartLayout => {
    const firstPassage = words.length;
    const passages: ParsedPassage[] = [];
    sections.forEach(({ text, line, textLine }, section) => {
      let nextLine = textLine;
      for (const { start, end } of passagesOf(text)) {
        const passage = text.slice(start, end);
        const ids = vocabulary.encode(passage);
        words.push(bytesOf(ids));
        passages.push([
          section,
          start,
          end,
          [wordCount, wordCount + ids.length],
          nextLine ?? line,
          Number(nextLine !== undefined),
        ]);
        wordCount += ids.length;
        if (nextLine !== undefined) nextLine += countLineEnds(passage);
      }
    });
    const json = jsonBytes(sections);
    texts.push(json);
    textBytes += json.length;
    const said = digest([title, ...sections.map(({ text }) => text)].join("\n"));
    return {
      digest: said,
      sectionCount: sections.length,
      text: [textBytes - json.length, textBytes],
      firstPassage,
      passages,
    };
  });
  const lines: number[] = [];
  const outline = jsonBytes({
    parts: parts.map(({ sections, ...head }) => ({ ...head, line: lines.push(head.line) - 1 })),
    links: links.map((link) => ({ ...link, line: lines.push(link.line) - 1 })),
  });
  const layout = jsonBytes({ outlineDigest: digest(outline), parts: laidOut, lines, problems } satisfies Layout);
  return held(file, { outline, layout, texts: Buffer.concat(texts), words: Buffer.concat(words) });
}

function held(file: string, pieces: Record<Piece, Buffer>): FileContent {
  const bin = (hashOf(Buffer.from(file)) >>> 8) % BINS;
  return { bin, sizes: PIECES.map((piece) => pieces[piece].length), read: (piece) => pieces[piece] };
}
