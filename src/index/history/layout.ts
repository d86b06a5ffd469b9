// How commits are laid out in blocks. Commits are numbered from the newest, and paths in sorted order.
import { at, sum } from "../../base/collections.js";
import { type BlockContent, bytesOf, ColumnWriter, RecordsWriter } from "../../base/store/blocks.js";
import { hashOf, TableWriter } from "../../base/store/table.js";
import { termsOf } from "../../base/text/terms.js";
import type { LoggedCommit } from "../../sources/history/log.js";
import { subjectOf } from "../../sources/history/message.js";
import { presentPaths } from "../../sources/history/renames.js";

/** The bits of a posting: the commit's number, one for having the term in its subject, and its count in the body. */
export const COMMIT_SHIFT = 8;
export const IN_SUBJECT = 0x80;
export const IN_BODY = 0x7f;
/** A commit that changes more files than this counts for less with each of them. */
const FOCUSED_FILES = 10;

export interface Totals {
  /** Those that are searched: under a subfolder, the others are kept only for their renames. */
  commits: number;
  paths: number;
  /** The mean number of terms in a message, and in all the messages of a path. */
  messageLength: number;
  pathLength: number;
}

/** How much a commit says of each file that it changed: 1, or less for a sweeping one. */
export function weightOf(filesChanged: number): number {
  return Math.min(1, FOCUSED_FILES / filesChanged);
}

/** `prefix` leads from the top of the repository to the source root, and `present` are the files there today. */
export function layOutHistory(
  commits: readonly LoggedCommit[],
  present: readonly string[],
  prefix: string,
): { content: BlockContent; totals: Totals } {
  const pathNumbers = new Map(present.toSorted().map((path, number) => [path, number]));
  const paths = [...pathNumbers.keys()].map((path) => path.slice(prefix.length));
  const pathHashes = paths.map(hashOf);
  const files = presentPaths(commits, new Set(present)).map((own) =>
    own.map((path) => pathNumbers.get(path) as number),
  );
  const [terms, changedBy, numberOfPath] = [new TableWriter(), new TableWriter(), new TableWriter()];
  for (const [number, hash] of pathHashes.entries()) numberOfPath.add(hash, number);
  const lengths = new Uint32Array(commits.length);
  const pathLengths = new Uint32Array(present.length);
  let searched = 0;
  for (const [number, { message, changes }] of commits.entries()) {
    const own = at(files, number);
    if (prefix && !own.length && !changes.some(([, path]) => path.startsWith(prefix))) continue;
    searched++;
    const length = addPostings(terms, number, message);
    lengths[number] = length;
    for (const path of own) {
      changedBy.add(at(pathHashes, path), number);
      pathLengths[path] = at(pathLengths, path) + length;
    }
  }
  const content = {
    ...terms.blocks("terms"),
    ...changedBy.blocks("changed-by"),
    ...numberOfPath.blocks("path-numbers"),
    ...recordsOf(paths).blocks("paths"),
    ...recordsOf(commits).blocks("commits"),
    ...fileBlocks(files),
    shas: Buffer.from(commits.map(({ sha }) => sha).join(""), "hex"),
    lengths: bytesOf(lengths),
    "file-counts": bytesOf(Uint32Array.from(commits, ({ changes }) => changes.length)),
    "path-lengths": bytesOf(pathLengths),
  };
  const totals = {
    commits: searched,
    paths: present.length,
    messageLength: sum(lengths) / searched || 1,
    pathLength: sum(pathLengths) / present.length || 1,
  };
  return { content, totals };
}

/** Returns how many terms the message has. */
function addPostings(terms: TableWriter, commit: number, message: string): number {
  const subject = subjectOf(message);
  const [inSubject, inBody] = [termsOf(subject), termsOf(message.slice(subject.length))];
  const uses = new Map<string, number>();
  for (const term of inBody) uses.set(term, Math.min(IN_BODY, (uses.get(term) ?? 0) + 1));
  for (const term of inSubject) uses.set(term, (uses.get(term) ?? 0) | IN_SUBJECT);
  for (const [term, bits] of uses) terms.add(hashOf(term), (commit << COMMIT_SHIFT) | bits);
  return inSubject.length + inBody.length;
}

function recordsOf(values: readonly unknown[]): RecordsWriter {
  const records = new RecordsWriter();
  for (const value of values) records.add(JSON.stringify(value));
  return records;
}

/** Every commit's path numbers, end to end. Scoring goes through thousands of commits, so these are read whole. */
function fileBlocks(files: readonly number[][]): BlockContent {
  const [paths, starts] = [new ColumnWriter(), new ColumnWriter()];
  starts.push(0);
  for (const own of files) {
    for (const path of own) paths.push(path);
    starts.push(paths.length);
  }
  return { files: paths.bytes(), "file-starts": starts.bytes() };
}
