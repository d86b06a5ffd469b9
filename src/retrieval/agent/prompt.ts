import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PACKAGE_ROOT } from "../../base/package.js";

/** The subagent's instructions, without the frontmatter that only Claude Code reads. */
export function agentPrompt(): string {
  const file = readFileSync(join(PACKAGE_ROOT, "agents", "graph-retriever.md"), "utf8");
  return file.replace(/^---\r?\n.*?\n---\r?\n/s, "").trim();
}
