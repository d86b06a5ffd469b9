// What commits did to lines. It is asked of git for a few commits at a time, and never stored.
import { GitError, runGit, streamGit } from "../../base/git.js";

/** Of each file's changed lines, and of each commit's. More is a lock file or generated code. */
const FILE_CHARACTERS = 6000;
const COMMIT_CHARACTERS = 30_000;
const LINE_CHARACTERS = 300;
const TIMEOUT_MS = 10_000;

/** The names of the files and the lines that each commit added or removed. One that git cannot show has none. */
export async function changedText(folder: string, shas: readonly string[]): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  const args = ["diff-tree", "--stdin", "--root", "--always", "-r", "-M", "-U0", "--format=%x01%H"];
  for (let left = shas; left.length; ) {
    let [sha, room] = ["", 0];
    try {
      for await (const line of streamGit(folder, args, { input: `${left.join("\n")}\n`, timeoutMs: TIMEOUT_MS })) {
        if (line.startsWith("\x01")) sha = line.slice(1);
        else if (line.startsWith("diff ")) room = FILE_CHARACTERS;
        else if (room > 0 && /^[-+@]/.test(line) && !line.startsWith("--- ")) {
          const text = texts.get(sha) ?? "";
          // Of a hunk's header, what is kept is the function that git names after it.
          const kept = line.replace(/^@@.*?@@/, " ").slice(1, LINE_CHARACTERS);
          room -= kept.length;
          if (text.length < COMMIT_CHARACTERS) texts.set(sha, `${text}${kept}\n`);
        }
      }
      break;
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      // A partial clone lacks some contents. Where it showed nothing, the rest is no likelier to be there.
      left = sha ? left.slice(left.indexOf(sha) + 1) : [];
    }
  }
  return texts;
}

/**
 * The commits that changed these lines of the file as it is on the disk, the newest first, across renames.
 * Nothing when git cannot follow them.
 */
export async function commitsOfLines(
  folder: string,
  path: string,
  lines: [first: number, last: number],
  limit: number,
): Promise<string[] | undefined> {
  try {
    const edits = await runGit(folder, ["diff-index", "-U0", "HEAD", "--", `:(literal)${path}`]);
    const [first, last] = [lineAtHead(edits, lines[0], "first"), lineAtHead(edits, lines[1], "last")];
    if (last < first) return [];
    const args = ["log", `--max-count=${limit}`, "--no-patch", "--format=%H", `-L${first},${last}:./${path}`, "HEAD"];
    return (await runGit(folder, args, { timeoutMs: TIMEOUT_MS })).match(/^[0-9a-f]{40,64}$/gm) ?? [];
  } catch (error) {
    if (error instanceof GitError) return undefined;
    throw error;
  }
}

/** An edited line stands for the first, or the last, of those that it replaced. */
function lineAtHead(edits: string, line: number, end: "first" | "last"): number {
  let shift = 0;
  for (const hunk of edits.matchAll(/^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/gm)) {
    const [from = 0, removed = 0, to = 0, added = 0] = hunk.slice(1).map((number) => Number(number ?? 1));
    // An empty side is numbered by the line before it.
    const [oldStart, newStart] = [from + Number(!removed), to + Number(!added)];
    if (line < newStart) break;
    if (line < newStart + added) return end === "first" ? oldStart : oldStart + removed - 1;
    shift += removed - added;
  }
  return line + shift;
}
