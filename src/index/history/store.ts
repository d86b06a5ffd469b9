// One checkout's history in the cache folder: opening it, and bringing it up to date.
import { at, lazy } from "../../base/collections.js";
import { type Checkout, openCheckout } from "../../base/git.js";
import { stampOf } from "../../base/stamps.js";
import { type Blocks, jsonOf, numbersOf } from "../../base/store/blocks.js";
import { Store } from "../../base/store/store.js";
import type { WordIds } from "../../base/text/word-ids.js";
import { headFiles } from "../../sources/history/head.js";
import { filesAt, type LoggedCommit, listCommits, MAX_COMMITS, readCommits } from "../../sources/history/log.js";
import { layOutHistory, type Totals } from "./layout.js";
import { ListTable, listAt, readLists, readTableKeys } from "./table.js";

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
  readonly header: Header;
  readonly terms: ListTable;
  /** The commits that changed each path. */
  readonly changedBy: ListTable;
  readonly paths: () => WordIds = lazy(() => readTableKeys(this.blocks, "paths"));
  readonly lengths: () => Uint32Array = lazy(() => numbersOf(this.blocks.read("lengths")));
  /** How many files each commit changed, those that are gone included. */
  readonly breadths: () => Uint32Array = lazy(() => numbersOf(this.blocks.read("breadths")));
  readonly pathLengths: () => Uint32Array = lazy(() => numbersOf(this.blocks.read("path-lengths")));
  private readonly blocks: Blocks;
  private readonly files = lazy(() => readLists(this.blocks, "files"));
  private readonly recordStarts = lazy(() => numbersOf(this.blocks.read("record-starts")));

  constructor(header: Header, blocks: Blocks) {
    this.header = header;
    this.blocks = blocks;
    this.terms = new ListTable(blocks, "terms");
    this.changedBy = new ListTable(blocks, "paths");
  }

  get size(): number {
    return this.lengths().length;
  }

  isCurrent(dotGit: string): boolean {
    return dotGit === this.header.dotGit && this.header.stamps.every(([path, stamp]) => stampOf(path).text === stamp);
  }

  /** The numbers of the present paths that a commit changed. */
  filesOf(commit: number): Uint32Array {
    return listAt(this.files(), commit);
  }

  record(commit: number): LoggedCommit {
    const starts = this.recordStarts();
    return jsonOf(this.blocks.read("records", at(starts, commit), at(starts, commit + 1)));
  }

  /** The numbers of the commits whose sha starts so. */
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
    const commit = before.record(number);
    // A clone that was shallow there may since have been deepened.
    if (commit.parents) known.set(commit.sha, commit);
  }
  const unread = shas.filter((sha) => !known.has(sha));
  for (const commit of await readCommits(checkout, unread)) known.set(commit.sha, commit);
  return shas.flatMap((sha) => known.get(sha) ?? []);
}
