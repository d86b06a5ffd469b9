// Whether Claude can plan, and whether Claude Code can ask. Neither is needed, so their absence alone is no issue.
import { choosePlanner } from "../../retrieval/library/planner-choice.js";
import { hasCredentials } from "../../retrieval/planners/claude/client.js";
import type { FileStatus } from "../setup/change.js";
import { setupStatus } from "../setup/install.js";
import { errorIssue, type Issue, warningIf } from "./issue.js";

export interface ClaudeHealth {
  /** Whether the environment has any. They are neither shown nor tried. */
  credentials: boolean;
  setup: "absent" | "server-only" | "current" | "customised" | "outdated" | "incomplete";
  files: FileStatus[];
}

const SET_UP = "Run `graph-retriever setup claude`.";

export function examineClaude(project: string): { health: ClaudeHealth; issues: Issue[] } {
  const credentials = hasCredentials();
  const issues: Issue[] = [];
  const unlessRefused = <Result>(find: () => Result, severity: Issue["severity"]): Result | undefined => {
    try {
      return find();
    } catch (error) {
      issues.push({ ...errorIssue(error), severity });
      return undefined;
    }
  };
  if (unlessRefused(() => choosePlanner(undefined), "error") === "claude" && !credentials) {
    issues.push({
      severity: "error",
      message: "GRAPH_RETRIEVER_PLANNER chooses Claude, and there are no credentials.",
      remedy: "Set ANTHROPIC_API_KEY, or unset GRAPH_RETRIEVER_PLANNER.",
    });
  }
  const files = unlessRefused(() => setupStatus("claude", project), "warning") ?? [];
  const setup = setupOf(files);
  const paths = (state: FileStatus["state"]): string[] =>
    files.flatMap((file) => (file.state === state ? file.path : []));
  const [missing, outdated] = [paths("missing"), paths("outdated")];
  issues.push(
    ...warningIf(
      setup === "incomplete" && missing.length > 0,
      `The Claude Code set-up lacks ${missing.join(", ")}.`,
      SET_UP,
    ),
    ...warningIf(outdated.length > 0, `Another release wrote ${outdated.join(", ")}.`, SET_UP),
    ...files.flatMap(({ path, state, note }) =>
      warningIf(state === "invalid", `${path} cannot be read.`, note ?? SET_UP),
    ),
  );
  return { health: { credentials, setup, files }, issues };
}

function setupOf(files: readonly FileStatus[]): ClaudeHealth["setup"] {
  const states = new Set(files.map(({ state }) => state));
  if (files.every(({ state }) => state === "missing" || state === "invalid")) return "absent";
  // A plugin, or another client, needs the server and none of the other files.
  if (files.every(({ path, state }) => (state === "missing") === path.endsWith(".md"))) return "server-only";
  if (states.has("missing") || states.has("invalid")) return "incomplete";
  if (states.has("outdated")) return "outdated";
  return states.has("customised") ? "customised" : "current";
}
