import { readFileSync } from "node:fs";
import { join } from "node:path";
import { codeOf, InputError, messageOf } from "../../base/errors.js";

/** How one of a project's files stands against what this release would install. */
export interface FileStatus {
  /** From the project's root, with forward slashes. */
  path: string;
  /** `outdated`: ours, untouched, and from another release. `customised`: the user's, and so left alone. */
  state: "current" | "missing" | "outdated" | "customised" | "invalid";
  note?: string;
}

export interface SetupChange extends FileStatus {
  /** What to write, if anything. */
  content?: string;
}

export function readIfThere(project: string, path: string): string | undefined {
  try {
    return readFileSync(join(project, path), "utf8");
  } catch (error) {
    if (codeOf(error) === "ENOENT") return undefined;
    throw new InputError(`Cannot read ${path}: ${messageOf(error)}.`);
  }
}

/** Empty when there is no such file, and nothing when it is in another encoding, which writing would damage. */
export function readConfig(project: string, path: string): string | undefined {
  const text = readIfThere(project, path) ?? "";
  return /[\ufffd\0]/.test(text) ? undefined : text.replace(/^\ufeff/, "");
}

export function invalid(path: string, fault: string): SetupChange {
  return { path, state: "invalid", note: `${fault}. Mend it first.` };
}
