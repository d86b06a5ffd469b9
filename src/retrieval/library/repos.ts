// Keeps several of a workspace's repos open.
import { messageOf } from "../../base/errors.js";
import { CacheDamaged } from "../../index/storage/blocks.js";
import type { Ontology } from "../../query/tools/ontology.js";
import { listRepos, locateSubstrate, type Substrate } from "../../sources/substrate/workspace.js";

/** What is needed of an `IndexHandle`, which itself keeps its siblings here. */
interface IndexHandle {
  lease(how?: "check" | "rebuild"): Promise<Lease>;
  close(): Promise<void>;
}

interface Lease {
  ontology: Ontology;
  release(): Promise<void>;
}

export class Repos {
  private readonly workspace: string;
  private readonly open: (substrate: Substrate) => IndexHandle;
  private readonly except: string | undefined;
  private readonly shelves: Map<string, IndexHandle> = new Map();
  private closed = false;

  constructor(workspace: string, open: (substrate: Substrate) => IndexHandle, except?: string) {
    this.workspace = workspace;
    this.open = open;
    this.except = except;
  }

  /** Runs `work` on the repos that are there now. One that cannot be opened is a warning, and costs only its own results. */
  async use<Result>(work: (repos: Ontology[], warnings: string[]) => Promise<Result>, how?: "check"): Promise<Result> {
    try {
      return await this.attempt(work, how);
    } catch (error) {
      if (!(error instanceof CacheDamaged)) throw error;
      return this.attempt(work, "rebuild");
    }
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all([...this.shelves.values()].map((handle) => handle.close()));
  }

  private async attempt<Result>(
    work: (repos: Ontology[], warnings: string[]) => Promise<Result>,
    how?: "check" | "rebuild",
  ): Promise<Result> {
    const leases: Lease[] = [];
    const warnings: string[] = [];
    try {
      for (const repo of listRepos(this.workspace).filter((name) => name !== this.except)) {
        try {
          leases.push(await (await this.handleOf(repo)).lease(how));
        } catch (error) {
          if (this.closed) throw error;
          warnings.push(`The repo ${repo} was left out: ${messageOf(error)}`);
        }
      }
      return await work(
        leases.map(({ ontology }) => ontology),
        warnings,
      );
    } finally {
      await Promise.all(leases.map(({ release }) => release()));
    }
  }

  private async handleOf(repo: string): Promise<IndexHandle> {
    const handle = this.shelves.get(repo) ?? this.open(locateSubstrate({ workspace: this.workspace, repo }));
    this.shelves.set(repo, handle);
    if (this.closed) await handle.close();
    return handle;
  }
}
