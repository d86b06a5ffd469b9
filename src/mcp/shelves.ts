import { type RetrieverOptions, shelfFor } from "../library/retriever.js";
import type { Shelf } from "../library/shelf.js";

/** The repos that the server has opened. Each is looked for at each request, so one that appears later is found. */
export class Shelves {
  private readonly options: RetrieverOptions;
  private readonly open: Map<string, Shelf> = new Map();

  constructor(options: RetrieverOptions) {
    this.options = options;
  }

  of(repo: string | undefined): Shelf {
    const found = shelfFor({ ...this.options, repo: repo || this.options.repo, refresh: true });
    const shelf = this.open.get(found.substrate.dir) ?? found;
    this.open.set(found.substrate.dir, shelf);
    return shelf;
  }

  async close(): Promise<void> {
    await Promise.all([...this.open.values()].map((shelf) => shelf.close()));
  }
}
