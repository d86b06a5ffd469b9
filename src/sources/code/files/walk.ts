// The files of a folder that git cannot be asked about. Its ignore rules are read here instead.
import { type Dirent, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import ignore, { type Ignore } from "ignore";
import { workTreeOf } from "../../../base/work-tree.js";
import { decodeText } from "../../substrate/decode.js";
import { pathFrom } from "../../substrate/folder.js";
import type { Found } from "./screen.js";

interface Rules {
  folder: string;
  patterns: Ignore;
}

export function walkFolder(root: string, isClosed: (folder: string) => boolean): Found {
  const { paths, skips }: Found = { paths: new Set(), skips: [] };
  const visit = (folder: string, inherited: Rules[]): void => {
    const rules = [...rulesIn(folder), ...inherited];
    const entries = entriesOf(folder);
    if (!entries) skips.push({ path: `${pathFrom(root, folder)}/`, reason: "unreadable" });
    for (const entry of entries ?? []) {
      const full = join(folder, entry.name);
      const path = pathFrom(root, full);
      const isFolder = entry.isDirectory();
      if (entry.name === ".git") continue;
      if (isIgnored(full, isFolder, rules)) skips.push({ path: isFolder ? `${path}/` : path, reason: "ignored" });
      else if (isFolder && !isClosed(path)) visit(full, rules);
      else paths.add(isFolder ? `${path}/` : path);
    }
  };
  visit(root, rulesAbove(root));
  return { paths, skips };
}

function entriesOf(folder: string): Dirent[] | undefined {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return undefined;
  }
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

/**
 * The rules of the work tree that the root is part of. A root that they ignore was asked for by name, so none apply.
 */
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
