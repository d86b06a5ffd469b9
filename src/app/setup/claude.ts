// Installs /retrieve, its subagent and the MCP server into a project.
import { lstatSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError, messageOf, OperationError } from "../../base/errors.js";
import { isFolder, reallyInside } from "../../sources/substrate/folder.js";
import type { Change, FileStatus } from "./change.js";
import { fileChanges } from "./files.js";
import { serverChange } from "./server-entry.js";

interface SetupResult {
  project: string;
  files: { path: string; action: "added" | "updated" | "unchanged" | "kept"; note?: string }[];
}

const ACTIONS = {
  missing: "added",
  outdated: "updated",
  current: "unchanged",
  customised: "kept",
  invalid: "kept",
} as const;

const changesFor = (project: string): Change[] => [serverChange(project), ...fileChanges(project)];

/** Writes nothing. */
export function claudeSetupStatus(project: string): FileStatus[] {
  return changesFor(project).map(({ content, ...status }) => status);
}

/** Checks everything before it writes anything. */
export function setUpClaude(project: string): SetupResult {
  if (!isFolder(project)) throw new InputError(`${project} is not a folder. Give the project's root.`);
  const changes = changesFor(project);
  for (const { path, state, note, content } of changes) {
    if (state === "invalid") throw new InputError(`Cannot add to ${path}. ${note}`);
    if (content !== undefined && !reallyInside(project, nearestExisting(join(project, path))))
      throw new InputError(`${path} is behind a link that leads out of the project. Remove the link first.`);
  }
  for (const { path, content } of changes) {
    if (content === undefined) continue;
    try {
      mkdirSync(dirname(join(project, path)), { recursive: true });
      writeFileSync(join(project, path), content);
    } catch (error) {
      throw new OperationError(`Cannot write ${path}: ${messageOf(error)}.`);
    }
  }
  return { project, files: changes.map(({ path, state, note }) => ({ path, action: ACTIONS[state], note })) };
}

function nearestExisting(path: string): string {
  return lstatSync(path, { throwIfNoEntry: false }) ? path : nearestExisting(dirname(path));
}
