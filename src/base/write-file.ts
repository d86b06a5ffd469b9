// The one way to write a file that others may be reading: fill a draft beside it, then give the draft its name.
import { randomBytes } from "node:crypto";
import {
  closeSync,
  constants,
  copyFileSync,
  fsyncSync,
  linkSync,
  openSync,
  readdirSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { isRunning } from "./process.js";

const DRAFT = /^\.(\d+)-[0-9a-f]{8}\.draft$/;

export type Content = string | Uint8Array | Iterable<string | Uint8Array>;

interface WriteOptions {
  /** Waits until the bytes are on the disk. For what users keep; a cache has checksums instead. */
  durable?: boolean;
  mode?: number;
  /** Fails with `EEXIST` rather than replace a file. */
  exclusive?: boolean;
  /** Runs once the draft is complete. If it throws, nothing is replaced. */
  beforeRename?: () => void;
}

/** Readers see the old file or the new, never a part. The folder must exist. */
export function writeWhole(path: string, content: Content, options: WriteOptions = {}): void {
  const draft = writeDraft(path, content, options);
  try {
    options.beforeRename?.();
    if (options.exclusive) createExclusively(draft, path);
    else renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** The first half of `writeWhole`, for files that must change together. Returns the draft's path. */
export function writeDraft(path: string, content: Content, { durable, mode }: WriteOptions = {}): string {
  const draft = join(dirname(path), `.${process.pid}-${randomBytes(4).toString("hex")}.draft`);
  const file = openSync(draft, "wx", mode);
  try {
    try {
      const pieces = typeof content === "string" || content instanceof Uint8Array ? [content] : content;
      for (const piece of pieces) writeFileSync(file, piece);
      if (durable) fsyncSync(file);
    } finally {
      closeSync(file);
    }
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
  return draft;
}

/** Removes the drafts of processes that were killed. */
export function removeAbandonedDrafts(folder: string): void {
  for (const name of readdirSync(folder)) {
    const writer = DRAFT.exec(name)?.[1];
    if (writer && !isRunning(Number(writer))) rmSync(join(folder, name), { force: true });
  }
}

function createExclusively(draft: string, path: string): void {
  try {
    linkSync(draft, path);
  } catch {
    // Some file systems have no hard links. This refuses a taken name too.
    copyFileSync(draft, path, constants.COPYFILE_EXCL);
  }
}
