// Keeps a workspace's repos open. They are looked for at each request, so one that appears later is found.
import { perObject } from "../../base/collections.js";
import { InputError, messageOf } from "../../base/errors.js";
import { CacheDamaged } from "../../base/store/blocks.js";
import type { Ontology } from "../../query/tools/ontology.js";
import {
  ALL_REPOS,
  listRepos,
  locateSubstrate,
  locateWorkspace,
  type Substrate,
} from "../../sources/substrate/workspace.js";
import { IndexHandle, type IndexOptions, type Lease } from "./index-handle.js";

export interface PoolOptions extends IndexOptions {
  workspace?: string;
  /** For a request that names none. */
  repo?: string;
  /** The checkouts that belong to one repo each, by its name. */
  sources?: Record<string, string>;
}

/** One repo of a pool, which reaches only the siblings that the pool does. The pool closes it. */
export type PooledIndex = Pick<IndexHandle, "substrate" | "use" | "lease">;

type Work<Result> = (repos: Ontology[], warnings: string[]) => Promise<Result>;

interface Opened {
  handles: Map<string, IndexHandle>;
  closed: boolean;
}

export class IndexPool {
  private readonly options: PoolOptions;
  private readonly admits: (repo: string) => boolean;
  private readonly opened: Opened;
  private readonly inPool = perObject((ontology: Ontology): Ontology => {
    const siblings = this.only((repo) => repo !== ontology.substrate.repo);
    return { ...ontology, withSiblings: (work) => siblings.use(work) };
  });

  constructor(
    options: PoolOptions,
    admits: (repo: string) => boolean = () => true,
    opened: Opened = { handles: new Map(), closed: false },
  ) {
    this.options = options;
    this.admits = admits;
    this.opened = opened;
  }

  /** The same open indexes, as if the workspace had only the repos that pass. */
  only(passes: (repo: string) => boolean): IndexPool {
    return new IndexPool(this.options, (repo) => this.admits(repo) && passes(repo), this.opened);
  }

  /** Whether a request for this repo is one for every repo. */
  meansAll(repo: string | undefined = this.options.repo): boolean {
    return repo === ALL_REPOS && !this.names().includes(ALL_REPOS);
  }

  one(repo: string | undefined = this.options.repo): PooledIndex {
    const substrate = locateSubstrate({ workspace: this.options.workspace, repo }, this.admits);
    const handle = this.handleOf(substrate, this.options);
    const { inPool } = this;
    return {
      substrate,
      use: (work) => handle.use((ontology) => work(inPool(ontology))),
      async lease(how): Promise<Lease> {
        const { ontology, release } = await handle.lease(how);
        return { ontology: inPool(ontology), release };
      },
    };
  }

  /** Runs `work` on every repo. One that cannot be opened is a warning, and costs only its own results. */
  async use<Result>(work: Work<Result>, how?: "check"): Promise<Result> {
    try {
      return await this.attempt(work, how);
    } catch (error) {
      if (!(error instanceof CacheDamaged)) throw error;
      return this.attempt(work, "rebuild");
    }
  }

  async close(): Promise<void> {
    this.opened.closed = true;
    await Promise.all([...this.opened.handles.values()].map((handle) => handle.close()));
  }

  private names(): string[] {
    return listRepos(locateWorkspace(this.options.workspace)).filter(this.admits);
  }

  private async attempt<Result>(work: Work<Result>, how?: "check" | "rebuild"): Promise<Result> {
    // A checkout that the user named belongs to the repo that is asked for by name.
    const { workspace, source, documentation, ...options } = this.options;
    const leases: Lease[] = [];
    const warnings: string[] = [];
    try {
      for (const repo of this.names()) {
        try {
          leases.push(await this.handleOf(locateSubstrate({ workspace, repo }, this.admits), options).lease(how));
        } catch (error) {
          if (this.opened.closed) throw error;
          warnings.push(`The repo ${repo} was left out: ${messageOf(error)}`);
        }
      }
      return await work(
        leases.map(({ ontology }) => this.inPool(ontology)),
        warnings,
      );
    } finally {
      await Promise.all(leases.map(({ release }) => release()));
    }
  }

  private handleOf(substrate: Substrate, options: IndexOptions): IndexHandle {
    const { handles, closed } = this.opened;
    if (closed) throw new InputError("This retriever is closed. Open another with openRetriever().");
    const source = new Map(Object.entries(this.options.sources ?? {})).get(substrate.repo) ?? options.source;
    const key = JSON.stringify([substrate, source, options.documentation]);
    const handle = handles.get(key) ?? new IndexHandle(substrate, { ...options, source });
    handles.set(key, handle);
    return handle;
  }
}
