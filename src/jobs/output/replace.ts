import { closeSync, fsyncSync, openSync, renameSync, rmSync, writeFileSync } from "node:fs";

/** Whatever happens, the file is whole: the old one or the new. The caller holds the lock. */
export function replaceFile(path: string, pieces: Iterable<string>, beforeRename: () => void = () => {}): void {
  const partial = `${path}.partial`;
  try {
    rmSync(partial, { force: true });
    const file = openSync(partial, "wx");
    try {
      for (const piece of pieces) writeFileSync(file, piece);
      fsyncSync(file);
    } finally {
      closeSync(file);
    }
    beforeRename();
    renameSync(partial, path);
  } finally {
    rmSync(partial, { force: true });
  }
}
