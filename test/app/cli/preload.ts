import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { scratchFolder, writeFiles } from "../../support/files.js";

/** The variable that makes a spawned command run this code first. */
export function preloading(code) {
  const file = join(writeFiles(scratchFolder(), { "first.mjs": code }), "first.mjs");
  return { NODE_OPTIONS: `--import ${pathToFileURL(file)}` };
}
