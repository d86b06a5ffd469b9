import { clip } from "../../../base/wording.js";
import type { GraphNode } from "../../../index/graph/model.js";
import { hitOf } from "../../tools/hits.js";
import type { Ontology } from "../../tools/ontology.js";
import type { Hit } from "../../tools/results.js";
import { isCode, isContract, isFile, isTest } from "./code.js";
import type { ImpactStep, PathEdge } from "./step.js";
import { pathTo } from "./step.js";
import type { Subject, Use } from "./subject.js";

const EXCERPT_LENGTH = 200;

export const GROUPS = [
  "code",
  "endpoints",
  "files",
  "tests",
  "features",
  "findings",
  "documents",
  "concepts",
  "other",
] as const;
export type ImpactGroup = (typeof GROUPS)[number];

const GROUP_OF_LABEL = new Map<string, ImpactGroup>([
  ["Feature", "features"],
  ["FeatureReflection", "features"],
  ["Finding", "findings"],
  ["RefactoringScope", "findings"],
  ["TestGap", "findings"],
  ["DocGap", "findings"],
  ["ShoeboxThread", "findings"],
  ["Doc", "documents"],
  ["ADR", "documents"],
  ["ImplicitADR", "documents"],
  ["Concept", "concepts"],
]);

export interface ImpactRow extends Hit {
  hop: number;
  group: ImpactGroup;
  /** The edges from the subject to this node, the subject's first. */
  path: PathEdge[];
}

export interface SubjectRow extends Pick<Subject, "name" | "kind" | "change"> {
  /** The nodes that stand for it. A file's members are not listed. */
  nodes: Hit[];
}

export function groupOf(node: GraphNode): ImpactGroup {
  if (isTest(node)) return "tests";
  if (!isCode(node)) return GROUP_OF_LABEL.get(node.labels[0]) ?? "other";
  if (node.props.route || node.props.base_path || isContract(node)) return "endpoints";
  return isFile(node) ? "files" : "code";
}

export function impactRowOf(step: ImpactStep): ImpactRow {
  const { ontology, node, hop } = step;
  return { ...hitOf(ontology.graph, node, 1 / hop), hop, group: groupOf(node), path: pathTo(step) };
}

export function subjectRowOf({ graph }: Ontology, { name, kind, change, nodes }: Subject): SubjectRow {
  const files = nodes.filter(isFile);
  return {
    name,
    kind,
    ...(change && { change }),
    nodes: (files.length ? files : nodes).map((node) => hitOf(graph, node, 1)),
  };
}

export function possibleRowOf({ graph }: Ontology, { node, line, text, name }: Use): Hit {
  // An excerpt is exactly what the line has, so it takes no ellipsis.
  const start = clip(text.trim(), EXCERPT_LENGTH).replace(/…$/, "");
  const hit = hitOf(graph, node, 0, { text: start, cite: `${node.location?.path}:${line}` });
  return { ...hit, why: `has the name ${name}` };
}

/** Says so when the graph has no node for the subject. */
export function subjectWarnings(subjects: readonly Subject[]): string[] {
  return subjects.flatMap(({ name, kind }) => {
    if (kind === "stub")
      return `${name} has no node: other records only refer to it. What it calls and what calls it may be missing.`;
    return kind === "text" ? `${name} has no node: it is only named in text, so every result rests on a mention.` : [];
  });
}

/** What no result can show. */
export function blindSpots(repos: readonly Ontology[]): string[] {
  const ofEach = repos.flatMap(({ graph: { repo }, source }) => {
    const skipped = Object.entries(source.skipped).map(([reason, count]) => `${count} ${reason}`);
    if (!source.extracted) return `Dependencies that nobody recorded in ${repo}, which was not extracted from source.`;
    return skipped.length ? `Files that extraction skipped in ${repo}: ${skipped.join(", ")}.` : [];
  });
  return [
    "Dynamic calls: reflection, events, callbacks, and names built at run time.",
    ...repos.flatMap(({ losses }) => losses.map((loss) => `What the graph lost: ${loss}.`)),
    ...ofEach,
    "What happens at run time: the graph shows what the repository declares and configures.",
  ];
}
