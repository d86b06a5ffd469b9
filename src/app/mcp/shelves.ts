import type { IndexHandle } from "../../retrieval/library/index-handle.js";
import { allReposFor, indexHandleFor, type RetrieverOptions } from "../../retrieval/library/locate.js";
import type { Repos } from "../../retrieval/library/repos.js";

/** The repos that the server has opened. Each is looked for at each request, so one that appears later is found. */
export class Shelves {
  private readonly options: RetrieverOptions;
  private readonly open: Map<string, IndexHandle> = new Map();
  private every: Repos | undefined;

  constructor(options: RetrieverOptions) {
    this.options = options;
  }

  of(repo: string | undefined): IndexHandle {
    const found = indexHandleFor({ ...this.options, repo: repo || this.options.repo, refresh: true });
    const handle = this.open.get(found.substrate.dir) ?? found;
    this.open.set(found.substrate.dir, handle);
    return handle;
  }

  /** Every repo, when that is what `repo` asks for. */
  all(repo: string | undefined): Repos | undefined {
    const found = allReposFor({ workspace: this.options.workspace, repo: repo || this.options.repo });
    this.every ??= found;
    return found && this.every;
  }

  async close(): Promise<void> {
    await this.every?.close();
    await Promise.all([...this.open.values()].map((handle) => handle.close()));
  }
}
