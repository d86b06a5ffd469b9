// Where an output may go.
import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { InputError } from "../../../base/errors.js";
import { isFolder, isInside } from "../../../sources/substrate/folder.js";
import type { Substrate } from "../../../sources/substrate/workspace.js";
import { isDocument } from "../input/documents.js";

/** The real path, so that two names for one file share a lock and a checkpoint. */
export function outputPath(out: string, input: string, substrate: Substrate): string {
  const existing = nearestExisting(resolve(out));
  const path = join(realpathSync.native(existing), relative(existing, out));
  const [written, read] = [path, input].map((file) =>
    existsSync(file) ? statSync(file, { bigint: true }) : undefined,
  );
  const refuse = (fault: string): InputError => new InputError(`The output ${out} ${fault}. Choose another --out.`);
  if (written && written.ino === read?.ino && written.dev === read.dev) throw refuse("is the input");
  if (!written && !isFolder(existing)) throw refuse("is under a file, not a folder");
  if (written && !written.isFile()) throw refuse("is not an ordinary file");
  if (read?.isDirectory() && isDocument(path) && isInside(realpathSync.native(input), path))
    throw refuse("would be read as a draft");
  if (!substrate.unwritten && isInside(realpathSync.native(substrate.dir), path))
    throw refuse("is inside the ontology, which is never written to");
  return path;
}

function nearestExisting(path: string): string {
  return existsSync(path) || path === dirname(path) ? path : nearestExisting(dirname(path));
}
