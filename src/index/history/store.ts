// One checkout's history in the cache folder: opening it, and bringing it up to date.
import { firstWhere, lazy } from "../../base/collections.js";
import { type Checkout, openCheckout } from "../../base/git.js";
import { stampOf } from "../../base/stamps.js";
import { type Blocks, numbersOf, Records } from "../../base/store/blocks.js";
import { Store } from "../../base/store/store.js";
import { hashOf, Table } from "../../base/store/table.js";
import { headFiles } from "../../sources/history/head.js";
import { filesAt, type LoggedCommit, listCommits, MAX_COMMITS, readCommits } from "../../sources/history/log.js";
import { layOutHistory, type Totals } from "./layout.js";

interface Header extends Totals {
  dotGit: string;
  /** The files that say where HEAD is, each with its stamp from before HEAD was read. */
  stamps: [path: string, stamp: string][];
  head: string;
  prefix: string;
  /** Why older commits are missing, when they are. */
  cut?: "shallow" | "bound" | "unreadable";
}

export class HistoryStore {
  readonly commits: Records<LoggedCommit>;
  /** The postings of each term. */
  readonly terms: Table;
  /** The commits that changed each path. */
  readonly changedBy: Table;
  /** How many terms each message has, and all the messages of each path. */
  readonly lengths = this.numbers("lengths");
  readonly pathLengths = this.numbers("path-lengths");
  /** How many files each commit changed, those that are gone included. */
  readonly fileCounts = this.numbers("file-counts");
  private readonly paths: Records<string>;
  private readonly decodedPaths: Map<number, string> = new Map();
  private readonly pathNumbers: Table;
  private readonly files = this.numbers("files");
  private readonly fileStarts = this.numbers("file-starts");

  constructor(
    readonly header: Header,
    private readonly blocks: Blocks,
  ) {
    this.commits = new Records(blocks, "commits");
    this.paths = new Records(blocks, "paths");
    this.terms = new Table(blocks, "terms");
    this.changedBy = new Table(blocks, "changed-by");
    this.pathNumbers = new Table(blocks, "path-numbers");
  }

  get size(): number {
    return this.lengths().length;
  }

  isCurrent(dotGit: string): boolean {
    return dotGit === this.header.dotGit && this.header.stamps.every(([path, stamp]) => stampOf(path).text === stamp);
  }

  /** The numbers of the present paths that a commit changed. */
  filesOf(commit: number): Uint32Array {
    const starts = this.fileStarts();
    return this.files().subarray(starts[commit], starts[commit + 1]);
  }

  /** Many commits have the same paths, so each is decoded once. */
  pathAt(number: number): string {
    const known = this.decodedPaths.get(number);
    if (known !== undefined) return known;
    const path = this.paths.at(number);
    this.decodedPaths.set(number, path);
    return path;
  }

  numberOfPath(path: string): number | undefined {
    return this.pathNumbers.only(hashOf(path));
  }

  pathsStartingWith(start: string): string[] {
    const { paths, header } = this;
    const first = firstWhere(header.paths, (number) => paths.at(number) >= start);
    const count = firstWhere(header.paths - first, (i) => !paths.at(first + i).startsWith(start));
    return Array.from({ length: count }, (_, i) => paths.at(first + i));
  }

  /** The numbers of the commits whose sha has this start. */
  find(start: string): number[] {
    const [shas, width] = [this.blocks.read("shas"), this.header.head.length / 2];
    const sought = Buffer.from(start, "hex");
    const found: number[] = [];
    for (let i = shas.indexOf(sought); i >= 0 && i < shas.length; i = shas.indexOf(sought, i + 1))
      if (i % width === 0 && shas.toString("hex", i, i + width).startsWith(start)) found.push(i / width);
    return found;
  }

  close(): void {
    this.blocks.close();
  }

  private numbers(block: string): () => Uint32Array {
    return lazy(() => numbersOf(this.blocks.read(block)));
  }
}

const storeOf = (root: string): Store<Header> => new Store("history", root);

export function openStore(root: string): HistoryStore | undefined {
  const stored = storeOf(root).latest();
  return stored && new HistoryStore(stored.header, stored.blocks);
}

/** Asks git only for the commits that `before` lacks. Nothing when the folder has no commits. */
export async function buildStore(
  root: string,
  dotGit: string,
  before?: HistoryStore,
): Promise<HistoryStore | undefined> {
  const stamps = (await headFiles(root)).map((path): [string, string] => [path, stampOf(path).text]);
  const checkout = await openCheckout(root);
  if (!checkout?.head) return undefined;
  const { head, prefix, shallow } = checkout;
  const [listed, present] = await Promise.all([listCommits(root, head, MAX_COMMITS + 1), filesAt(root, head)]);
  const shas = listed.slice(0, MAX_COMMITS);
  const commits = await commitsOf(checkout, shas, before);
  const { content, totals } = layOutHistory(commits, present, prefix);
  const header: Header = { dotGit, stamps, head, prefix, ...totals };
  if (commits.length < shas.length) header.cut = "unreadable";
  else if (listed.length > shas.length) header.cut = "bound";
  else if (shallow) header.cut = "shallow";
  return new HistoryStore(header, storeOf(root).commit(header, {}, content).blocks);
}

async function commitsOf(checkout: Checkout, shas: string[], before?: HistoryStore): Promise<LoggedCommit[]> {
  const known = new Map<string, LoggedCommit>();
  for (let number = 0; before && number < before.size; number++) {
    const commit = before.commits.at(number);
    // One with no parents may have been the end of a shallow clone, which may have been deepened since.
    if (commit.parents) known.set(commit.sha, commit);
  }
  const unread = shas.filter((sha) => !known.has(sha));
  for (const commit of await readCommits(checkout, unread)) known.set(commit.sha, commit);
  return shas.flatMap((sha) => known.get(sha) ?? []);
}
