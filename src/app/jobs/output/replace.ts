import { renameSync, rmSync } from "node:fs";
import { writeDurably } from "../../../base/durable.js";

/** Whatever happens, the file is whole: the old one or the new. The caller holds the lock. */
export function replaceFile(path: string, pieces: Iterable<string>, beforeRename: () => void = () => {}): void {
  const partial = `${path}.partial`;
  try {
    rmSync(partial, { force: true });
    writeDurably(partial, pieces, "wx");
    beforeRename();
    renameSync(partial, path);
  } finally {
    rmSync(partial, { force: true });
  }
}
