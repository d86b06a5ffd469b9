// From a path on the machine that ran the code to the repository's files that it may be.
import { groupBy, perObject } from "../../base/collections.js";
import type { Graph } from "../../index/graph/model.js";
import { fileNameOf } from "../../index/graph/names.js";

/** Where runtimes and package managers keep other people's code. The package's own folder comes next. */
const INSTALLED = new RegExp(
  String.raw`^.*(?:^|\/)(?:(?:site|dist)-packages|node_modules|gems|vendor(?:\/[\w-]+(?=\/[\w-]+\/src\/))?|` +
    String.raw`pkg\/mod(?:\/[^/@]+(?=\/.*@))+|registry\/src\/[^/]+|rustc\/\w+|lib\/(?:python|ruby\/)[\d.]+|` +
    String.raw`Python\d+\/Lib|go\/src(?=\/[a-z]+\/)|node:\w+)\/`,
);
const VERSION = /[@-]v?\d[^/]*/;
const SCRIPT = /\.[cm]?[jt]sx?$/;
/** A script is run from where it was built to, and written somewhere else. */
const LAYOUT = /^(?:src|dist|build|out|lib|esm|cjs)$/;

const nameOf = (path: string): string => fileNameOf(path).replace(SCRIPT, ".js");
const pathsByName = perObject((graph: Graph) => groupBy(graph.paths(), nameOf));

export interface PathMatch {
  path: string;
  /** How many of the last segments the two paths share. */
  shared: number;
  /** One path is the end of the other. */
  isWhole: boolean;
  /** What ran was built from this file, so its line numbers are not this file's. */
  isCompiled: boolean;
}

/** The best first. */
export function filesDeployedAs(graph: Graph, deployed: string): PathMatch[] {
  const inPackage = INSTALLED.test(deployed) ? deployed.replace(INSTALLED, "").replace(VERSION, "") : undefined;
  const printed = segmentsOf(inPackage ?? deployed);
  const matches = (pathsByName(graph).get(nameOf(deployed)) ?? []).flatMap((path): PathMatch[] => {
    const own = segmentsOf(path);
    // This repository may be installed as a package, but then the package has its name.
    const known = inPackage && own.length < printed.length ? [graph.repo, ...own] : own;
    let shared = 1;
    while (shared < Math.min(known.length, printed.length) && known.at(-1 - shared) === printed.at(-1 - shared))
      shared++;
    if (inPackage && (shared < printed.length || (shared === 1 && own.length > 1))) return [];
    const isWhole = shared === Math.min(known.length, printed.length);
    const isCompiled = fileNameOf(path) !== fileNameOf(deployed);
    return [{ path, shared, isWhole, isCompiled }];
  });
  const fit = ({ path, shared, isWhole }: PathMatch): number =>
    4 * shared + 2 * Number(isWhole) + Number(deployed.endsWith(path));
  return matches.sort((a, b) => fit(b) - fit(a));
}

function segmentsOf(path: string): string[] {
  const segments = path.split("/").filter((segment) => !/^\.{0,2}$/.test(segment));
  return SCRIPT.test(path) ? segments.filter((segment) => !LAYOUT.test(segment)) : segments;
}
