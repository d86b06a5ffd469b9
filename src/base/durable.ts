import { closeSync, fsyncSync, openSync, writeFileSync } from "node:fs";

/** Returns once the file is on the disk. With `wx`, a file or link that is already there is an error. */
export function writeDurably(path: string, pieces: Iterable<string>, flag: "w" | "wx" = "w"): void {
  const file = openSync(path, flag);
  try {
    for (const piece of pieces) writeFileSync(file, piece);
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
}
