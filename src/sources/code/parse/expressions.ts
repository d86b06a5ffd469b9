// The vocabulary in which a language says how its expressions and types read as chains.
import type { Node } from "web-tree-sitter";
import { type Chain, INSTANCE, ITEM, MANY, UNKNOWN } from "../facts/chain.js";
import { field, namedChildrenOf } from "./syntax.js";

export interface ExpressionReader {
  read(node: Node | undefined): Chain;
  /** What a name stands for at its place: a local's value, or else the name itself. */
  lookUp(name: Node): Chain;
  isLocal(name: Node): boolean;
  /** The step for a call. */
  invocation(call: Node): number;
}

export type Rule = (node: Node, reader: ExpressionReader) => Chain;

/** A child, by the name of its field or by its position. */
type Child = string | number;

function childOf(node: Node, child: Child): Node | undefined {
  return typeof child === "string" ? field(node, child) : namedChildrenOf(node).at(child);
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

export function callRule(callee: Child): Rule {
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
    return reader.read(namedChildrenOf(field(node, typeArguments) ?? namedChildrenOf(node).at(-1)).find(isNoLifetime));
  };
}

/** A union of types stands for its one member that is not null. */
export const nullable: Rule = (node, reader) => {
  const [only, ...others] = namedChildrenOf(node).filter((part) => !/^(None|null|undefined)$/.test(part.text));
  return others.length === 0 ? reader.read(only) : [UNKNOWN];
};

function isNoLifetime(node: Node): boolean {
  return node.type !== "lifetime";
}

/** The type of a collection, by its name and the type of its elements. */
export function collectionOf(name: string, element: Chain): Chain {
  return element[0] === UNKNOWN ? [name] : [...element, INSTANCE, MANY + name];
}

/** A type with arguments: a wrapper stands for its first, and a collection holds its last. */
export function parameterised(wrappers: string[], collections: RegExp): (type: Chain, given: Chain[]) => Chain {
  return (type, given) => {
    const name = String(type.at(-1));
    if (wrappers.includes(name)) return given[0] ?? [UNKNOWN];
    return collections.test(name) ? collectionOf(name, given.at(-1) ?? [UNKNOWN]) : type;
  };
}

export function item(collection: Child): Rule {
  return (node, reader) => [...reader.read(childOf(node, collection)), ITEM];
}

/** What the last statement of a body returns. */
export function lastReturn(body: Node): Node | undefined {
  const last = namedChildrenOf(body).at(-1);
  return last?.type === "return_statement" ? namedChildrenOf(last)[0] : undefined;
}

/** Of the branches of a choice, the first that can be read. */
export function firstKnown(choices: Node[], reader: ExpressionReader): Chain {
  return choices.map((choice) => reader.read(choice)).find(([start]) => start !== UNKNOWN) ?? [UNKNOWN];
}
