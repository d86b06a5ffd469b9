// From a user's options to the repo, or repos, that they name.
import { resolve } from "node:path";
import { InputError } from "../../base/errors.js";
import { checkedExclusions } from "../../sources/substrate/exclude.js";
import { locateSubstrate, locateWorkspace } from "../../sources/substrate/workspace.js";
import { IndexHandle, type IndexOptions } from "./index-handle.js";
import { IndexPool, type PoolOptions } from "./index-pool.js";

export interface RetrieverOptions {
  /** The folder that holds `lineage/`; by default the nearest one upward, or else the git repository. */
  workspace?: string;
  /** With "all", `search` and `retrieve` ask every repo, and the other methods refuse. */
  repo?: string;
  /** The source checkout, when it is outside the workspace or the manifest does not name it. */
  source?: string;
  /** The checkout that holds the prose of `doc-nodes.jsonl`. */
  documentation?: string;
  /** Globs of source files to leave out, besides those of `retriever.yaml`. */
  exclude?: string[];
  /** Answers from the extracted rows, even where the source has changed since. */
  frozen?: boolean;
  /** False skips the check for changed files that each call otherwise starts with; `refresh()` then makes it. */
  refresh?: boolean;
}

type OpeningOptions = RetrieverOptions & Pick<IndexOptions, "onProgress"> & { stopIndexing?: AbortSignal };

function indexOptionsOf(options: OpeningOptions): IndexOptions {
  const source = options.source ?? process.env.GRAPH_RETRIEVER_SOURCE;
  const documentation = options.documentation ?? process.env.GRAPH_RETRIEVER_DOCUMENTATION;
  return {
    source: source ? resolve(source) : undefined,
    documentation: documentation ? resolve(documentation) : undefined,
    exclude: checkedExclusions(options.exclude),
    frozen: options.frozen,
    signal: options.stopIndexing,
    refresh: options.refresh,
    onProgress: options.onProgress,
  };
}

/** Finds the substrate, and opens nothing yet. */
export function indexHandleFor(options: OpeningOptions): IndexHandle {
  const substrate = locateSubstrate(options);
  const siblings = new IndexPool({ workspace: substrate.workspace }).only((repo) => repo !== substrate.repo);
  return new IndexHandle(substrate, indexOptionsOf(options), siblings);
}

/** For a server, whose requests name their repos. It looks for nothing yet. */
export function indexPoolFor(options: OpeningOptions & Pick<PoolOptions, "sources">): IndexPool {
  const { workspace, repo, sources } = options;
  return new IndexPool({ ...indexOptionsOf(options), workspace, repo, sources });
}

/** Every repo of the workspace, when that is what the options ask for. It opens nothing yet. */
export function allReposFor(options: OpeningOptions): IndexPool | undefined {
  if (!indexPoolFor(options).meansAll()) return undefined;
  if (options.source ?? options.documentation)
    throw new InputError("A checkout belongs to one repo. Name that repo with --repo.");
  return indexPoolFor({ ...options, workspace: locateWorkspace(options.workspace, options.repo) });
}
