// Where a specifier leads, as the TypeScript compiler and bundlers see it.
import { append } from "../../../base/collections.js";
import type { FileFacts } from "../facts/file.js";
import { folderOf, foldersAbove, isUnder, joinPath } from "../files/paths.js";
import { isProjectConfiguration } from "../formats/compiler-paths.js";
import type { ModuleSystem } from "../parse/language.js";

const EXTENSIONS = [".ts", ".tsx", ".d.ts", ".js", ".jsx", ".mjs", ".cjs", ".json", ".vue", ".mts", ".cts"];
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
  outDir?: string;
  rootDir?: string;
  paths?: { folder: string; aliases: Aliases };
}

export function ecmascriptModules(_: FileFacts[], all: FileFacts[]): ModuleSystem {
  const files = new Map(all.map((file) => [file.path, file]));
  const configurations = new Map<string, Resolution[]>();
  const packages = new Map<string, FileFacts>();
  for (const file of all) if (file.manifest?.ecosystem === "npm") packages.set(folderOf(file.path), file);
  const named = new Map([...packages.values()].map((file) => [file.manifest?.name, file]));
  const extended = (specifier: string, folder: string): FileFacts | undefined => {
    const [name, rest] = splitPackage(specifier);
    const owner = named.get(name);
    const targets = owner ? [...expand(owner.manifest?.entries, `.${rest}`), rest || "tsconfig.json"] : [specifier];
    return targets
      .map((target) => joinPath(owner ? folderOf(owner.path) : folder, target))
      .flatMap((path) => files.get(path) ?? files.get(`${path}.json`) ?? [])
      .find(({ compilerPaths }) => compilerPaths);
  };
  for (const file of all) {
    if (file.compilerPaths && isProjectConfiguration(file.path))
      append(configurations, folderOf(file.path), inherit(file, extended, []));
  }
  const nearest = <T>(byFolder: Map<string, T>, path: string): T | undefined =>
    byFolder.get(foldersAbove(path).find((folder) => byFolder.has(folder)) ?? "");

  function* candidates(specifier: string, from: string): Generator<string> {
    if (/^\.\.?(\/|$)/.test(specifier))
      return yield joinPath(folderOf(from), specifier, /(^|\/)\.*$/.test(specifier) ? "index" : "");
    for (const { baseUrl, paths } of nearest(configurations, from) ?? []) {
      for (const target of expand(paths?.aliases, specifier))
        yield target.startsWith("/") ? joinPath(target) : joinPath(baseUrl ?? paths?.folder ?? "", target);
      if (baseUrl !== undefined) yield joinPath(baseUrl, specifier);
    }
    const [name, rest] = splitPackage(specifier);
    // Nuxt and SvelteKit generate the configuration that has these.
    const project = folderOf(nearest(packages, from)?.path ?? "");
    if (/^[@~]{1,2}$/.test(name)) for (const root of ["", "src", "app"]) yield joinPath(project, root, rest);
    if (name === "$lib") yield joinPath(project, "src/lib", rest);
    const isPrivate = specifier.startsWith("#");
    const owner = isPrivate ? nearest(packages, from) : named.get(name);
    if (!owner) return;
    for (const target of [...expand(owner.manifest?.entries, isPrivate ? specifier : `.${rest}`), rest, `src${rest}`]) {
      yield joinPath(folderOf(owner.path), target);
      yield* sourcesOf(target, folderOf(owner.path), configurations.get(folderOf(owner.path)) ?? []);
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

function splitPackage(specifier: string): [name: string, rest: string] {
  const [, name = "", rest = ""] = /^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(specifier) ?? [];
  return [name, rest];
}

/** What is built is not in the repository, but its source is: where the compiler is told, or where it usually is. */
function* sourcesOf(target: string, folder: string, configurations: Resolution[]): Generator<string> {
  const stem = joinPath(target).replace(/(\.(d|esm?|cjs|umd))*\.[cm]?[jt]s$/, "");
  const built = joinPath(folder, stem);
  for (const { outDir, rootDir } of configurations) {
    if (outDir && rootDir !== undefined && isUnder(built, outDir)) yield joinPath(rootDir, built.slice(outDir.length));
  }
  const inside = /^(?:dist|build|lib|out|esm?|cjs|types)\/(.*)/.exec(stem)?.[1];
  if (!inside) return;
  for (const path of [inside, inside.replace(/^(esm?|cjs|mjs|types|commonjs|lib)\//, "")])
    for (const root of ["src", "source", ""]) yield joinPath(folder, root, path);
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
function inherit(
  { path, compilerPaths }: FileFacts,
  extended: (specifier: string, folder: string) => FileFacts | undefined,
  children: string[],
): Resolution {
  const resolution: Resolution = {};
  if (!compilerPaths || children.includes(path)) return resolution;
  const folder = folderOf(path);
  for (const name of compilerPaths.extends) {
    const base = extended(name, folder);
    if (base) Object.assign(resolution, inherit(base, extended, [...children, path]));
  }
  // The variable stands for the folder of the configuration that is used. The slash marks a path from the root.
  const filled = (target: string): string => target.replace(/^\$\{configDir\}/, `/${folderOf(children[0] ?? path)}`);
  for (const option of ["baseUrl", "outDir", "rootDir"] as const) {
    const written = compilerPaths[option] && filled(compilerPaths[option]);
    if (written !== undefined) resolution[option] = joinPath(written.startsWith("/") ? "" : folder, written);
  }
  const aliases = Object.entries(compilerPaths.paths ?? {}).map(([pattern, targets]) => [pattern, targets.map(filled)]);
  if (compilerPaths.paths) resolution.paths = { folder, aliases: Object.fromEntries(aliases) };
  return resolution;
}
