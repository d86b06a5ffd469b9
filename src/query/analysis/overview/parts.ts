// The main parts of a repository: communities of its folders, so that each has a name that its people know.
import { UndirectedGraph } from "graphology";
import louvainModule from "graphology-communities-louvain";
import pagerankModule from "graphology-metrics/centrality/pagerank.js";
import { at, compareText, groupBy } from "../../../base/collections.js";
import { someOf } from "../../../base/wording.js";
import type { Graph } from "../../../index/graph/model.js";
import { hitOf } from "../../tools/hits.js";
import type { OverviewPart } from "../../tools/results.js";
import type { FileGraph } from "./file-graph.js";

// Both packages are CommonJS functions, and their types describe them as default exports.
const louvain = louvainModule as unknown as typeof louvainModule.default;
const pagerank = pagerankModule as unknown as typeof pagerankModule.default;

const MOST_PARTS = 12;
const CENTRAL_FILES = 3;
const FOLDERS_IN_A_NAME = 5;
/** A folder with more than this share of the files is taken apart into what it holds, unless it is small. */
const LARGEST_UNIT = { share: 0.12, files: 8 };
/** Tried in turn, until no part has more than `LARGEST_PART` of the files. */
const RESOLUTIONS = [1, 1.5, 2.5, 4];
const SMALLEST_PART = 0.005;
const LARGEST_PART = 0.25;

/** The largest first. */
export function mainPartsOf(graph: Graph, files: FileGraph, folder: string): OverviewPart[] {
  if (!files.order) return [];
  const units = unitsOf(files.nodes(), folder, Math.max(LARGEST_UNIT.files, LARGEST_UNIT.share * files.order));
  const centrality = centralityOf(files);
  const byCentrality = (a: string, b: string): number => centrality(b) - centrality(a) || compareText(a, b);
  const groups = communitiesOf(files, units)
    .sort((a, b) => b.length - a.length || compareText(at(a, 0), at(b, 0)))
    .filter(({ length }, i) => i < MOST_PARTS && length >= SMALLEST_PART * files.order)
    .map((paths) => paths.sort(byCentrality));
  const names = groups.map((paths) => nameOf(paths, units));
  const partOf = new Map(groups.flatMap((paths, i) => paths.map((path) => [path, at(names, i)])));
  return groups.map((paths, i): OverviewPart => {
    const name = at(names, i);
    const used = paths.flatMap((path) => files.mapOutNeighbors(path, (other) => partOf.get(other) ?? name));
    return {
      name,
      files: paths.length,
      central: paths.slice(0, CENTRAL_FILES).map((path) => hitOf(graph, files.getNodeAttribute(path, "node"), 1)),
      depends_on: [...groupBy(used, (part) => part)]
        .flatMap(([part, { length }]) => (part === name ? [] : { part, edges: length }))
        .sort((a, b) => b.edges - a.edges || compareText(a.part, b.part)),
    };
  });
}

/** Each file's unit: the highest folder above it that is small enough, or in a large flat folder the file itself. */
function unitsOf(paths: string[], folder: string, largest: number): Map<string, string> {
  const children = groupBy(paths, (path) => path.slice(0, path.indexOf("/", folder.length) + 1) || folder);
  return new Map(
    [...children].flatMap(([child, inside]): [string, string][] => {
      if (child === folder) {
        const isEachAUnit = inside.length > 3 * largest || children.size === 1;
        return inside.map((path) => [path, isEachAUnit ? path : `${folder || "./"}*`]);
      }
      const isSplit = inside.length > largest || inside.length === paths.length;
      return isSplit ? [...unitsOf(inside, child, largest)] : inside.map((path) => [path, child]);
    }),
  );
}

function communitiesOf(files: FileGraph, units: Map<string, string>): string[][] {
  const joined = new UndirectedGraph<object, { weight: number }>();
  for (const unit of units.values()) joined.mergeNode(unit);
  files.forEachEdge((_edge, _attributes, source, target) => {
    joined.updateEdge(units.get(source), units.get(target), ({ weight = 0 }) => ({ weight: weight + 1 }));
  });
  let groups: string[][] = [];
  for (const resolution of RESOLUTIONS) {
    // With no random walk, the same files give the same parts.
    const communities = louvain(joined, { resolution, randomWalk: false });
    groups = [...groupBy(files.nodes(), (path) => communities[units.get(path) ?? ""]).values()];
    if (groups.every(({ length }) => length <= Math.max(LARGEST_UNIT.files, LARGEST_PART * files.order))) break;
  }
  return groups;
}

/** PageRank both ways: a file of helpers is only used, and a script only uses, but a central file does both. */
function centralityOf(files: FileGraph): (path: string) => number {
  const reversed: FileGraph = files.emptyCopy() as FileGraph;
  files.forEachEdge((_edge, attributes, source, target) => void reversed.addEdge(target, source, attributes));
  const [used, using] = [files, reversed].map((one) => pagerank(one, { getEdgeWeight: null, maxIterations: 1000 }));
  return (path) => (used?.[path] ?? 0) * (using?.[path] ?? 0);
}

/** Its largest folders. One that lies wholly in the part stands for all that is under it. */
function nameOf(paths: string[], units: Map<string, string>): string {
  const own = new Set(paths);
  const shared = new Set([...units.keys()].flatMap((path) => (own.has(path) ? [] : foldersOf(path))));
  const highest = (path: string): string =>
    foldersOf(path).find((folder) => !shared.has(folder)) ?? units.get(path) ?? path;
  const folders = [...groupBy(paths, highest)].sort(([, a], [, b]) => b.length - a.length);
  return someOf(
    folders.map(([folder]) => folder),
    FOLDERS_IN_A_NAME,
  );
}

function foldersOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1));
}
