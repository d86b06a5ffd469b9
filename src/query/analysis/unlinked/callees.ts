import { isIdentifier } from "../../../base/text/words.js";
import type { Graph, GraphNode } from "../../../index/graph/model.js";
import { memberNameOf } from "../../../index/graph/source-lines.js";
import { codeLinesOf, isResolved } from "../../tools/occurrences.js";
import { isCallable, withMembers } from "../../tools/relations.js";
import { definitionsOf, type UnlinkedUse, withoutSentences } from "./code.js";

const CALL = /(?<![\w$])([\p{L}_][\p{L}\p{N}_]*)(?=\s?\(|<[\w\s,.<>?]+>\()|(?<=[\w)]\.)(\p{Ll}+_\w+)/gu;

/** The functions of this repository whose names are called in a body that has no edge to any of that name. */
export function unlinkedCallees(graph: Graph, nodes: GraphNode[]): UnlinkedUse[] {
  const parts = [...withMembers(graph, nodes)];
  const extension = (node: GraphNode): string =>
    /\.(\w+)$/.exec(node.location?.path ?? "")?.[1]?.replace(/^(?:[cm]?[jt]sx?|vue|svelte)$/, "js") ?? "";
  return parts.flatMap((part) =>
    codeLinesOf(graph, part).flatMap((at) =>
      [...withoutSentences(at.text).matchAll(CALL)].flatMap(([name]): UnlinkedUse[] => {
        if (name === memberNameOf(part) || isResolved(graph, part, name)) return [];
        const [node, ...others] = definitionsOf(graph, name).filter(
          (node) => isCallable(node) && extension(node) === extension(part) && (!node.props.test || part.props.test),
        );
        return node ? [{ node, at, likely: !others.length && isIdentifier(name), why: `${name} is called` }] : [];
      }),
    ),
  );
}
