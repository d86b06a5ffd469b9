// The files of a repository. Ignore rules are read here, not asked of git, so that any folder gives the same list
// on every machine, with or without git.
import { type Dirent, existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import ignore, { type Ignore } from "ignore";
import { compareText } from "../../../base/collections.js";
import { decodeText } from "../../substrate/decode.js";
import { isInside } from "../../substrate/folder.js";
import type { Skip, SkipReason } from "./screen.js";

const VERSION_CONTROL = /^\.(git|hg|svn|jj)$/;
const VENDORED = /^(node_modules|bower_components|site-packages|__pycache__|\.yarn|\.tox)$/;
const SUBSTRATE_SIGNS = ["nodes.jsonl", "manifest.yaml", "understanding"];

interface Rules {
  folder: string;
  patterns: Ignore;
}

/** `root` is a real path. Nothing under `ontology`, the workspace's `lineage/`, is listed or counted, nor what `wanted` refuses. */
export function listFiles(
  root: string,
  ontology: string,
  wanted: (path: string) => boolean = () => true,
): { paths: string[]; skips: Skip[] } {
  const paths: string[] = [];
  const skips: Skip[] = [];
  const visit = (folder: string, inherited: Rules[]): void => {
    const rules = [...rulesIn(folder), ...inherited];
    const entries = entriesOf(folder);
    if (!entries) skips.push({ path: `${pathFrom(root, folder)}/`, reason: "unreadable" });
    for (const entry of entries ?? []) {
      const full = join(folder, entry.name);
      if (VERSION_CONTROL.test(entry.name) || full === ontology || (entry.name === "lineage" && holdsSubstrates(full)))
        continue;
      const path = pathFrom(root, full);
      if (!wanted(path)) continue;
      const reason = isIgnored(full, entry.isDirectory(), rules) ? "ignored" : skipByKind(entry, full, root);
      if (reason) skips.push({ path: entry.isDirectory() ? `${path}/` : path, reason });
      else if (entry.isDirectory()) visit(full, rules);
      else paths.push(path);
    }
  };
  visit(root, rulesAbove(root));
  return { paths: paths.sort(compareText), skips };
}

/** With forward slashes. */
export function pathFrom(folder: string, path: string): string {
  // `relative` is slow, and is asked once for each file and each .gitignore above it.
  const way = path.startsWith(folder + sep) ? path.slice(folder.length + 1) : relative(folder, path);
  return way.replaceAll(sep, "/");
}

/** The nearest folder, this one or above, that is the top of a git work tree. */
export function workTreeOf(folder: string): string | undefined {
  if (existsSync(join(folder, ".git"))) return folder;
  return dirname(folder) === folder ? undefined : workTreeOf(dirname(folder));
}

function entriesOf(folder: string): Dirent[] | undefined {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return undefined;
  }
}

export function holdsSubstrates(folder: string): boolean {
  return (
    entriesOf(folder)?.some(({ name }) => SUBSTRATE_SIGNS.some((sign) => existsSync(join(folder, name, sign)))) ?? false
  );
}

function skipByKind(entry: Dirent, full: string, root: string): SkipReason | undefined {
  if (entry.isSymbolicLink()) return existsSync(full) && isInside(root, realpathSync(full)) ? "link" : "link-outside";
  if (!entry.isDirectory()) return entry.isFile() ? undefined : "unreadable";
  const signs = entry.name === "vendor" ? ["modules.txt", "autoload.php", "bundle"] : ["pyvenv.cfg"];
  return VENDORED.test(entry.name) || signs.some((sign) => existsSync(join(full, sign))) ? "vendored" : undefined;
}

function rulesIn(folder: string): Rules[] {
  return [".gitignore", ".git/info/exclude"].flatMap((name) => {
    try {
      return {
        folder,
        patterns: ignore({ ignorecase: false, allowRelativePaths: true }).add(
          decodeText(readFileSync(join(folder, name))),
        ),
      };
    } catch {
      return [];
    }
  });
}

/** The rules of the work tree that the root is part of. A root that they ignore was asked for by name, so none apply. */
function rulesAbove(root: string): Rules[] {
  const top = workTreeOf(root);
  const rules: Rules[] = [];
  for (let folder = root; top && folder !== top; folder = dirname(folder)) rules.push(...rulesIn(dirname(folder)));
  return isIgnored(root, true, rules) ? [] : rules;
}

/** The nearest file with a rule for the path decides. */
function isIgnored(full: string, isFolder: boolean, rules: Rules[]): boolean {
  for (const { folder, patterns } of rules) {
    const { ignored, unignored } = patterns.test(pathFrom(folder, full) + (isFolder ? "/" : ""));
    if (ignored || unignored) return ignored;
  }
  return false;
}
