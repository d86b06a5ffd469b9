// Everything that `doctor` reports. It makes no network call, and what it cannot open is an issue, not a failure.
import { resolve } from "node:path";
import { cacheRoot } from "../../base/cache-folder.js";
import { VERSION } from "../../base/package.js";
import type { IndexOptions } from "../../retrieval/library/index-handle.js";
import { indexHandleFor, type RetrieverOptions } from "../../retrieval/library/locate.js";
import { findWorkspace, listRepos, locateSubstrate } from "../../sources/substrate/workspace.js";
import { toolSchemaDigest } from "../mcp/tools.js";
import { type ClaudeHealth, examineClaude } from "./claude.js";
import { errorIssue, type Issue } from "./issue.js";
import { examineSubstrate, type SubstrateHealth } from "./substrate.js";

export interface Health {
  version: string;
  node: string;
  tool_schema_digest: string;
  cache_folder: string;
  /** Null when there is no `lineage/` here or above. */
  workspace: string | null;
  repos: string[];
  /** The repo that was named or is the default; where there is no default, every repo. */
  substrates: SubstrateHealth[];
  claude: ClaudeHealth;
  issues: Issue[];
}

type Options = RetrieverOptions & Pick<IndexOptions, "onProgress">;

export async function examine(options: Options): Promise<Health> {
  const workspace = options.workspace === undefined ? findWorkspace(".", options.repo) : resolve(options.workspace);
  const repos = workspace === undefined ? [] : listRepos(workspace);
  const substrates: SubstrateHealth[] = [];
  const issues: Issue[] = [];
  for (const repo of reposToExamine(options, repos)) {
    try {
      const handle = indexHandleFor({ ...options, repo });
      const found = await handle.use(examineSubstrate).finally(() => handle.close());
      substrates.push(found.health);
      issues.push(...found.issues);
    } catch (error) {
      issues.push({ ...errorIssue(error), ...(repo && { repo }) });
    }
  }
  const claude = examineClaude(workspace ?? resolve("."));
  return {
    version: VERSION,
    node: process.versions.node,
    tool_schema_digest: toolSchemaDigest(),
    cache_folder: cacheRoot(),
    workspace: workspace ?? null,
    repos,
    substrates,
    claude: claude.health,
    issues: [...issues, ...claude.issues],
  };
}

/** With no repo at all, the attempt to open one gives the reason. */
function reposToExamine(options: Options, repos: string[]): (string | undefined)[] {
  if (!repos.length) return [undefined];
  try {
    return [locateSubstrate(options).repo];
  } catch (error) {
    // A wrong name is bad usage, and a checkout belongs to one repo.
    if (options.repo !== undefined || options.source !== undefined) throw error;
    return repos;
  }
}
