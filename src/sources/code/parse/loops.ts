// A call in a loop over a literal list, read once for each item, so that routers mounted in a loop keep their prefixes.
import type { Node } from "web-tree-sitter";
import type { Spelling } from "../facts.js";
import { field, partsOf, spell, unquote } from "./syntax.js";

/** What an expression is in one turn of the loop. One that does not use the loop's variables is itself. */
type Turn = (node: Node) => Value;

/** An expression, and the members that are then taken of it: `module.router` is `users`, then `router`. */
interface Value {
  node: Node;
  members: string[];
}

const LIST = /^(array|list|tuple|expression_list)$/;
const LIST_PATTERN = /^(array_pattern|pattern_list|tuple_pattern)$/;

/** One turn for each item of the nearest loop around the call, or a single one when the items cannot be told. */
export function turnsOf(call: Node): Turn[] {
  const loop = loopAround(call);
  const list = loop && literalOf(loop.over);
  const items = list && LIST.test(list.type) ? partsOf(list) : [];
  const bindings = loop && items.length > 0 ? items.map((item) => new Map(bind(loop.pattern, item))) : [new Map()];
  return bindings.map((bound) => (node) => valueIn(node, bound));
}

function loopAround(call: Node): { pattern: Node; over: Node } | undefined {
  for (let node = call.parent; node; node = node.parent) {
    const callee = field(node.parent?.parent, "function");
    const [pattern, over] = /^for(_in)?_statement$/.test(node.type)
      ? [field(node, "left"), field(node, "right")]
      : field(callee, "property")?.text === "forEach"
        ? [field(node, "parameter") ?? partsOf(field(node, "parameters"))[0], field(callee, "object")]
        : [];
    // TypeScript wraps a parameter's pattern, to give it a type.
    if (pattern && over) return { pattern: field(pattern, "pattern") ?? pattern, over };
  }
  return undefined;
}

/** The expression itself, or for a name, what the last statement before it gave that name. */
function literalOf(node: Node): Node | undefined {
  if (/^(parenthesized|as|satisfies)_expression$/.test(node.type)) return literalOf(partsOf(node)[0] as Node);
  if (node.type !== "identifier") return node;
  for (let around: Node | null = node; around; around = around.parent) {
    for (let before = around.previousNamedSibling; before; before = before.previousNamedSibling) {
      const [assignment] = partsOf(field(before, "declaration") ?? before);
      if ((field(assignment, "name") ?? field(assignment, "left"))?.text !== node.text) continue;
      const value = field(assignment, "value") ?? field(assignment, "right");
      return value && literalOf(value);
    }
  }
  return undefined;
}

function bind(pattern: Node, item: Node | undefined): [string, Node][] {
  if (!item) return [];
  if (LIST_PATTERN.test(pattern.type)) return partsOf(pattern).flatMap((part, i) => bind(part, partsOf(item)[i]));
  if (pattern.type !== "object_pattern") return [[pattern.text, item]];
  return partsOf(pattern).flatMap((part) => bind(field(part, "value") ?? part, propertyOf(item, keyOf(part))));
}

function valueIn(node: Node, bound: Map<string, Node>): Value {
  const [name = "", ...members] = node.text.split(".");
  let value = /^[\w$.]+$/.test(node.text) ? bound.get(name) : undefined;
  if (!value) return { node, members: [] };
  for (let inner = propertyOf(value, members[0]); inner; inner = propertyOf(value, members[0])) {
    value = inner;
    members.shift();
  }
  return { node: value, members };
}

function propertyOf(object: Node, key: string | undefined): Node | undefined {
  const property = object.type === "object" ? partsOf(object).find((part) => keyOf(part) === key) : undefined;
  return field(property, "value") ?? property;
}

function keyOf(property: Node): string {
  return unquote((field(property, "key") ?? property).text);
}

/** The string that a value spells. */
export function spellValue(value: Value | undefined): Spelling | undefined {
  return value?.members.length ? [[...value.node.text.split("."), ...value.members]] : spell(value?.node);
}
