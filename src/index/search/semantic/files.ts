// The files of the embeddings' cache.
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import { removeAbandonedDrafts, writeWhole } from "../../../base/write-file.js";

export function save(path: string, content: string | Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true });
  removeAbandonedDrafts(dirname(path));
  writeWhole(path, content);
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

/** A JSON file of the cache's. One that is missing or damaged reads as empty. */
export function readRecord(path: string): Record<string, unknown> {
  try {
    const value: unknown = JSON.parse(readFileSync(path, "utf8"));
    return isObject(value) ? value : {};
  } catch {
    return {};
  }
}

/** The paths in a folder, in order; none if it cannot be read. */
export function pathsInFolder(folder: string): string[] {
  try {
    return readdirSync(folder)
      .sort()
      .map((name) => join(folder, name));
  } catch {
    return [];
  }
}

export function markUsed(path: string): void {
  try {
    utimesSync(path, new Date(), new Date());
  } catch {
    // A read-only cache still answers.
  }
}

export function removeUnused(paths: string[], forMs: number): void {
  for (const path of paths) {
    const used = statSync(path, { throwIfNoEntry: false })?.mtimeMs;
    if (used !== undefined && Date.now() - used > forMs) rmSync(path, { recursive: true, force: true });
  }
}
