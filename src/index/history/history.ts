// The commits of a checkout, to be asked by text, by path or by sha. Paths are from the source root, as they are today.
import { at, perObject, unique } from "../../base/collections.js";
import { OperationError } from "../../base/errors.js";
import { headOf } from "../../base/git.js";
import { CacheDamaged } from "../../base/store/blocks.js";
import { hashOf } from "../../base/store/table.js";
import { inverseFrequency } from "../../base/text/bm25.js";
import { termsOf } from "../../base/text/terms.js";
import { changedText, commitsOfLines } from "../../sources/history/diffs.js";
import { dotGitOf } from "../../sources/history/head.js";
import type { LoggedCommit } from "../../sources/history/log.js";
import { weightOf } from "./layout.js";
import { messageScores, pathScores } from "./scores.js";
import { buildStore, type HistoryStore, openStore } from "./store.js";

export interface Commit extends LoggedCommit {
  /** How many commits are newer. */
  age: number;
  /** The present paths of the files that it changed. */
  paths: string[];
  /** How much it says of each of them: 1, or less for a sweeping commit. */
  weight: number;
}

export interface ScoredCommit extends Commit {
  /** BM25 of the text against its message. */
  score: number;
}

/** Empty until it is refreshed, and wherever there is no git. */
export class History {
  /** Changes whenever its commits may have, so that what was worked out from them can be dropped. */
  version = 0;
  private store: HistoryStore | undefined;
  private root: string | undefined;
  /** Refreshes run one at a time. */
  private refreshing: Promise<unknown> = Promise.resolve();

  /** How many commits can be found. */
  get size(): number {
    return this.store?.header.commits ?? 0;
  }

  /** Why older commits are missing, when they are. */
  get cut(): HistoryStore["header"]["cut"] {
    return this.store?.header.cut;
  }

  /** Follows HEAD. When it has not moved, this costs a few calls of `stat`. */
  refresh(root: string | undefined, rebuild: boolean = false): Promise<void> {
    const done = this.refreshing.then(() => this.follow(root, rebuild));
    this.refreshing = done.catch(() => {});
    return done;
  }

  /** The checkout's commit now. It asks git only if HEAD may have moved since the last refresh. */
  async head(): Promise<string | undefined> {
    const { root, store } = this;
    if (store?.isCurrent(store.header.dotGit)) return store.header.head;
    return root === undefined ? undefined : (await headOf(root)).commit;
  }

  close(): void {
    this.replace(undefined);
  }

  /** The commits whose messages are most like the text, the best first. Merges, which change no file, are left out. */
  similar(text: string, limit: number = 20): ScoredCommit[] {
    const { store } = this;
    if (!store) return [];
    const scores = messageScores(store, unique(termsOf(text)));
    const fileCounts = store.fileCounts();
    const changingFiles = scores.keys.filter((number) => fileCounts[number]);
    return scores
      .top(limit, changingFiles)
      .map((number) => ({ ...commitAt(store, number), score: scores.get(number) }));
  }

  /** BM25 of the text against the messages of all the commits that changed a path; 0 for an unknown path. */
  pathScores(text: string): (path: string) => number {
    // A refresh may close the store between two calls.
    const scoresIn = perObject((store: HistoryStore) => pathScores(store, unique(termsOf(text))));
    return (path) => {
      const number = this.store?.numberOfPath(path);
      return this.store && number !== undefined ? at(scoresIn(this.store), number) : 0;
    };
  }

  /** How many commits changed the file, under any of its names. */
  changeCount(path: string): number {
    return this.store?.changedBy.count(hashOf(path)) ?? 0;
  }

  /** The commits that changed the file, the newest first. */
  changing(path: string, limit: number = Infinity): Commit[] {
    const { store } = this;
    if (!store) return [];
    return Array.from(store.changedBy.get(hashOf(path)).subarray(0, limit), (number) => commitAt(store, number));
  }

  /** The commits that changed a file in the folder, whose path ends in a slash. */
  changingUnder(folder: string): Commit[] {
    const { store } = this;
    if (!store) return [];
    const numbers = store.pathsStartingWith(folder).flatMap((path) => [...store.changedBy.get(hashOf(path))]);
    return unique(numbers.sort((a, b) => a - b)).map((number) => commitAt(store, number));
  }

  /** By its sha, or by a prefix of seven digits or more that no other commit shares. */
  commit(sha: string): Commit | undefined {
    const { store } = this;
    if (!store || !/^[0-9a-f]{7,64}$/.test(sha)) return undefined;
    const [number, other] = store.find(sha);
    return number === undefined || other !== undefined ? undefined : commitAt(store, number);
  }

  /** Every commit that can be found, the newest first. Those of other folders were given no terms. */
  *all(): Generator<Commit> {
    const { store } = this;
    for (let number = 0; store && number < store.size; number++)
      if (!store.header.prefix || store.lengths()[number]) yield commitAt(store, number);
  }

  /** BM25 of the text against a commit's message. */
  messageScores(text: string): (commit: Commit) => number {
    const scores = this.store && messageScores(this.store, unique(termsOf(text)));
    return ({ age }) => scores?.get(age) ?? 0;
  }

  has(term: string): boolean {
    return Boolean(this.store?.terms.count(hashOf(term)));
  }

  /** How rare a term is among the messages. */
  rarity(term: string): number {
    return inverseFrequency(this.size, this.store?.terms.count(hashOf(term)) ?? 0);
  }

  /** The files that changed together with this one, and in how many commits. Sweeping ones count for little. */
  changedWith(path: string): { changes: number; together: Map<string, number> } {
    const { store } = this;
    if (!store) return { changes: 0, together: new Map() };
    const counts = new Map<number, number>();
    let changes = 0;
    for (const number of store.changedBy.get(hashOf(path))) {
      const weight = weightOf(at(store.fileCounts(), number));
      changes += weight;
      for (const other of store.filesOf(number)) counts.set(other, (counts.get(other) ?? 0) + weight);
    }
    const together = new Map([...counts].map(([other, count]) => [store.pathAt(other), count]));
    together.delete(path);
    return { changes, together };
  }

  /** The commits that changed some lines of a file, the newest first. Nothing when git cannot follow them. */
  async changingLines(
    path: string,
    lines: [first: number, last: number],
    limit: number,
  ): Promise<Commit[] | undefined> {
    const shas = this.root && this.changeCount(path) ? await commitsOfLines(this.root, path, lines, limit) : [];
    return shas?.flatMap((sha) => this.commit(sha) ?? []).filter(({ changes }) => changes.length);
  }

  /** By sha, the lines that commits added or removed. They are not masked: they are for matching, never for showing. */
  async changedText(shas: readonly string[]): Promise<Map<string, string>> {
    return this.root ? changedText(this.root, shas) : new Map();
  }

  /** Refreshes it from the same checkout. */
  check(): Promise<void> {
    return this.refresh(this.root);
  }

  private async follow(root: string | undefined, rebuild: boolean): Promise<void> {
    const dotGit = root && dotGitOf(root);
    if (root !== this.root || rebuild || !dotGit) this.close();
    this.root = root;
    if (!root || !dotGit || this.store?.isCurrent(dotGit)) return;
    if (!rebuild) this.replace(openStore(root) ?? this.store);
    if (this.store?.isCurrent(dotGit)) return;
    try {
      this.replace(await buildStore(root, dotGit, this.store));
    } catch (error) {
      if (error instanceof CacheDamaged && !rebuild) return this.follow(root, true);
      if (!(error instanceof OperationError)) throw error;
      this.close();
    }
  }

  private replace(store: HistoryStore | undefined): void {
    if (store === this.store) return;
    this.store?.close();
    this.store = store;
    this.version++;
  }
}

function commitAt(store: HistoryStore, number: number): Commit {
  const record = store.commits.at(number);
  const paths = Array.from(store.filesOf(number), (path) => store.pathAt(path));
  return { ...record, age: number, paths, weight: weightOf(record.changes.length) };
}
