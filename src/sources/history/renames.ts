import { unique } from "../../base/collections.js";
import type { LoggedCommit } from "./log.js";

/** For each commit, newest first, the paths that the files it changed have today. Deleted files have none. */
export function presentPaths(commits: readonly LoggedCommit[], present: ReadonlySet<string>): string[][] {
  const later = new Map<string, string>();
  const followed = commits.map(({ changes }) => {
    const paths = changes.map(([, path]) => later.get(path) ?? path);
    for (const [i, [, , earlier]] of changes.entries()) if (earlier) later.set(earlier, paths[i] as string);
    return paths;
  });
  // A branch can change a file under its old name after another has renamed it.
  const today = (path: string): string => (present.has(path) ? path : (later.get(path) ?? path));
  return followed.map((paths) => unique(paths.map(today)).filter((path) => present.has(path)));
}
