import { execFileSync } from "node:child_process";

export const git = (folder, ...words) =>
  execFileSync("git", ["-C", folder, "-c", "core.quotePath=false", ...words], { encoding: "utf8", maxBuffer: 2 ** 30 });

/** The commits of a range, the newest first, each with its message and the paths that it modified. */
export function commitsIn(folder, range, most) {
  const format = "--format=%x01%H%x02%B%x02";
  const log = git(folder, "log", "--no-merges", "--no-renames", "--name-only", `-${most}`, format, range);
  return log
    .split("\x01")
    .slice(1)
    .map((record) => {
      const [sha, message, paths] = record.split("\x02");
      // Trailers name people, and say nothing of the change.
      const said = message.replace(/^[\w-]+-by:.*$/gim, "").trim();
      return { sha, message: said, paths: paths.split("\n").filter(Boolean) };
    });
}
