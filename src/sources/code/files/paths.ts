// Paths here are relative to the source root, with forward slashes. The root itself is "".
import { posix } from "node:path";

const TEST_FOLDER = /(^|\/)(tests?|__tests__|__mocks__|e2e|testdata|testFixtures|integrationTest|androidTest)\//;
const TEST_NAME = /(^|\/)(test_[^/]*\.py|conftest\.py|tests\.(py|rs))$|_test\.(py|go)$|\.(test|spec|cy)\.[cm]?[jt]sx?$/;

export function isTestPath(path: string): boolean {
  // Under src/main, a folder called "test" is a package of the product.
  return TEST_FOLDER.test(path.replace(/(^|\/)src\/main\/.*/, "$1")) || TEST_NAME.test(path);
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** The file's name up to its first dot. */
export function stemOf(path: string): string {
  return nameOf(path).replace(/(?<=.)\..*/, "");
}

/** The folders that hold a path, nearest first, down to the root. */
export function foldersAbove(path: string): string[] {
  return path === "" ? [] : [folderOf(path), ...foldersAbove(folderOf(path))];
}

export function joinPath(...parts: string[]): string {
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
