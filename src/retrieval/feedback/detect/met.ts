// What one retrieval met, as the detectors need it.
import type { Graph, GraphNode } from "../../../index/graph/model.js";
import type { Ranking } from "../../../index/search/ranking.js";
import type { Retrieval } from "../../loop/retrieval.js";
import type { Run } from "../../loop/run.js";
import type { Proposal } from "../suggestion.js";

/** A defect further down a ranked answer did not stand between the asker and what they wanted. */
const LEADING_ANSWERS = 3;

export interface Met {
  run: Run;
  graph: Graph;
  retrieval: Retrieval;
  /** Of the question as it was asked. */
  ranking: Ranking;
  /** The whole answer. */
  answers: GraphNode[];
  /** The answers that the asker relies on for what they say. A set's members are relied on only for being in it. */
  leading: GraphNode[];
}

export type Detector = (met: Met) => Proposal[] | Promise<Proposal[]>;

export async function metIn(run: Run, retrieval: Retrieval): Promise<Met> {
  const {
    ontology: { graph, searcher },
    text,
    mode,
  } = run;
  const ranking = await searcher.rank(text, { mode });
  const answers = retrieval.answer.flatMap(({ node_id }) => run.ledger.entry(node_id)?.node ?? []);
  const relied = retrieval.set ? 0 : retrieval.confidence === "LOW" ? 1 : LEADING_ANSWERS;
  return { run, graph, retrieval, ranking, answers, leading: answers.slice(0, relied) };
}

export function citeOf({ file, line }: { file: string; line: number }): string {
  return `${file}:${line}`;
}

/** Code, or a sidecar that stands in for it. */
export function isCode({ labels }: GraphNode): boolean {
  return labels[0] === "CodeNode" || labels[0] === "Sidecar";
}
