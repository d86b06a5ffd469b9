// Installs into a project what a coding agent needs.
import { lstatSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError, messageOf, OperationError } from "../../base/errors.js";
import { isFolder, reallyInside } from "../../sources/substrate/folder.js";
import { type Agent, CHANGES } from "./agents.js";
import type { FileStatus } from "./change.js";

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

/** Writes nothing. */
export function setupStatus(agent: Agent, project: string): FileStatus[] {
  return CHANGES[agent](project).map(({ content, ...status }) => status);
}

/** Checks everything before it writes anything. */
export function install(agent: Agent, project: string): SetupResult {
  if (!isFolder(project)) throw new InputError(`${project} is not a folder. Give the project's root.`);
  const changes = CHANGES[agent](project);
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
