// One model's vectors for one substrate, as a folder of segments. A segment has a unique name, never changes, and is
// removed only after its successor is written, so neither readers nor writers need a lock.
import { randomUUID } from "node:crypto";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { codeOf } from "../../../base/errors.js";
import { embeddingsFolder } from "./choice.js";
import { pathsInFolder, save } from "./files.js";
import { decodeSegment, encodeSegment, type StoredVector, type VectorEntry } from "./segment.js";

const SUFFIX = ".vectors";
/** Segments are kept small, so that one damaged file loses few vectors. */
const SEGMENT_VECTORS = 256;
/** Small segments that may pile up before they are merged. */
const SPARE_SEGMENTS = 16;
const READ_ATTEMPTS = 5;

interface VectorStore {
  vectors: Map<string, StoredVector>;
  segments: string[];
  damaged: string[];
}

export function storeFolder(key: string, fingerprint: string): string {
  return embeddingsFolder("vectors", `${key}.${fingerprint}`);
}

export function readStore(folder: string): VectorStore {
  const store: VectorStore = { vectors: new Map(), segments: [], damaged: [] };
  const seen = new Set<string>();
  // A segment that vanishes was merged by another process, so list again to find its successor.
  for (let attempt = 0, vanished = true; vanished && attempt < READ_ATTEMPTS; attempt++) {
    vanished = false;
    for (const path of pathsInFolder(folder)) {
      if (!path.endsWith(SUFFIX) || seen.has(path)) continue;
      seen.add(path);
      try {
        const entries = decodeSegment(readFileSync(path));
        (entries ? store.segments : store.damaged).push(path);
        for (const [digest, vector] of entries ?? []) store.vectors.set(digest, vector);
      } catch (error) {
        vanished ||= codeOf(error) === "ENOENT";
      }
    }
  }
  return store;
}

export function addVectors(folder: string, entries: VectorEntry[]): void {
  for (let start = 0; start < entries.length; start += SEGMENT_VECTORS) {
    save(join(folder, randomUUID() + SUFFIX), encodeSegment(entries.slice(start, start + SEGMENT_VECTORS)));
  }
}

/** Copies the wanted vectors that the same model made for other substrates, and takes them off `wanted`. */
export function borrowVectors(folder: string, fingerprint: string, wanted: Map<string, unknown>): void {
  for (const other of pathsInFolder(embeddingsFolder("vectors"))) {
    if (wanted.size === 0) return;
    if (other === folder || !other.endsWith(`.${fingerprint}`)) continue;
    const borrowed = [...readStore(other).vectors].filter(([digest]) => wanted.has(digest));
    addVectors(folder, borrowed);
    for (const [digest] of borrowed) wanted.delete(digest);
  }
}

/**
 * Merges small segments. The vectors of texts that are gone may be needed again on another branch, so they are dropped
 * only when they are the majority.
 */
export function tidyStore(folder: string, live: Set<string>): void {
  const { vectors, segments, damaged } = readStore(folder);
  const overgrown = vectors.size > 2 * live.size;
  const scattered = segments.length > vectors.size / SEGMENT_VECTORS + SPARE_SEGMENTS;
  if (overgrown || scattered) {
    const kept = [...vectors].filter(([digest]) => !overgrown || live.has(digest));
    addVectors(folder, kept);
    for (const path of segments) rmSync(path, { force: true });
  }
  for (const path of damaged) rmSync(path, { force: true });
}
