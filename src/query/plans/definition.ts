// A question for where one name is defined. The name may be an ordinary word, which ranking would take for a topic.
import { isCapitalised } from "../../base/text/words.js";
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
  /** The question wants a definition, or writes a name. Otherwise its one word may be meant as a topic. */
  isExplicit: boolean;
}

/** The definitions in the source that have the name. Nothing if there is none, or the question says anything more. */
export function definitionsAskedFor(graph: Graph, words: readonly Word[]): Definitions | undefined {
  const cued = wordsBesideCues("definition", words);
  const [name, ...others] = cued ?? wordsBesideCues("word", words) ?? words;
  if (!name || others.length > 0) return undefined;
  const kinds = Object.entries(KINDS).filter(([noun]) => words.some((word) => word !== name && word.lower === noun));
  const named = definitionsOf(graph, name).filter(({ kind = "" }) => kinds.every(([, fitting]) => fitting.test(kind)));
  const asWritten = named.filter((node) => memberNameOf(node) === name.text);
  if (cued || name.isCode) return found(asWritten.length > 0 ? asWritten : named, true);
  const isActive = (node: GraphNode): boolean => ACTIVE.test(node.kind ?? "") && roleOf(node) !== "test";
  if (isCapitalised(name.text)) return found(asWritten.filter(isActive), true);
  return found((asWritten.some(isActive) ? asWritten : named).filter(isActive), false);
}

const found = (nodes: GraphNode[], isExplicit: boolean): Definitions | undefined =>
  nodes.length > 0 ? { nodes, isExplicit } : undefined;

function definitionsOf(graph: Graph, { text, isCode }: Word): GraphNode[] {
  const key = nameKey(text);
  return graph
    .named(key)
    .map(({ node }) => node)
    .filter((node) => isExtracted(node) && node.kind !== "file" && !node.labels.includes("Doc"))
    .filter((node) => nameKey(memberNameOf(node)) === key || (isCode && nameKey(node.title) === key));
}
