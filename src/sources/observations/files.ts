import { citationOf } from "../substrate/collections.js";
import { Folder } from "../substrate/folder.js";
import { filesMatching, type Glob } from "../substrate/globs.js";
import type { Problem } from "../substrate/records.js";
import type { Substrate } from "../substrate/workspace.js";
import type { ObservedFile } from "./read.js";

/** The files that the globs of `observations` match, each once. No glob or link leads out of the workspace. */
export function observedFiles(
  substrate: Substrate,
  globs: readonly Glob[],
  problems: Problem[],
): Omit<ObservedFile, "size">[] {
  const root = new Folder(substrate.workspace, "", substrate.workspace, (path, message) => {
    problems.push({ file: citationOf(substrate, path), line: 1, message });
  });
  const found = new Map<string, string>();
  for (const { glob, ...given } of globs) {
    const files = filesMatching(root, glob, (name) => !name.startsWith("."));
    const message = `the observations "${glob}" match no file. Globs start at the workspace`;
    if (!files.length) problems.push({ ...given, message });
    for (const { folder, name } of files) found.set(citationOf(substrate, folder.prefix + name), folder.pathOf(name));
  }
  return [...found].map(([file, path]) => ({ file, path }));
}
