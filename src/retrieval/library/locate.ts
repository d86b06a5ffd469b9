// From a user's options to the repo, or repos, that they name.
import { resolve } from "node:path";
import { InputError } from "../../base/errors.js";
import { ALL_REPOS, listRepos, locateSubstrate, locateWorkspace } from "../../sources/substrate/workspace.js";
import { IndexHandle, type IndexOptions } from "./index-handle.js";
import { Repos } from "./repos.js";

export interface RetrieverOptions {
  /** The folder that holds `lineage/`; by default the nearest one upward. */
  workspace?: string;
  /** With "all", `search` and `retrieve` ask every repo, and the other methods refuse. */
  repo?: string;
  /** The source checkout, when it is outside the workspace or the manifest does not name it. */
  source?: string;
  /** The checkout that holds the prose of `doc-nodes.jsonl`. */
  documentation?: string;
  /** False skips the check for changed files that each call otherwise starts with; `refresh()` then makes it. */
  refresh?: boolean;
}

/** Finds the substrate, and opens nothing yet. */
export function indexHandleFor(options: RetrieverOptions & Pick<IndexOptions, "onProgress">): IndexHandle {
  const source = options.source ?? process.env.GRAPH_RETRIEVER_SOURCE;
  const documentation = options.documentation ?? process.env.GRAPH_RETRIEVER_DOCUMENTATION;
  return new IndexHandle(locateSubstrate(options), {
    source: source ? resolve(source) : undefined,
    documentation: documentation ? resolve(documentation) : undefined,
    refresh: options.refresh,
    onProgress: options.onProgress,
  });
}

/** Every repo of the workspace, when that is what the options ask for. It opens nothing yet. */
export function allReposFor(options: RetrieverOptions & Pick<IndexOptions, "onProgress">): Repos | undefined {
  if (options.repo !== ALL_REPOS) return undefined;
  const workspace = locateWorkspace(options.workspace);
  if (listRepos(workspace).includes(ALL_REPOS)) return undefined;
  if (options.source ?? options.documentation)
    throw new InputError("A checkout belongs to one repo. Name that repo with --repo.");
  const { refresh, onProgress } = options;
  return new Repos(workspace, (substrate) => new IndexHandle(substrate, { refresh, onProgress }));
}
