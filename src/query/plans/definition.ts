// A question for where one name is defined. The name may be an ordinary word, which ranking would take for a topic.
import { type Graph, type GraphNode, isExtracted } from "../../index/graph/model.js";
import { nameKey } from "../../index/graph/names.js";
import { roleOf } from "../../index/graph/roles.js";
import { memberNameOf } from "../../index/graph/source-lines.js";
import { wordsBesideCues } from "./cues.js";
import type { Word } from "./words.js";

/** The kinds that people mean by each word. */
const KINDS: Record<string, RegExp> = {
  function: /^(function|method)$/,
  method: /^(function|method)$/,
  class: /^(class|struct|record)$/,
  interface: /^(interface|trait)$/,
  struct: /^struct$/,
  enum: /^enum$/,
  constant: /^(constant|variable|field)$/,
};

/** A field or a variable often has the name of a topic, and says little about it. */
const ACTIVE = /^(function|method|class|struct|record|interface|trait)$/;

export interface Definitions {
  nodes: GraphNode[];
  /** The question says that it wants a definition. Otherwise its one word may be meant as a topic. */
  isExplicit: boolean;
}

/** The definitions in the source that have the name. Nothing if there is none, or the question says anything more. */
export function definitionsAskedFor(graph: Graph, words: readonly Word[]): Definitions | undefined {
  const cued = wordsBesideCues("definition", words);
  const [name, ...others] = cued ?? wordsBesideCues("word", words) ?? words;
  if (!name || others.length > 0) return undefined;
  const isExplicit = cued !== undefined || name.isCode;
  const kinds = Object.entries(KINDS).filter(([noun]) => words.some((word) => word !== name && word.lower === noun));
  const fits = (node: GraphNode): boolean =>
    isExplicit
      ? kinds.every(([, fitting]) => fitting.test(node.kind ?? ""))
      : ACTIVE.test(node.kind ?? "") && roleOf(node) !== "test";
  const nodes = definitionsOf(graph, name).filter(fits);
  const asWritten = nodes.filter((node) => memberNameOf(node) === name.text);
  return nodes.length > 0 ? { nodes: asWritten.length > 0 ? asWritten : nodes, isExplicit } : undefined;
}

function definitionsOf(graph: Graph, { text, isCode }: Word): GraphNode[] {
  const key = nameKey(text);
  return graph
    .named(key)
    .map(({ node }) => node)
    .filter((node) => isExtracted(node) && node.kind !== "file" && !node.labels.includes("Doc"))
    .filter((node) => nameKey(memberNameOf(node)) === key || (isCode && nameKey(node.title) === key));
}
