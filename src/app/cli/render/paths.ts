// A node that was reached from a subject, with the edges that lead to it.
import { plural } from "../../../base/wording.js";
import { edgeTypeOf } from "../../../index/graph/edge-types.js";
import type { PathEdge } from "../../../query/analysis/impact/step.js";
import type { Hit, WalkedEdge } from "../../../query/tools/results.js";
import type { TraverseResult } from "../../../query/tools/traverse.js";
import { oneLine, paint, screenWidth } from "../terminal.js";
import { edgeBasis, placeOf } from "./hits.js";

/** The name at the end of a code node's or a test's id, without its parameters. */
function shortName(id: string): string {
  return oneLine(/ [\w-]+:(.+?)(?:\([^()]*\))?$/.exec(id)?.[1] ?? id.split("::").at(-1) ?? id, 60);
}

export function reachedLines(hit: Hit, home: string, edges: PathEdge[], note?: string): string[] {
  const repeatsPath = hit.location !== undefined && hit.node_id.startsWith(hit.location.path);
  const id = hit.node_id.includes(" ") || hit.title.startsWith(hit.node_id) || repeatsPath ? "" : hit.node_id;
  const tags = [id, hit.severity, hit.stub && "unresolved", note].filter(Boolean).join(" · ");
  const head = [
    hit.repo !== home && paint("yellow", `[${hit.repo}]`),
    hit.route && hit.route !== hit.title && paint("green", oneLine(hit.route)),
    paint("bold", oneLine(hit.title, Math.max(40, screenWidth() - tags.length - 10))),
    tags && paint("dim", oneLine(tags)),
  ];
  return [
    `  ${head.filter(Boolean).join("  ")}`,
    `    ${paint("cyan", oneLine(placeOf(hit) ?? hit.cite))}`,
    ...edges.map((edge) => `    ${paint("dim", edgeSentence(edge, home))}`),
  ];
}

function edgeSentence(edge: PathEdge, home: string): string {
  const { source, type, target, cite, repo } = edge;
  const where = `${edgeBasis(edge)}, ${repo === home ? "" : `${repo} `}${cite}`;
  return `${shortName(source)} ${edgeTypeOf(type).phrase} ${shortName(target)} (${oneLine(where)})`;
}

export function groupHeading(name: string, count: number): string {
  return paint("bold", `${name.charAt(0).toUpperCase()}${name.slice(1)} (${count})`);
}

/** The paths of `traverse --to`, an edge a line. */
export function pathLines({ paths = [], results }: TraverseResult): string[] {
  const isForward = (edge: WalkedEdge, next: WalkedEdge | undefined): boolean =>
    next ? [next.source, next.target].includes(edge.target) : results.some((row) => row.node_id === edge.target);
  return paths.flatMap((path, n) => [
    ...(n ? [""] : []),
    paint("bold", `Path ${n + 1}, of ${plural(path.length, "edge")}`),
    ...path.map((edge, i) => {
      const { source, type, target, inferred, cite, source_location } = edge;
      const before = path[i - 1];
      const forward = before ? [before.source, before.target].includes(source) : isForward(edge, path[1]);
      const sentence =
        type === "OVERRIDES" && !forward
          ? `${shortName(target)} is implemented by ${shortName(source)}`
          : `${shortName(source)} ${edgeTypeOf(type).phrase} ${shortName(target)}`;
      const place = paint("cyan", oneLine(source_location ?? cite));
      return `  ${sentence}  ${place}${inferred ? paint("dim", " inferred") : ""}`;
    }),
  ]);
}
