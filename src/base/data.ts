import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

/** One of the package's fitted files, in `data/`. */
export function readData(name: string): Buffer {
  return readFileSync(createRequire(import.meta.url).resolve(`#data/${name}`));
}
