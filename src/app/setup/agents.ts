// The coding agents that `setup` knows, and what each has in a project.
import type { SetupChange } from "./change.js";
import { fileChanges } from "./files.js";
import { jsonChange } from "./json-config.js";
import { tomlChange } from "./toml-config.js";

export type Agent = "claude" | "cursor" | "vscode" | "codex";

/** Cursor fills this in. It does not promise to start a server in the project. */
// biome-ignore lint/suspicious/noTemplateCurlyInString: it is Cursor's variable
const CURSOR_PROJECT = { CLAUDE_PROJECT_DIR: "${workspaceFolder}" };

export const CHANGES: Record<Agent, (project: string) => SetupChange[]> = {
  claude: (project) => [jsonChange(project, { path: ".mcp.json", key: "mcpServers" }), ...fileChanges(project)],
  cursor: (project) => [
    jsonChange(project, { path: ".cursor/mcp.json", key: "mcpServers", more: { env: CURSOR_PROJECT }, comments: true }),
  ],
  vscode: (project) => [
    jsonChange(project, { path: ".vscode/mcp.json", key: "servers", more: { type: "stdio" }, comments: true }),
  ],
  codex: (project) => [tomlChange(project, ".codex/config.toml")],
};
