// Where a program starts, where requests come in, and what a library offers.
import { compareText, groupBy, uniqueBy } from "../../../base/collections.js";
import { kindOfPath } from "../../../base/path-kinds.js";
import { plural } from "../../../base/wording.js";
import type { Graph, GraphNode } from "../../../index/graph/model.js";
import { fileNameOf } from "../../../index/graph/names.js";
import { memberNameOf, sourceLinesOf } from "../../../index/graph/source-lines.js";
import { filesDeployedAs } from "../../pasted/deployed-path.js";
import { hitOf } from "../../tools/hits.js";
import type { Hit } from "../../tools/results.js";
import type { FileGraph } from "./file-graph.js";

const MOST_STARTS = 6;
const LEAST_REACH = 0.15;
const MOST_ROUTERS = 3;
/** The files that runtimes and frameworks start from, by convention. */
const STARTED = new RegExp(
  String.raw`^(?:(?:main|__main__|manage|wsgi|asgi)\.\w+|Program\.cs|config\.ru|artisan|index\.php|` +
    String.raw`[A-Z]\w*Application\.(?:java|kt))$`,
);
const STARTED_IF_UNUSED = /^(?:app|server|cli|index|_app)\.(?:py|rb|[cm]?[jt]sx?)$/;
const TOOLING = /(?:^|\/)(?:dev|scripts?|tools?|hack)\//;
const PUBLIC = /^(?:index\.[cm]?[jt]s|__init__\.py|lib\.rs)$/;

interface Entry {
  node: GraphNode;
  why: string;
  /** Only its name says so, and that nothing imports it. */
  isGuess?: boolean;
}

export function entryPointsOf(graph: Graph, files: FileGraph, folder: string): Hit[] {
  const starts = uniqueBy(programStarts(graph, files, folder), ({ node }) => node.location?.path)
    .map((entry) => ({ ...entry, reach: reachOf(files, entry.node.location?.path ?? "") }))
    .sort(
      (a, b) =>
        Number(a.isGuess ?? 0) - Number(b.isGuess ?? 0) || b.reach - a.reach || compareText(a.node.id, b.node.id),
    );
  // A `main` that leads to almost none of the code, beside one that does, is a script or a fixture.
  const least = LEAST_REACH * Math.max(0, ...starts.map(({ reach }) => reach));
  const programs = starts.filter(({ node, reach }) => node.kind === "file" || reach >= least);
  const routers = routersOf(graph, files);
  const root = packageRootOf(files);
  const isLibrary = root && !routers.length && !starts.some(({ node }) => node.location?.path === root);
  const entries = [
    ...(isLibrary ? fileEntry(graph, root, "what the package offers") : []),
    ...programs.slice(0, MOST_STARTS),
    ...routers,
  ];
  return entries.map(({ node, why }) => ({ ...hitOf(graph, node, 1), why }));
}

function fileEntry(graph: Graph, path: string, why: string, isGuess?: boolean): Entry[] {
  const node = graph.fileAt(path);
  return node ? [{ node, why, isGuess }] : [];
}

/** By a manifest, then by a function called `main`, then by a file's name. */
function programStarts(graph: Graph, files: FileGraph, folder: string): Entry[] {
  const isOwn = (path: string = ""): boolean =>
    path.startsWith(folder) && kindOfPath(path) === "product" && !TOOLING.test(path.slice(folder.length));
  const isUnused = (path: string): boolean => files.hasNode(path) && !files.inDegree(path) && files.outDegree(path) > 1;
  const paths = graph.paths().filter(isOwn);
  return [
    ...paths.filter((path) => fileNameOf(path) === "package.json").flatMap((path) => declaredIn(graph, path)),
    ...graph.named("main").flatMap(({ node }) => {
      const isMain = /^(?:function|method)$/.test(node.kind ?? "") && /^main$/i.test(memberNameOf(node));
      return isMain && isOwn(node.location?.path) ? { node, why: "a main function" } : [];
    }),
    ...paths.flatMap((path) => {
      const name = fileNameOf(path);
      const isStarted = STARTED.test(name) && (files.hasNode(path) || !/^main\./.test(name));
      if (isStarted) return fileEntry(graph, path, "a program starts here");
      return STARTED_IF_UNUSED.test(name) && isUnused(path) ? fileEntry(graph, path, "nothing imports it", true) : [];
    }),
  ];
}

/** The highest file that gathers a package's exports. */
function packageRootOf(files: FileGraph): string | undefined {
  const depthOf = (path: string): number => path.split("/").length;
  const roots = files.filterNodes((path) => PUBLIC.test(fileNameOf(path)) && files.outDegree(path) > 1);
  return roots.sort((a, b) => depthOf(a) - depthOf(b))[0];
}

/** What a package.json gives as its `bin` or `main`, followed back from what is built to its source. */
function declaredIn(graph: Graph, manifest: string): Entry[] {
  const lines = graph.inFile(manifest).flatMap((node) => sourceLinesOf(graph, node));
  const text = lines.map(({ text }) => text).join("\n");
  const folder = manifest.slice(0, -"package.json".length);
  return [...text.matchAll(/"(bin|main)"\s*:\s*("[^"]*"|\{[^{}]*\})/g)].flatMap(([, field, value = ""]) =>
    [...value.matchAll(/"([^"]+\.[cm]?[jt]s)"/g)].flatMap(([, built]) => {
      const source = filesDeployedAs(graph, folder + built).find(
        ({ path, isWhole }) => isWhole && path.startsWith(folder),
      );
      const node = source && graph.fileAt(source.path);
      return node ? { node, why: `the ${field === "bin" ? "command" : "main file"} of ${manifest}` } : [];
    }),
  );
}

/** How many files it leads to. The product's own program reaches more than a script beside it. */
function reachOf(files: FileGraph, path: string): number {
  const reached = new Set(files.hasNode(path) ? [path] : []);
  for (const one of reached) files.forEachOutNeighbor(one, (other) => void reached.add(other));
  return reached.size;
}

/** The files that serve the most routes. */
function routersOf(graph: Graph, files: FileGraph): Entry[] {
  const routes = groupBy(graph.withProp("route"), ({ location }) => location?.path);
  return files
    .mapNodes((path, { node }) => ({ node, count: routes.get(path)?.length ?? 0 }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count || compareText(a.node.id, b.node.id))
    .slice(0, MOST_ROUTERS)
    .map(({ node, count }) => ({ node, why: `serves ${plural(count, "route")}` }));
}
