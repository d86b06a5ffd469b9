// `retrieval-feedback/`, the one place in a substrate where anything is written.
import { lstatSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../base/errors.js";
import { decodeText } from "../../sources/substrate/decode.js";
import { Folder, isFolder } from "../../sources/substrate/folder.js";
import { MAX_FILE_BYTES } from "../../sources/substrate/limits.js";
import type { Problem } from "../../sources/substrate/records.js";
import type { Substrate } from "../../sources/substrate/workspace.js";

export const FEEDBACK_FOLDER = "retrieval-feedback";
/** Of feedback files and of decisions. */
export const FEEDBACK_FORMAT_VERSION = 1;

export function feedbackFolder({ dir, workspace }: Substrate, problems: Problem[] = []): Folder | undefined {
  if (!isFolder(dir)) return undefined;
  const report = (file: string, message: string): void => {
    problems.push({ file, line: 1, message });
  };
  return new Folder(dir, "", workspace, report).folder([FEEDBACK_FOLDER]);
}

/** Creates the folder if need be. */
export function writableFolder(substrate: Substrate): string {
  if (substrate.unwritten)
    throw new InputError("Feedback is kept beside an ontology, and there is none. Run `graph-retriever extract`.");
  const path = feedbackFolder(substrate)?.path ?? join(substrate.dir, FEEDBACK_FOLDER);
  refuseLink(path);
  mkdirSync(path, { recursive: true });
  return path;
}

/** A link in a cloned repository could turn a write towards any file of the user's. */
export function refuseLink(path: string): void {
  if (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink())
    throw new InputError(`${path} is a symbolic link, and feedback is never written through one. Remove the link.`);
}

export function readText(path: string): string {
  if (statSync(path).size > MAX_FILE_BYTES) throw new InputError(`${path} is over ${MAX_FILE_BYTES} bytes. Split it.`);
  return decodeText(readFileSync(path));
}
