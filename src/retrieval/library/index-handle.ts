// Keeps one substrate open, and hands out its current generation.

import { join } from "node:path";
import { lazy } from "../../base/collections.js";
import { InputError } from "../../base/errors.js";
import { CacheDamaged } from "../../base/store/blocks.js";
import { History } from "../../index/history/history.js";
import { loadSnapshot, rebuildSnapshot, type Snapshot, type SnapshotOptions } from "../../index/storage/snapshot.js";
import { mayFollowSource } from "../../index/storage/survey.js";
import { type Ontology, ontologyOf } from "../../query/tools/ontology.js";
import { pathFrom } from "../../sources/substrate/folder.js";
import type { Substrate } from "../../sources/substrate/workspace.js";

export interface IndexOptions extends SnapshotOptions {
  /** False skips the check for changed files that each call otherwise starts with. */
  refresh?: boolean;
}

/** A generation stays open until it is replaced and its last user is done. */
interface Held {
  snapshot: Snapshot;
  ontology: Ontology;
  users: number;
}

type Loading = "check" | "trust" | "rebuild";

export interface Lease {
  ontology: Ontology;
  release(): Promise<void>;
}

/** The workspace's other repos. */
interface Siblings {
  use: NonNullable<Ontology["withSiblings"]>;
  close(): Promise<void>;
}

export class IndexHandle {
  readonly substrate: Substrate;
  private readonly options: IndexOptions;
  private readonly siblings: Siblings | undefined;
  private readonly history: History = new History();
  /** For calls that name a revision, while the source is ahead of the stored rows. */
  private frozen: IndexHandle | undefined;
  private current: Held | undefined;
  /** Loads run one at a time, in the order asked. */
  private loading: Promise<unknown> = Promise.resolve();
  private closed = false;

  constructor(substrate: Substrate, options: IndexOptions = {}, siblings?: Siblings) {
    this.substrate = substrate;
    this.options = options;
    this.siblings = siblings;
  }

  /** Runs `work` on the current generation. If the cache proves damaged, rebuilds it and runs `work` again. */
  async use<Result>(work: (ontology: Ontology) => Result | Promise<Result>): Promise<Result> {
    const attempt = async ({ ontology, release }: Lease): Promise<Result> => {
      try {
        return await work(ontology);
      } finally {
        await release();
      }
    };
    const first = await this.lease();
    try {
      return await attempt(first);
    } catch (error) {
      if (!(error instanceof CacheDamaged)) throw error;
      // Calls that meet the same damage share one rebuild.
      return attempt(await this.leaseWhen(() => (this.current?.ontology === first.ontology ? "rebuild" : "trust")));
    }
  }

  /** The current generation, kept open and unchanged until it is released. */
  lease(how: Loading = this.options.refresh === false ? "trust" : "check"): Promise<Lease> {
    return this.leaseWhen(() => how);
  }

  async close(): Promise<void> {
    await this.loading;
    this.closed = true;
    await this.replace(undefined);
    this.history.close();
    await this.frozen?.close();
    await this.siblings?.close();
  }

  /** `choose` is asked once the loads before it are done. */
  private leaseWhen(choose: () => Loading): Promise<Lease> {
    const leasing = this.loading.then(async (): Promise<Lease> => {
      if (this.closed) throw new InputError("This retriever is closed. Open another with openRetriever().");
      const how = choose();
      const trusted = how === "trust" ? this.current : undefined;
      const held = trusted ?? (await this.load(how === "rebuild"));
      if (!trusted) await held.ontology.observations.refresh();
      held.users++;
      return { ontology: held.ontology, release: lazy(() => letGo(held)) };
    });
    this.loading = leasing.catch(() => {});
    return leasing;
  }

  private async load(rebuild: boolean): Promise<Held> {
    const { substrate, options, current } = this;
    // git reads the history while the files are looked at.
    let history: Promise<void> | undefined;
    const onSourceRoot = (root: string | undefined): void => {
      history = this.history.refresh(root, rebuild);
      history.catch(() => {});
    };
    const snapshot = await (rebuild
      ? rebuildSnapshot(substrate, { ...options, onSourceRoot })
      : loadSnapshot(substrate, { ...options, onSourceRoot }, current?.snapshot));
    await history;
    if (snapshot === current?.snapshot) return current;
    const ontology: Ontology = {
      ...ontologyOf(substrate, snapshot, this.history),
      withSiblings: this.siblings?.use.bind(this.siblings),
    };
    const followsSource = mayFollowSource(substrate, ontology.settings, options);
    if (options.exclude?.length && !(followsSource && ontology.sourceRoot))
      ontology.warnings.push("Nothing is excluded from the nodes, since they come from the stored rows.");
    if (ontology.source.isLive && !substrate.unwritten) {
      this.frozen ??= new IndexHandle(substrate, { ...options, frozen: true });
      ontology.withFrozen = this.frozen.use.bind(this.frozen);
    }
    const { sourceRoot } = ontology;
    if (sourceRoot && !ontology.source.extracted && !substrate.unwritten) {
      ontology.withSource = (signal, work) => {
        const handle = this.checkoutAlone(sourceRoot, ontology.settings.exclude ?? [], signal);
        return handle.use(work).finally(() => handle.close());
      };
    }
    // The handle itself is the first user.
    const held = { snapshot, ontology, users: 1 };
    await this.replace(held);
    return held;
  }

  /** The checkout, read as if it had no lineage/. */
  private checkoutAlone(root: string, excluded: readonly string[], signal: AbortSignal): IndexHandle {
    const { substrate, options } = this;
    const lineage = pathFrom(root, join(substrate.workspace, "lineage"));
    const exclude = [...excluded, ...(options.exclude ?? []), ...(lineage.startsWith("..") ? [] : [`${lineage}/**`])];
    // No repo's name starts with a dot, so there is no such folder.
    const dir = join(root, "lineage", ".source");
    return new IndexHandle(
      { workspace: root, repo: substrate.repo, dir, unwritten: true },
      {
        source: root,
        exclude,
        onProgress: options.onProgress,
        signal: AbortSignal.any([signal, options.signal ?? signal]),
      },
    );
  }

  private async replace(held: Held | undefined): Promise<void> {
    const before = this.current;
    this.current = held;
    if (before) await letGo(before);
  }
}

async function letGo(held: Held): Promise<void> {
  if (--held.users > 0) return;
  held.snapshot.stored.close();
  await held.ontology.searcher.close();
}
