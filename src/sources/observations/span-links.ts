// A span's parent may be anywhere in any file. So the links between spans are sorted by trace into buckets, which
// spill to a temporary folder, and each bucket is then read alone.
import { appendFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { at } from "../../base/collections.js";

const BUCKETS = 256;
const HELD_LINKS = 256;
const FIELDS = ["id", "parent", "site", "remote", "time", "failed", "file", "line"] as const;

/** `id` and `parent` are hashes. The others are numbers that the caller gives a meaning. */
export type SpanLink = Record<(typeof FIELDS)[number], number>;

/** 53 bits of a text. */
export function spanHashOf(text: string): number {
  let [low, high] = [0x811c9dc5, 0x9747b28c];
  for (let i = 0; i < text.length; i++) {
    low = Math.imul(low ^ text.charCodeAt(i), 0x01000193);
    high = Math.imul(high ^ text.charCodeAt(i), 0x9e3779b1) ^ (high >>> 15);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

export class SpanLinks {
  private readonly held: number[][] = Array.from({ length: BUCKETS }, () => []);
  private readonly spilled: Set<number> = new Set();
  private folder: string | undefined;

  add(trace: string, link: SpanLink): void {
    const bucket = Math.floor(spanHashOf(trace) / 2 ** 32) % BUCKETS;
    const held = at(this.held, bucket);
    for (const field of FIELDS) held.push(link[field]);
    if (held.length < HELD_LINKS * FIELDS.length) return;
    this.folder ??= mkdtempSync(join(tmpdir(), "graph-retriever-spans-"));
    appendFileSync(join(this.folder, String(bucket)), new Uint8Array(Float64Array.from(held).buffer));
    this.spilled.add(bucket);
    held.length = 0;
  }

  /** Each has whole traces, by span. */
  *buckets(): Generator<Map<number, SpanLink>> {
    for (const [bucket, held] of this.held.entries()) {
      const bytes = this.folder && this.spilled.has(bucket) ? readFileSync(join(this.folder, String(bucket))) : [];
      const links = new Map<number, SpanLink>();
      for (const numbers of [new Float64Array(new Uint8Array(bytes).buffer), held])
        for (let start = 0; start < numbers.length; start += FIELDS.length) {
          const link = {} as SpanLink;
          for (let i = 0; i < FIELDS.length; i++) link[at(FIELDS, i)] = at(numbers, start + i);
          links.set(link.id, link);
        }
      yield links;
    }
  }

  close(): void {
    if (this.folder) rmSync(this.folder, { recursive: true, force: true });
  }
}
