// Nodes that correct, refute or supersede another.
import { perObject } from "../../base/collections.js";
import { sentencesOf } from "../../base/text/passages.js";
import type { Edge, Graph, GraphNode } from "../../index/graph/model.js";
import { otherEnd } from "../../index/graph/walk.js";
import { type Excerpt, excerptAt } from "../../index/search/excerpt.js";
import type { Conflict } from "./retrieval.js";

type Relation = Conflict["relation"];

interface Overruling {
  by: GraphNode;
  relation: Relation;
  excerpt?: Excerpt;
}

/** Each verb's forms: "this corrects X", and "corrected by X". */
const VERBS: { relation: Relation; active: RegExp; passive: RegExp }[] = [
  {
    relation: "corrects",
    active: /\b(?:corrects|correcting|correction (?:of|to)|amends)\b/i,
    passive: /\b(?:corrected|amended)[ _](?:by|in)\b/i,
  },
  {
    relation: "refutes",
    active: /\b(?:refutes|refuting|disproves|contradicts|invalidates|retracts)\b/i,
    passive: /\b(?:refuted|disproved|contradicted|invalidated)[ _]by\b/i,
  },
  {
    relation: "supersedes",
    active: /\b(?:supersedes|superseding|obsoletes)\b/i,
    passive: /\b(?:superseded|obsoleted|replaced)[ _]by\b/i,
  },
];
/** How far before an id its verb may stand, in characters. */
const VERB_REACH = 60;
const MAX_MENTIONS_READ = 40;

/** Cached, since every coverage review of an answer asks again. */
const cached = perObject((graph: Graph) => perObject((node: GraphNode) => findOverrulings(graph, node)));

export const overrulingsOf = (graph: Graph, node: GraphNode): readonly Overruling[] => cached(graph)(node);

function findOverrulings(graph: Graph, node: GraphNode): Overruling[] {
  const edges = graph.edges(node);
  const asserted = edges.filter(({ type, source }) => type === "SUPERSEDED_BY" && source === node.index);
  const found = new Map<GraphNode, Overruling>();
  for (const edge of asserted) {
    const by = otherEnd(graph, edge, node);
    if (!by.stub) found.set(by, { by, relation: "supersedes" });
  }
  // Only a record is overruled, and only by a record with its own label.
  const isPeer = (edge: Edge): boolean => edge.inferred && otherEnd(graph, edge, node).labels[0] === node.labels[0];
  for (const edge of node.location ? [] : edges.filter(isPeer).slice(0, MAX_MENTIONS_READ)) {
    const by = otherEnd(graph, edge, node);
    // The node says "corrected by X", or X says "corrects" the node. Only X's own sentence can be X's excerpt.
    const isOwn = edge.source === node.index;
    const stated = isOwn ? statement(graph, node, by.id, "passive") : statement(graph, by, node.id, "active");
    if (stated) found.set(by, { by, relation: stated.relation, excerpt: isOwn ? undefined : stated.excerpt });
  }
  return [...found.values()];
}

/** The sentence in which `record` puts one of the verbs, in the given voice, before `id`. */
function statement(
  graph: Graph,
  record: GraphNode,
  id: string,
  voice: "active" | "passive",
): { relation: Relation; excerpt: Excerpt } | undefined {
  const title = { name: "title", text: record.title, file: record.file, line: record.line };
  for (const section of [title, ...graph.sections(record)]) {
    const { text } = section;
    for (let index = text.indexOf(id); index >= 0; index = text.indexOf(id, index + 1)) {
      const before = text.slice(Math.max(0, index - VERB_REACH), index);
      const clause = before.split(/[.;] |\n/).at(-1) ?? "";
      const verb = VERBS.find((forms) => forms[voice].test(clause));
      if (!verb || /\w/.test(text[index + id.length] ?? "") || /\b(?:not|never|nor)\b/i.test(clause)) continue;
      const span = sentencesOf(text).find(({ end }) => end > index) ?? { start: 0, end: text.length };
      return { relation: verb.relation, excerpt: excerptAt(section, span) };
    }
  }
  return undefined;
}
