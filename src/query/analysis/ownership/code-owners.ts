import { existsSync } from "node:fs";
import { join, posix, resolve } from "node:path";
import picomatch from "picomatch";
import { unique } from "../../../base/collections.js";
import { workTreeOf } from "../../../base/work-tree.js";
import { decodeText } from "../../../sources/substrate/decode.js";
import { pathFrom } from "../../../sources/substrate/folder.js";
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

interface Rule {
  section: string;
  pattern: string;
  owners: string[];
  line: number;
}

/** For each path, the last entry that matches it; where the file has sections, the last of each. */
export function codeOwnersOf(sourceRoot: string, paths: readonly string[]): CodeOwners[] {
  const folder = resolve(sourceRoot);
  // A code host looks at the top of the work tree, and the source root may be a folder below it.
  for (const root of unique([workTreeOf(folder) ?? folder, folder])) {
    for (const file of PLACES) {
      const bytes = readSource(root, file);
      if (!bytes) continue;
      const rules = rulesOf(decodeText(bytes));
      const globsOf = isGitLab(root, file, rules) ? gitLabGlobs : gitHubGlobs;
      const compiled = rules.map((rule) => ({ ...rule, matches: picomatch(globsOf(rule.pattern), { dot: true }) }));
      const cited = posix.join(pathFrom(folder, root), file);
      return paths.flatMap((path) => {
        const fromRoot = posix.join(pathFrom(root, folder), path);
        const rules = deciding(compiled.filter(({ matches }) => matches(fromRoot)));
        return rules.map(({ owners, pattern, line }) => ({ path, owners, pattern, cite: `${cited}:${line}` }));
      });
    }
  }
  return [];
}

function rulesOf(text: string): Rule[] {
  const ownersIn = (words: string = ""): string[] => words.split(/[\s,]+/).filter((word) => word.includes("@"));
  let section = { name: "", owners: ownersIn() };
  return text.split("\n").flatMap((written, index) => {
    const line = written.replace(/(^|\s)#.*/, "").trim();
    const [, name, defaults] = SECTION.exec(line) ?? [];
    const [, pattern, rest] = RULE.exec(line) ?? [];
    if (name) section = { name: name.toLowerCase(), owners: ownersIn(defaults) };
    if (name || !pattern) return [];
    const owners = isExclusion(pattern) ? [] : ownersIn(rest).length ? ownersIn(rest) : section.owners;
    return { section: section.name, pattern, owners, line: index + 1 };
  });
}

function isExclusion(pattern: string): boolean {
  return pattern.startsWith("!");
}

/** No later entry of a section takes back an exclusion. */
function deciding(matching: Rule[]): Rule[] {
  const bySection = new Map<string, Rule>();
  for (const rule of matching)
    if (!isExclusion(bySection.get(rule.section)?.pattern ?? "")) bySection.set(rule.section, rule);
  return [...bySection.values()];
}

/** Both hosts read a file at the root or in docs/, so there its syntax or the files beside it must tell. */
function isGitLab(root: string, file: string, rules: Rule[]): boolean {
  if (file.startsWith(".")) return file.startsWith(".gitlab");
  const has = (name: string): boolean => existsSync(join(root, name));
  return (
    rules.some(({ section, pattern }) => section || isExclusion(pattern)) ||
    ((has(".gitlab-ci.yml") || has(".gitlab")) && !has(".github"))
  );
}

/** As in .gitignore, but `folder/*` stops at the folder's own files, and brackets and `!` are plain text. */
function gitHubGlobs(pattern: string): string[] {
  const bare = pattern.replace(/\/$/, "");
  if (!bare) return ["**"];
  const glob = globOf(bare.includes("/") ? bare : `**/${bare}`);
  return [...(pattern.endsWith("/") ? [] : [glob]), ...(pattern.endsWith("/*") ? [] : [`${glob}/**/*`])];
}

/** A path with no slash before it matches at any depth, and only one with a slash after it is a folder. */
function gitLabGlobs(pattern: string): string[] {
  const bare = pattern.replace(/^!/, "");
  return [globOf((bare.startsWith("/") ? bare : `**/${bare}`) + (bare.endsWith("/") ? "**/*" : ""))];
}

function globOf(pattern: string): string {
  return pattern
    .replace(/\\(.)/g, "$1")
    .replace(/^\//, "")
    .replace(/[[\]{}()!+@|]/g, "\\$&");
}
