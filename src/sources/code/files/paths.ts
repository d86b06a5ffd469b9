// Paths here are relative to the source root, with forward slashes. The root itself is "".
import { posix } from "node:path";
import { groupBy } from "../../../base/collections.js";

export { isTestPath } from "../../../base/path-kinds.js";

/** Finds the files whose paths end in a given one, as an include path or a load path would. */
export function bySuffix(paths: string[]): (suffix: string) => string[] {
  const byName = groupBy(paths, baseNameOf);
  return (suffix) => byName.get(baseNameOf(suffix))?.filter((path) => `/${path}`.endsWith(`/${suffix}`)) ?? [];
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function baseNameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** The file's name up to its first dot. */
export function baseStemOf(path: string): string {
  return baseNameOf(path).replace(/(?<=.)\..*/, "");
}

/** The folders that hold a path, nearest first, down to the root. */
export function foldersAbove(path: string): string[] {
  return path === "" ? [] : [folderOf(path), ...foldersAbove(folderOf(path))];
}

export function joinPath(...parts: string[]): string {
  const joined = parts.filter(Boolean).join("/");
  // Linking joins paths by the hundred thousand, and few need normalising.
  if (!/(^|\/)\.{0,2}(\/|$)/.test(joined)) return joined;
  return posix.join(".", ...parts).replace(/^\.(\/|$)|\/$/, "");
}

export function isUnder(path: string, folder: string): boolean {
  return folder === "" || path === folder || path.startsWith(`${folder}/`);
}

/** Of several things in several files, those whose folders have most in common with a path's. */
export function nearestTo<T>(path: string, items: T[], pathOf: (item: T) => string): T[] {
  if (items.length < 2) return items;
  const folder = foldersAbove(path).find((above) => items.some((item) => isUnder(pathOf(item), above)));
  return items.filter((item) => isUnder(pathOf(item), folder ?? ""));
}
