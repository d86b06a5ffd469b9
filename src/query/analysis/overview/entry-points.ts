// Where a program starts, where requests come in, and what a library offers.
import { compareText, groupBy } from "../../../base/collections.js";
import { kindOfPath } from "../../../base/path-kinds.js";
import { plural } from "../../../base/wording.js";
import type { Graph, GraphNode } from "../../../index/graph/model.js";
import { fileNameOf } from "../../../index/graph/names.js";
import { fileNodeOf, memberNameOf, sourceLinesOf } from "../../../index/graph/source-lines.js";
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
  const isOwn = (path: string = ""): boolean =>
    path.startsWith(folder) && kindOfPath(path) === "product" && !TOOLING.test(path.slice(folder.length));
  const paths = graph.paths().filter(isOwn);
  const asEntry = (path: string, why: string): Entry[] => {
    const node = fileNodeOf(graph, path);
    return node ? [{ node, why }] : [];
  };
  const isUnused = (path: string): boolean => files.hasNode(path) && !files.inDegree(path) && files.outDegree(path) > 1;
  const starts = [
    ...paths.filter((path) => fileNameOf(path) === "package.json").flatMap((path) => declaredIn(graph, path)),
    ...graph.named("main").flatMap(({ node }) => {
      const isMain = /^(?:function|method)$/.test(node.kind ?? "") && /^main$/i.test(memberNameOf(node));
      return isMain && isOwn(node.location?.path) ? { node, why: "a main function" } : [];
    }),
    ...paths.flatMap((path) => {
      const name = fileNameOf(path);
      const isStarted = STARTED.test(name) && (files.hasNode(path) || !/^main\./.test(name));
      if (isStarted) return asEntry(path, "a program starts here");
      const guessed = STARTED_IF_UNUSED.test(name) && isUnused(path) ? asEntry(path, "nothing imports it") : [];
      return guessed.map((entry) => ({ ...entry, isGuess: true }));
    }),
  ];
  const depthOf = (path: string): number => path.split("/").length;
  const [root] = files
    .filterNodes((path) => PUBLIC.test(fileNameOf(path)) && files.outDegree(path) > 1)
    .sort((a, b) => depthOf(a) - depthOf(b));
  const reach = ({ node }: Entry): number => reachOf(files, node.location?.path ?? "");
  const distinct = [...groupBy(starts, ({ node }) => node.location?.path).values()]
    .map(([entry]) => ({ ...(entry as Entry), reach: reach(entry as Entry) }))
    .sort(
      (a, b) =>
        Number(a.isGuess ?? 0) - Number(b.isGuess ?? 0) || b.reach - a.reach || compareText(a.node.id, b.node.id),
    );
  // A `main` that leads to almost none of the code, beside one that does, is a script or a fixture.
  const least = LEAST_REACH * Math.max(0, ...distinct.map(({ reach }) => reach));
  const programs = distinct.filter(({ node, reach }) => node.kind === "file" || reach >= least);
  const routers = routersOf(graph, files);
  const offered = root && !routers.length && !distinct.some(({ node }) => node.location?.path === root);
  const entries = [
    ...(offered ? asEntry(root, "what the package offers") : []),
    ...programs.slice(0, MOST_STARTS),
    ...routers,
  ];
  return entries.map(({ node, why }) => ({ ...hitOf(graph, node, 1), why }));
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
      const node = source && fileNodeOf(graph, source.path);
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
  const counted = files.mapNodes((path, { node }) => ({
    node,
    count: graph.inFile(path).filter(({ props }) => props.route).length,
  }));
  return counted
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count || compareText(a.node.id, b.node.id))
    .slice(0, MOST_ROUTERS)
    .map(({ node, count }) => ({ node, why: `serves ${plural(count, "route")}` }));
}
