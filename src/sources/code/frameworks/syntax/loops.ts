// The loop around a call, so that a call in a loop over a written list can be read once for each item.
import type { Node } from "web-tree-sitter";
import { field, namedChildrenOf } from "../../parse/syntax.js";
import { callOf, isFunctionSyntax, parametersOf } from "./calls.js";
import { literalEntries, literalItems } from "./literals.js";

export interface Loop {
  pattern: Node;
  over: Node;
}

export function loopAround(inner: Node): Loop | undefined {
  for (let node = inner.parent; node; node = node.parent) {
    const loop = loopAt(node);
    if (loop) return loop;
  }
  return undefined;
}

/** The loop whose statement or block a node is. */
export function loopAt(node: Node): Loop | undefined {
  const [pattern, over] = headOf(node);
  return pattern && over ? { pattern, over } : undefined;
}

function headOf(node: Node): (Node | undefined)[] {
  const isBlock = /^(do_)?block$/.test(node.type) && field(node, "parameters") !== undefined;
  if (isBlock || isFunctionSyntax(node)) {
    const call = callOf((isBlock ? node.parent : node.parent?.parent) ?? undefined);
    if (!call || !/^(forEach|each|map)$/.test(call.name)) return [];
    const names = parametersOf(node);
    const first = namedChildrenOf(field(node, "parameters"))[0];
    if (isBlock) return [names.length > 1 ? field(node, "parameters") : names[0], call.receiver];
    return [field(first, "pattern") ?? first ?? names[0], call.receiver];
  }
  if (!/^for(_in|each)?_statement$/.test(node.type)) return [];
  if (node.type === "foreach_statement" && !field(node, "left")) return namedChildrenOf(node).slice(0, 2).reverse();
  const range = namedChildrenOf(node).find(({ type }) => type === "range_clause");
  if (range) return [namedChildrenOf(field(range, "left"))[1], field(range, "right")];
  return [field(node, "left"), field(node, "right")];
}

/** What each name in a pattern stands for, when the pattern takes an item. */
export function bind(pattern: Node, item: Node | undefined): [string, Node][] {
  if (!item) return [];
  if (/^(array_pattern|pattern_list|tuple_pattern|block_parameters)$/.test(pattern.type))
    return namedChildrenOf(pattern).flatMap((part, index) => bind(part, literalItems(item)?.[index]));
  if (pattern.type === "pair") {
    const entry = namedChildrenOf(item.parent);
    return entry.length === 2 ? namedChildrenOf(pattern).flatMap((part, index) => bind(part, entry[index])) : [];
  }
  if (pattern.type !== "object_pattern") return [[pattern.text, item]];
  const entries = literalEntries(item);
  return namedChildrenOf(pattern).flatMap((part) =>
    bind(field(part, "value") ?? part, entries.get((field(part, "key") ?? part).text)),
  );
}
