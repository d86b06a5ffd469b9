// Questions on how one thing leads to another.
import type { Graph, GraphNode } from "../../index/graph/model.js";
import { nameKey } from "../../index/graph/names.js";
import { roleOf } from "../../index/graph/roles.js";
import { memberNameOf } from "../../index/graph/source-lines.js";
import { endpointsAt } from "../tools/lookup.js";
import { wordsBesideCues } from "./cues.js";
import { joinWords, type Word } from "./words.js";

const VERB = /\b(GET|POST|PUT|PATCH|DELETE)\w*(?: \w+){0,2}$/i;
const STARTS = /\bfrom(?: (?!to\b|into\b|until\b)\S+){0,3}$/i;
const ENDS = /\b(?:to|into|until|reach(?:es)?|(?:up|lands?|arrives?|results?) (?:in|at|calling)|and)(?: \S+){0,2}$/i;

/** The question without the words that ask for a chain. It names the start before the end. */
export function readFlow(words: Word[]): string | undefined {
  const subject = wordsBesideCues("flow", words);
  return subject && joinWords(subject);
}

/** The endpoints and symbols that a question names as the start and the end. A plain word names neither. */
export function endsNamedIn(graph: Graph, words: Word[]): { from: GraphNode[]; to: GraphNode[] } {
  const ends: { from: GraphNode[]; to: GraphNode[] } = { from: [], to: [] };
  for (const [i, { text: name, isCode }] of words.entries()) {
    if (!isCode) continue;
    const before = joinWords(words.slice(0, i));
    const method = VERB.exec(before)?.[1]?.toUpperCase();
    const found = name.startsWith("/") ? endpointsAt(graph, name, method) : symbolsSpelled(graph, name);
    const nodes = found.filter((node) => roleOf(node) === "code");
    const isEnd = !STARTS.test(before) && !name.startsWith("/") && (ends.from.length > 0 || ENDS.test(before));
    if (nodes.length && (isEnd || !ends.from.length)) ends[isEnd ? "to" : "from"] = nodes;
  }
  return ends;
}

/** In its own letter case, since a product's name, such as WebSocket or GitHub, may also be some field's. */
function symbolsSpelled(graph: Graph, name: string): GraphNode[] {
  const member = name.split(/[.:#]+/).at(-1);
  return graph.named(nameKey(name.replace(/#|::/g, "."))).flatMap(({ node, role }) => {
    const isIt = node.kind === "file" ? node.title === name : role !== "in-file" && memberNameOf(node) === member;
    return isIt && /^(?:file|function|method|class|struct|interface|module)$/.test(node.kind ?? "") ? node : [];
  });
}
