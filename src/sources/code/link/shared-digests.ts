// Tells which files the passes over the whole program have treated differently since the last link.
import { extendHash, type Hash, hashOf } from "../../../base/store/table.js";
import type { FileFacts } from "../facts/file.js";
import type { Served } from "./requests.js";
import { type NodeRow, pathOfRow, type Rows } from "./rows.js";

/** By path: a digest of what the file gets from the passes that always go over the whole program. */
export type SharedDigests = Map<string, Hash>;

/** Of the rows as they are before any file's own code is linked. */
export function sharedDigests(rows: Rows, files: FileFacts[], served: Served[]): SharedDigests {
  const digests: SharedDigests = new Map();
  // A sum is the same in any order.
  const add = (path: string, hash: Hash): void =>
    void digests.set(path, ((digests.get(path) ?? 0) + (hash % 2 ** 52)) % 2 ** 52);
  const ids = new Map<NodeRow, Hash>();
  /** Also adds each row to its file's digest, the first time that it is met. */
  const idOf = (row: NodeRow): Hash => {
    const known = ids.get(row);
    if (known !== undefined) return known;
    if (row.kind !== "file") add(pathOfRow(row), hashOf(JSON.stringify(row)));
    const hash = hashOf(row.id);
    ids.set(row, hash);
    return hash;
  };
  for (const { source, target, type, metadata } of rows.allEdges()) {
    const hash = extendHash(extendHash(hashOf(type + JSON.stringify(metadata)), idOf(source)), idOf(target));
    add(pathOfRow(source), hash);
    // A handler lists its routes.
    if (type === "EXPOSES") add(pathOfRow(target), hash);
  }
  const endpoints = hashOf(JSON.stringify(served.map((one) => ({ ...one, rows: one.rows.map(({ id }) => id) }))));
  for (const { path, code } of files) if (code?.requests) add(path, endpoints);
  return digests;
}
