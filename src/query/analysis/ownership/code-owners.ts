import picomatch from "picomatch";
import { decodeText } from "../../../sources/substrate/decode.js";
import { readSource } from "../../../sources/substrate/source-paths.js";

/** The first that exists is the one that counts. */
const PLACES = [".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS"];
const SECTION = /^\^?\[([^\]]+)\](?:\[\d+\])?(?:\s+(.*))?$/;
const RULE = /^((?:\\.|\S)+)(.*)$/;

export interface CodeOwners {
  path: string;
  /** Empty when the entry says that nobody owns it. */
  owners: string[];
  pattern: string;
  /** From the source root. */
  cite: string;
}

/** For each path, the last entry that matches it; where the file has sections, the last of each. */
export function codeOwnersOf(sourceRoot: string, paths: readonly string[]): CodeOwners[] {
  for (const file of PLACES) {
    const bytes = readSource(sourceRoot, file);
    if (!bytes) continue;
    const lines = decodeText(bytes).split("\n");
    return paths.flatMap((path) => entriesFor(path, file, lines));
  }
  return [];
}

function entriesFor(path: string, file: string, lines: string[]): CodeOwners[] {
  const ownersIn = (text: string = ""): string[] => text.split(/[\s,]+/).filter((word) => word.includes("@"));
  const bySection = new Map<string, CodeOwners>();
  let section = { name: "", owners: ownersIn() };
  lines.forEach((written, index) => {
    const line = written.replace(/(^|\s)#.*/, "").trim();
    const [, name, defaults] = SECTION.exec(line) ?? [];
    const [, pattern, rest] = RULE.exec(line) ?? [];
    if (name) section = { name: name.toLowerCase(), owners: ownersIn(defaults) };
    else if (pattern && matches(pattern, path)) {
      const owners = ownersIn(rest).length ? ownersIn(rest) : section.owners;
      bySection.set(section.name, { path, owners, pattern, cite: `${file}:${index + 1}` });
    }
  });
  return [...bySection.values()];
}

/** As in .gitignore, but `folder/*` stops at the folder's own files, and brackets and `!` are plain text. */
function matches(pattern: string, path: string): boolean {
  const bare = pattern.replace(/\\(.)/g, "$1").replace(/\/$/, "");
  if (!bare) return true;
  const glob = (bare.includes("/") ? bare.replace(/^\//, "") : `**/${bare}`).replace(/[[\]{}()!+@|]/g, "\\$&");
  const globs = [...(pattern.endsWith("/") ? [] : [glob]), ...(pattern.endsWith("/*") ? [] : [`${glob}/**/*`])];
  return picomatch.isMatch(path, globs, { dot: true });
}
