// The commits of a checkout, to be asked by text, by path or by sha. Paths are from the source root, as they are today.
import { at, unique } from "../../base/collections.js";
import { OperationError } from "../../base/errors.js";
import { termsOf } from "../../base/text/terms.js";
import { dotGitOf } from "../../sources/history/head.js";
import type { LoggedCommit } from "../../sources/history/log.js";
import { CacheDamaged } from "../storage/blocks.js";
import { weightOf } from "./layout.js";
import { best, messageScores, pathScores } from "./scores.js";
import { buildStore, type HistoryStore, openStore } from "./store.js";

export interface Commit extends LoggedCommit {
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
  private store: HistoryStore | undefined;
  private root: string | undefined;

  /** How many commits can be found. */
  get size(): number {
    return this.store?.header.commits ?? 0;
  }

  /** Why older commits are missing, when they are. */
  get cut(): HistoryStore["header"]["cut"] {
    return this.store?.header.cut;
  }

  /** Follows HEAD. When it has not moved, this costs a few calls of `stat`. */
  async refresh(root: string | undefined, rebuild: boolean = false): Promise<void> {
    const dotGit = root && dotGitOf(root);
    if (root !== this.root || rebuild || !dotGit) this.close();
    this.root = root;
    if (!root || !dotGit || this.store?.isCurrent(dotGit)) return;
    if (!rebuild) this.replace(openStore(root) ?? this.store);
    if (this.store?.isCurrent(dotGit)) return;
    try {
      this.replace(await buildStore(root, dotGit, this.store));
    } catch (error) {
      if (error instanceof CacheDamaged && !rebuild) return this.refresh(root, true);
      if (!(error instanceof OperationError)) throw error;
      this.close();
    }
  }

  close(): void {
    this.replace(undefined);
  }

  /** The commits whose messages are most like the text, the best first. Merges, which change no file, are left out. */
  similar(text: string, limit: number = 20): ScoredCommit[] {
    const { store } = this;
    if (!store) return [];
    const scores = messageScores(store, unique(termsOf(text)));
    const breadths = store.breadths();
    for (let number = 0; number < scores.length; number++) if (!breadths[number]) scores[number] = 0;
    return best(scores, limit).map((number) => ({ ...commitAt(store, number), score: at(scores, number) }));
  }

  /** BM25 of the text against the messages of all the commits that changed a path; 0 for an unknown path. */
  pathScores(text: string): (path: string) => number {
    const { store } = this;
    if (!store) return () => 0;
    const [scores, paths] = [pathScores(store, unique(termsOf(text))), store.paths()];
    return (path) => scores[paths.find(path) ?? -1] ?? 0;
  }

  /** How many commits changed the file, under any of its names. */
  changeCount(path: string): number {
    return this.store?.changedBy.count(path) ?? 0;
  }

  /** The commits that changed the file, the newest first. */
  changing(path: string, limit: number = Infinity): Commit[] {
    const { store } = this;
    return store ? Array.from(store.changedBy.get(path).subarray(0, limit), (number) => commitAt(store, number)) : [];
  }

  /** By its sha, or by a start of seven digits or more that no other commit shares. */
  commit(sha: string): Commit | undefined {
    const { store } = this;
    if (!store || !/^[0-9a-f]{7,64}$/.test(sha)) return undefined;
    const [number, other] = store.find(sha);
    return number === undefined || other !== undefined ? undefined : commitAt(store, number);
  }

  private replace(store: HistoryStore | undefined): void {
    if (store !== this.store) this.store?.close();
    this.store = store;
  }
}

function commitAt(store: HistoryStore, number: number): Commit {
  const record = store.record(number);
  const paths = Array.from(store.filesOf(number), (path) => store.paths().word(path));
  return { ...record, paths, weight: weightOf(record.changes.length) };
}
