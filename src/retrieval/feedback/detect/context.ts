// What the detectors know of one retrieval, and the helpers that they share.

import { unique } from "../../../base/collections.js";
import { isIdentifier, wordsOf } from "../../../base/text/words.js";
import type { Graph, GraphNode } from "../../../index/graph/model.js";
import { nameKey } from "../../../index/graph/names.js";
import { codeName, sidecarName } from "../../../index/graph/reference-text.js";
import { otherEnd } from "../../../index/graph/walk.js";
import type { Ranking } from "../../../index/search/ranking.js";
import type { Hit } from "../../../query/tools/results.js";
import type { Selection } from "../../../query/tools/selection.js";
import type { Retrieval } from "../../loop/retrieval.js";
import type { Run } from "../../loop/run.js";
import type { Proposal } from "../suggestion.js";

/** Doubtful defects are looked for only in this many answers. One further down did not hinder the asker. */
const LEADING_ANSWERS = 3;
/** A set may have thousands, and only three suggestions are kept. */
const ANSWERS_EXAMINED = 100;
/** A defect may be just what kept these out of the answer. */
const NEAR_MISSES = 3;
const ASKS_FOR_CODE =
  /^\W*where\b|\b(?:wh(?:at|ich)|the) (?:code|class|method|function|file|handler|endpoint)|\bimplement/i;

export interface DetectorContext {
  run: Run;
  graph: Graph;
  retrieval: Retrieval;
  /** Of the question as it was asked. */
  ranking: Ranking;
  answers: GraphNode[];
  /** The first answers, whose text the asker reads. A long set has none: only membership matters there. */
  leading: GraphNode[];
  /** The answers and the near misses, the most relevant first. Certain defects are looked for in all of them. */
  shown: GraphNode[];
  /** The nodes whose identifiers the question has. */
  named: GraphNode[];
  /** The nodes that a `list` call filtered by, as in "what is linked to X". */
  anchors: GraphNode[];
  /** The concept or feature whose code the question asks for. */
  codeAskedOf: GraphNode | undefined;
}

export type Detector = (met: DetectorContext) => Proposal[] | Promise<Proposal[]>;

export async function detectorContext(run: Run, retrieval: Retrieval): Promise<DetectorContext> {
  const { graph, searcher } = run.ontology;
  const { answer, related, confidence, set } = retrieval;
  const ranking = await searcher.rank(run.text, { mode: run.mode });
  const nodesOf = (hits: Hit[]): GraphNode[] => hits.flatMap(({ node_id }) => graph.byId(node_id) ?? []);
  const answers = nodesOf(answer.slice(0, ANSWERS_EXAMINED));
  const isWeak = confidence === "LOW" || !answers.length;
  const leading = set && answers.length > LEADING_ANSWERS ? [] : answers.slice(0, isWeak ? 1 : LEADING_ANSWERS);
  const others = isWeak ? [] : [...answers, ...nodesOf(related.slice(0, NEAR_MISSES))];
  const shown = unique([...leading, ...others.sort((a, b) => ranking.score(b) - ranking.score(a))]);
  const named = wordsOf(run.text)
    .filter(isIdentifier)
    .flatMap((word) => graph.named(nameKey(word)).flatMap(({ node, role }) => (role === "own" ? node : [])));
  const lists = run.trace.flatMap(({ steps }) => steps).filter(({ tool }) => tool === "list");
  const anchors = unique(lists.flatMap(({ input }) => anchorIds(input)).flatMap((id) => graph.byId(id) ?? []));
  const codeAskedOf =
    !isWeak && ASKS_FOR_CODE.test(run.text) ? [...anchors, ...leading].find(describesCode) : undefined;
  return { run, graph, retrieval, ranking, answers, leading, shown, named, anchors, codeAskedOf };
}

function anchorIds({ where, links = [] }: Selection): string[] {
  return [where?.connected_to ?? [], ...links.map(({ to }) => to?.where?.id ?? [])].flat().map(String);
}

/** The kind and name in a reference to code, which may be written as its sidecar's file name. */
export function referredName(id: string): ReturnType<typeof codeName> {
  return id.endsWith(".md") ? sidecarName(id) : codeName(id);
}

export function citeOf({ file, line }: { file: string; line: number }): string {
  return `${file}:${line}`;
}

/** These say what code does, and list it. A finding only says what is wrong with it. */
export function describesCode({ labels, stub }: GraphNode): boolean {
  return !stub && (labels[0] === "Concept" || labels[0] === "Feature");
}

/** The code that a record's own file ties it to, found or not. */
export function listedCode(graph: Graph, record: GraphNode): GraphNode[] {
  const asserted = graph.edges(record).filter(({ inferred }) => !inferred);
  return unique(asserted.map((edge) => otherEnd(graph, edge, record))).filter(isCodeOrSidecar);
}

/** Code, or a sidecar that stands in for it. */
export function isCodeOrSidecar({ labels }: GraphNode): boolean {
  return labels[0] === "CodeNode" || labels[0] === "Sidecar";
}
