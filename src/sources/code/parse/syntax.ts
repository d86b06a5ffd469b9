import type { Node } from "web-tree-sitter";

/** The nodes of one match of a query, by the names of their captures. */
export type Captures = Record<string, Node | undefined>;

export function lineOf(node: Node): number {
  return node.startPosition.row + 1;
}

export function endLineOf(node: Node): number {
  const { row, column } = node.endPosition;
  return column === 0 ? Math.max(row, lineOf(node)) : row + 1;
}

export function field(node: Node | null | undefined, name: string): Node | undefined {
  return node?.childForFieldName(name) ?? undefined;
}

/** The named children, without comments. */
export function namedChildrenOf(node: Node | null | undefined): Node[] {
  return node?.namedChildren.filter((child) => !child.isExtra) ?? [];
}

export function isString(node: Node | undefined): node is Node {
  return node !== undefined && /^(template_|raw_|interpreted_|encapsed_|verbatim_)?string(_literal)?$/.test(node.type);
}

export function unquote(text: string): string {
  return text.replace(/^[a-z@]*#*("""|'''|["'`])([\s\S]*)\1#*$/i, "$2");
}

/** The first named child of a type, for grammars that give it no field. */
export function partOf(node: Node | null | undefined, type: string): Node | undefined {
  return node?.namedChildren.find((child) => child.type === type);
}

/** The nearest node of one of the types around a node. */
export function around(node: Node, types: RegExp): Node | undefined {
  let outer = node.parent;
  while (outer && !types.test(outer.type)) outer = outer.parent;
  return outer ?? undefined;
}
