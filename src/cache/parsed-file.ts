// The costly share of a build, done once for each version of a file: parse it, and turn its text into word ids.
import { readFileSync } from "node:fs";
import { digest } from "../base/digest.js";
import { codeOf, messageOf } from "../base/errors.js";
import type { Input } from "../substrate/inputs.js";
import { MAX_FILE_BYTES } from "../substrate/limits.js";
import type { FileRecords, Link, NodePart, Problem } from "../substrate/records.js";
import { countLineEnds, passagesOf } from "../text/passages.js";
import type { Vocabulary } from "../text/vocabulary.js";
import { bytesOf, jsonBytes } from "./blocks.js";
import type { Stamp } from "./stamps.js";

export type Range = [start: number, end: number];

/** `words` is a range of the file's word ids. `exact` is 1 when the passage's lines are the file's own. */
export type ParsedPassage = [section: number, start: number, end: number, words: Range, line: number, exact: number];

export interface ParsedPart extends Omit<NodePart, "sections"> {
  digest: string;
  sectionCount: number;
  /** Where its sections' JSON lies in the file's `texts`. */
  text: Range;
  passages: ParsedPassage[];
}

export interface ParsedRecords {
  parts: ParsedPart[];
  links: Link[];
  problems: Problem[];
}

export interface FileIdentity {
  file: string;
  fromSource?: true;
  isPage?: true;
  salt: string;
  stamp: string;
  digest: string;
}

export interface ParsedFile extends FileIdentity {
  /** `ParsedRecords` as JSON. */
  records: Buffer;
  texts: Buffer;
  words: Buffer;
}

/** Reuses `before` when the file's stamp, or failing that its content, is the same. */
export function parseFile(
  input: Input,
  stamp: Stamp,
  before: ParsedFile | undefined,
  vocabulary: Vocabulary,
): ParsedFile {
  const salt = input.salt + (input.context?.() ?? "");
  const reusable = before?.salt === salt ? before : undefined;
  if (reusable?.stamp === stamp.text) return reusable;
  const content = contentOf(input, stamp);
  const { file, fromSource, isPage } = input;
  const identity = { file, fromSource, isPage, salt, stamp: stamp.text, digest: digest(content) };
  if (reusable?.digest === identity.digest) return { ...reusable, ...identity };
  if (typeof content !== "string") return { ...identity, ...encode(input.read(content), vocabulary) };
  // A source file that is gone is the business of freshness, and no damage to the substrate.
  const problems = fromSource ? [] : [{ file, line: 1, message: content }];
  return { ...identity, ...encode({ parts: [], links: [], problems }, vocabulary) };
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

function encode({ parts, links, problems }: FileRecords, vocabulary: Vocabulary): Omit<ParsedFile, keyof FileIdentity> {
  const texts: Buffer[] = [];
  const words: Buffer[] = [];
  let textBytes = 0;
  let wordCount = 0;
  const parsed = parts.map(({ sections, ...head }): ParsedPart => {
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
    const said = digest([head.title, ...sections.map(({ text }) => text)].join("\n"));
    return {
      ...head,
      digest: said,
      sectionCount: sections.length,
      text: [textBytes - json.length, textBytes],
      passages,
    };
  });
  return {
    records: jsonBytes({ parts: parsed, links, problems } satisfies ParsedRecords),
    texts: Buffer.concat(texts),
    words: Buffer.concat(words),
  };
}
