// The globs of `retriever.yaml`: which are allowed, and the files that one matches.
import { posix } from "node:path";
import type { Folder } from "./folder.js";
import { MAX_GLOB_LENGTH, MAX_GLOB_WILDCARDS } from "./limits.js";
import { picomatch } from "./picomatch.js";

/** Relative to the workspace, with where the settings give it. */
export interface Glob {
  glob: string;
  file: string;
  line: number;
}

const WILDCARD = /[*?[{]/;

/** Why a glob cannot be used, if it cannot. */
export function globFault(glob: string): string | undefined {
  if (glob.length > MAX_GLOB_LENGTH) return `a glob has at most ${MAX_GLOB_LENGTH} characters`;
  if (/^(?:[/~]|[a-z]:)/i.test(glob) || glob.split("/").includes("..")) {
    return "a glob is relative to the workspace, and cannot leave it";
  }
  if (glob.startsWith("!")) return "a glob names what to read, and cannot start with !";
  const wildcards = glob.match(/\*+/g)?.length ?? 0;
  return wildcards > MAX_GLOB_WILDCARDS ? `a glob has at most ${MAX_GLOB_WILDCARDS} wildcards` : undefined;
}

/** The glob only filters what folders list, so no pattern can name a path outside them. */
export function filesMatching(
  root: Folder,
  glob: string,
  wanted: (name: string) => boolean,
): { folder: Folder; name: string }[] {
  const segments = posix
    .normalize(glob.normalize("NFC"))
    .split("/")
    .filter((segment) => segment !== "" && segment !== ".");
  const firstWildcard = segments.findIndex((segment) => WILDCARD.test(segment));
  // With no wildcard, the glob names a folder to read whole, or else a file.
  const fixed = firstWildcard !== -1 ? firstWildcard : segments.length - (root.folder(segments) ? 0 : 1);
  const base = root.folder(segments.slice(0, fixed));
  if (!base) return [];
  const pattern = segments.slice(fixed).join("/") || "**";
  const isMatch = matcherOf(pattern);
  const walk = (folder: Folder, depth: number): { folder: Folder; name: string }[] => {
    const prefix = folder.prefix.slice(base.prefix.length);
    const files = folder.files((name) => wanted(name) && isMatch((prefix + name).normalize("NFC")));
    const below = depth > 1 ? folder.folders().filter((name) => !/^\.|^node_modules$/.test(name)) : [];
    return files
      .map((name) => ({ folder, name }))
      .concat(below.flatMap((name) => folder.folder([name]) ?? []).flatMap((child) => walk(child, depth - 1)));
  };
  return walk(base, pattern.includes("**") ? Number.POSITIVE_INFINITY : pattern.split("/").length);
}

/** A folder or a file that is named whole needs no library to be loaded. */
function matcherOf(pattern: string): (path: string) => boolean {
  if (pattern === "**") return (path) => !posix.basename(path).startsWith(".");
  if (!WILDCARD.test(pattern)) return (path) => path.toLowerCase() === pattern.toLowerCase();
  // Picomatch would pass these to its regular expression as they are.
  return picomatch()(pattern.replace(/[()|+]/g, "\\$&"), { noextglob: true, nocase: true });
}
