// How commits are laid out in blocks. Commits are numbered from the newest, and paths in sorted order.
import { append, at, type Lists, sum } from "../../base/collections.js";
import { type BlockContent, bytesOf, jsonBytes } from "../../base/store/blocks.js";
import { termsOf } from "../../base/text/terms.js";
import { WordIds } from "../../base/text/word-ids.js";
import type { LoggedCommit } from "../../sources/history/log.js";
import { subjectOf } from "../../sources/history/message.js";
import { presentPaths } from "../../sources/history/renames.js";
import { packLists, writeKeys, writeLists } from "./table.js";

/** A posting is a commit's number, above a bit for having the term in its subject and a count of it in its body. */
export const COMMIT_SHIFT = 8;
export const IN_SUBJECT = 0x80;
export const IN_BODY = 0x7f;
/** A commit that changes more files than this shares the weight of this many among them. */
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
export function weightOf(breadth: number): number {
  return Math.min(1, FOCUSED_FILES / breadth);
}

/** `prefix` leads from the top of the repository to the source root, and `present` are the files there today. */
export function layOutHistory(
  commits: readonly LoggedCommit[],
  present: readonly string[],
  prefix: string,
): { content: BlockContent; totals: Totals } {
  const paths = new WordIds();
  const pathIds = new Map([...present].sort().map((path) => [path, paths.add(path.slice(prefix.length))]));
  const files = presentPaths(commits, new Set(present)).map((list) => list.map((path) => pathIds.get(path) as number));
  const terms = new Map<string, number[]>();
  const changedBy: number[][] = present.map(() => []);
  const lengths = new Uint32Array(commits.length);
  const pathLengths = new Uint32Array(present.length);
  let searched = 0;
  for (const [number, { message, changes }] of commits.entries()) {
    const own = at(files, number);
    if (prefix && !own.length && !changes.some(([, path]) => path.startsWith(prefix))) continue;
    searched++;
    const length = post(terms, number, message);
    lengths[number] = length;
    for (const path of own) {
      at(changedBy, path).push(number);
      pathLengths[path] = at(pathLengths, path) + length;
    }
  }
  const keys = new WordIds();
  for (const term of terms.keys()) keys.add(term);
  const records = commits.map(jsonBytes);
  const content = {
    ...writeKeys("terms", keys),
    ...writeLists("terms", packLists([...terms.values()])),
    ...writeKeys("paths", paths),
    ...writeLists("paths", packLists(changedBy)),
    ...writeLists("files", packLists(files)),
    shas: Buffer.from(commits.map(({ sha }) => sha).join(""), "hex"),
    lengths: bytesOf(lengths),
    breadths: bytesOf(Uint32Array.from(commits, ({ changes }) => changes.length)),
    "path-lengths": bytesOf(pathLengths),
    records: Buffer.concat(records),
    "record-starts": bytesOf(startsOf(records)),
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
function post(terms: Map<string, number[]>, commit: number, message: string): number {
  const subject = subjectOf(message);
  const [inSubject, inBody] = [termsOf(subject), termsOf(message.slice(subject.length))];
  const add = (term: string, change: (posting: number) => number): void => {
    const postings = terms.get(term);
    const last = postings?.at(-1) ?? -1;
    if (postings && last >> COMMIT_SHIFT === commit) postings[postings.length - 1] = change(last);
    else append(terms, term, change(commit << COMMIT_SHIFT));
  };
  for (const term of inSubject) add(term, withSubject);
  for (const term of inBody) add(term, withOneMore);
  return inSubject.length + inBody.length;
}

const withSubject = (posting: number): number => posting | IN_SUBJECT;
const withOneMore = (posting: number): number => posting + Number((posting & IN_BODY) < IN_BODY);

function startsOf(records: readonly Buffer[]): Lists["starts"] {
  const starts = new Uint32Array(records.length + 1);
  for (const [i, { length }] of records.entries()) starts[i + 1] = at(starts, i) + length;
  return starts;
}
