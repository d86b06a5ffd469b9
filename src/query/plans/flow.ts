// Questions on how one thing leads to another.
import { isIdentifier } from "../../base/text/words.js";
import type { Graph, GraphNode } from "../../index/graph/model.js";
import { nameKey } from "../../index/graph/names.js";
import { roleOf } from "../../index/graph/roles.js";
import { memberNameOf } from "../../index/graph/source-lines.js";
import { endpointsAt } from "../tools/lookup.js";
import type { Ontology } from "../tools/ontology.js";
import { wordsBesideCues } from "./cues.js";
import { joinWords, wordsIn } from "./words.js";

const NAME = /(?:https?:\/\/[^/\s]+)?(?<![\w.])\/[\w/{}:.<>-]+|[A-Za-z_][\w.:#]*/g;
const VERB = /\b(GET|POST|PUT|PATCH|DELETE)\w*(?: \w+){0,2} `?$/i;
const STARTS = /\bfrom (?:(?!to |into |until )\S+ ){0,3}`?$/i;
const ENDS = /\b(?:to|into|until|reach(?:es)?|(?:up|lands?|arrives?|results?) (?:in|at|calling)|and) (?:\S+ ){0,2}`?$/i;

/** The question without the words that ask for a chain. It names the start before the end. */
export function readFlow({ searcher }: Ontology, question: string): string | undefined {
  const subject = wordsBesideCues("flow", wordsIn(searcher.index, question));
  return subject && joinWords(subject);
}

/** The endpoints and symbols that a question names as the start and the end. A plain word names neither. */
export function endsNamedIn(graph: Graph, question: string): { from: GraphNode[]; to: GraphNode[] } {
  const ends: { from: GraphNode[]; to: GraphNode[] } = { from: [], to: [] };
  for (const { 0: typed, index } of question.matchAll(NAME)) {
    const before = question.slice(0, index);
    const name = typed.replace(/[.:]+$/, "");
    const isCode = isIdentifier(name) || before.endsWith("`") || question[index + typed.length] === "(";
    const found =
      name.includes("//") || name.startsWith("/")
        ? endpointsAt(graph, name.replace(/^https?:\/\/[^/]+/, ""), VERB.exec(before)?.[1]?.toUpperCase())
        : isCode
          ? spelled(graph, name)
          : [];
    const nodes = found.filter((node) => roleOf(node) === "code");
    const isEnd = !STARTS.test(before) && !name.startsWith("/") && (ends.from.length > 0 || ENDS.test(before));
    if (nodes.length && (isEnd || !ends.from.length)) ends[isEnd ? "to" : "from"] = nodes;
  }
  return ends;
}

/** In its own letter case, since a product's name, such as WebSocket or GitHub, may also be some field's. */
function spelled(graph: Graph, name: string): GraphNode[] {
  const member = name.split(/[.:#]+/).at(-1);
  return graph.named(nameKey(name.replace(/#|::/g, "."))).flatMap(({ node, role }) => {
    const isIt = node.kind === "file" ? node.title === name : role !== "in-file" && memberNameOf(node) === member;
    return isIt && /^(?:file|function|method|class|struct|interface|module)$/.test(node.kind ?? "") ? node : [];
  });
}
