// The vocabulary in which a language says how its expressions and types read as chains.
import type { Node } from "web-tree-sitter";
import { type Chain, INSTANCE, UNKNOWN } from "../facts.js";
import { field, partsOf } from "./syntax.js";

export interface Reader {
  read(node: Node | undefined): Chain;
  /** What a name stands for at its place: a local's value, or else the name itself. */
  lookUp(name: Node): Chain;
  /** The step for a call. */
  invocation(call: Node): number;
}

export type Rule = (node: Node, reader: Reader) => Chain;

/** A child, by the name of its field or by its position. */
type Child = string | number;

function childOf(node: Node, child: Child): Node | undefined {
  return typeof child === "string" ? field(node, child) : partsOf(node).at(child);
}

export const variable: Rule = (node, reader) => reader.lookUp(node);

/** A name that no local can hide, such as a type's. */
export const name: Rule = (node) => [node.text];

export function constant(...chain: Chain): Rule {
  return () => chain;
}

/** A wrapper that changes nothing that matters here: brackets, `await`, a pointer. */
export function inner(child: Child): Rule {
  return (node, reader) => reader.read(childOf(node, child));
}

export function member(object: Child, property: Child): Rule {
  return (node, reader) => [...reader.read(childOf(node, object)), childOf(node, property)?.text ?? UNKNOWN];
}

export function call(callee: Child): Rule {
  return (node, reader) => [...reader.read(childOf(node, callee)), reader.invocation(node)];
}

export function instanceOf(type: Child): Rule {
  return (node, reader) => [...reader.read(childOf(node, type)), INSTANCE];
}

/** A generic type. One of the `wrappers` stands for its first argument. */
export function generic(type: Child, typeArguments: string, wrappers: string[]): Rule {
  return (node, reader) => {
    const outer = reader.read(childOf(node, type));
    if (!wrappers.includes(String(outer.at(-1)))) return outer;
    return reader.read(partsOf(field(node, typeArguments) ?? partsOf(node).at(-1)).find(isNoLifetime));
  };
}

/** A union of types stands for its one member that is not null. */
export const nullable: Rule = (node, reader) => {
  const [only, ...others] = partsOf(node).filter((part) => !/^(None|null|undefined)$/.test(part.text));
  return others.length === 0 ? reader.read(only) : [UNKNOWN];
};

function isNoLifetime(node: Node): boolean {
  return node.type !== "lifetime";
}
