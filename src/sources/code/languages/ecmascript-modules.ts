// Where a specifier leads, as the TypeScript compiler and bundlers see it.
import { append } from "../../../base/collections.js";
import type { FileFacts } from "../facts.js";
import { folderOf, foldersAbove, joinPath } from "../files/paths.js";
import type { ModuleSystem } from "../parse/language.js";

const EXTENSIONS = [".ts", ".tsx", ".d.ts", ".js", ".jsx", ".mjs", ".cjs", ".json", ".vue"];
const COMPILED_FROM: Record<string, string[]> = {
  ".js": [".ts", ".tsx", ".d.ts", ".js", ".jsx"],
  ".jsx": [".tsx", ".jsx"],
  ".mjs": [".mts", ".d.mts", ".mjs"],
  ".cjs": [".cts", ".d.cts", ".cjs"],
};

/** Patterns with at most one `*`, and the paths from the root that they stand for. */
type Aliases = Record<string, string[]>;

interface Resolution {
  baseUrl?: string;
  paths?: { folder: string; aliases: Aliases };
}

export function modules(_: FileFacts[], all: FileFacts[]): ModuleSystem {
  const files = new Map(all.map((file) => [file.path, file]));
  const configurations = new Map<string, Resolution[]>();
  const packages = new Map<string, FileFacts>();
  for (const file of all) {
    if (file.compilerPaths) append(configurations, folderOf(file.path), inherit(file, files, []));
    if (file.manifest?.ecosystem === "npm") packages.set(folderOf(file.path), file);
  }
  const named = new Map([...packages.values()].map((file) => [file.manifest?.name, file]));
  const nearest = <T>(byFolder: Map<string, T>, path: string): T | undefined =>
    byFolder.get(foldersAbove(path).find((folder) => byFolder.has(folder)) ?? "");

  function* candidates(specifier: string, from: string): Generator<string> {
    if (/^\.\.?(\/|$)/.test(specifier))
      return yield joinPath(folderOf(from), specifier, /(^|\/)\.*$/.test(specifier) ? "index" : "");
    for (const { baseUrl, paths } of nearest(configurations, from) ?? []) {
      for (const target of expand(paths?.aliases, specifier)) yield joinPath(baseUrl ?? paths?.folder ?? "", target);
      if (baseUrl !== undefined) yield joinPath(baseUrl, specifier);
    }
    const [, name = "", rest = ""] = /^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(specifier) ?? [];
    const isPrivate = specifier.startsWith("#");
    const owner = isPrivate ? nearest(packages, from) : named.get(name);
    if (!owner) return;
    for (const target of [...expand(owner.manifest?.entries, isPrivate ? specifier : `.${rest}`), rest, `src${rest}`]) {
      yield joinPath(folderOf(owner.path), target);
      // What is built is not in the repository, but its source is.
      yield joinPath(folderOf(owner.path), target.replace(/^(\.\/)?(dist|build|lib|out)\//, "src/"));
    }
  }

  const found = new Map<string, string | undefined>();
  function search(specifier: string, from: string): string | undefined {
    for (const base of candidates(specifier.replace(/\?.*/, ""), from)) {
      const file = spellings(base).find((path) => files.has(path));
      if (file) return file;
    }
    return undefined;
  }

  return {
    keyOf: ({ path }) => path,
    nameOf({ path }) {
      const owner = nearest(packages, path);
      const name = owner?.manifest?.name;
      const inside = name ? joinPath(name, path.slice(folderOf(owner.path).length)) : path;
      return inside.replace(/(\/index)?(\.d)?\.\w+$/, "");
    },
    find(specifier, { path }) {
      const key = `${folderOf(path)}\n${specifier}`;
      if (!found.has(key)) found.set(key, search(specifier, path));
      return found.get(key);
    },
  };
}

function spellings(base: string): string[] {
  const extension = /\.\w+$/.exec(base)?.[0] ?? "";
  const sources = COMPILED_FROM[extension]?.map((source) => base.slice(0, -extension.length) + source) ?? [base];
  return [...sources, ...[base, joinPath(base, "index")].flatMap((stem) => EXTENSIONS.map((ending) => stem + ending))];
}

/** The targets of the pattern that fits best: an exact one, or else the one with the longest start. */
function expand(aliases: Aliases | undefined, specifier: string): string[] {
  const fits = Object.entries(aliases ?? {}).flatMap(([pattern, targets]) => {
    const [start = "", end] = pattern.split("*");
    if (end === undefined) return pattern === specifier ? { rank: Number.POSITIVE_INFINITY, targets } : [];
    if (!specifier.startsWith(start) || !specifier.endsWith(end)) return [];
    const middle = specifier.slice(start.length, specifier.length - end.length);
    return { rank: start.length, targets: targets.map((target) => target.replace("*", () => middle)) };
  });
  return fits.sort((a, b) => b.rank - a.rank)[0]?.targets ?? [];
}

/** A configuration's own settings, over those of the files that it extends. */
function inherit({ path, compilerPaths }: FileFacts, files: Map<string, FileFacts>, children: string[]): Resolution {
  const resolution: Resolution = {};
  if (!compilerPaths || children.includes(path)) return resolution;
  const folder = folderOf(path);
  for (const name of compilerPaths.extends) {
    const base = files.get(joinPath(folder, name)) ?? files.get(joinPath(folder, `${name}.json`));
    if (base) Object.assign(resolution, inherit(base, files, [...children, path]));
  }
  if (compilerPaths.baseUrl !== undefined) resolution.baseUrl = joinPath(folder, compilerPaths.baseUrl);
  if (compilerPaths.paths) resolution.paths = { folder, aliases: compilerPaths.paths };
  return resolution;
}
