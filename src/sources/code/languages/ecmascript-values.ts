// Objects that hold functions, and names that get their values from patterns and loops.
import type { Node } from "web-tree-sitter";
import { type Chain, EACH, INSTANCE, UNKNOWN } from "../facts/chain.js";
import type { ExpressionReader } from "../parse/expressions.js";
import { field, namedChildrenOf } from "../parse/syntax.js";

/** The name of the object that a function returns. */
export const RETURNED = "<returned>";

const MEMBER = /^(pair|shorthand_property_identifier|method_definition)$/;
const NESTING = /^(object|pair|(as|satisfies|parenthesized)_expression)$/;
/** In the options of a component or a store, what these hold is reached as the whole's. */
const GROUPS = /^(methods|computed|actions|getters)$/;
const LOOPS = /^(map|flatMap|forEach|filter|find(Last)?(Index)?|some|every|(toS|s)ort(ed)?)$/;

/** Whether an object is what a function with a name returns. */
export function isReturned(object: Node): boolean {
  const holder = object.parent;
  const callable = holder?.type === "return_statement" ? holder.parent?.parent : holder?.parent;
  if (callable?.type !== "arrow_function")
    return holder?.type === "return_statement" && field(callable, "name") !== undefined;
  return /^(variable_declarator|export_statement)$/.test(callable.parent?.type ?? "");
}

/** An object's members are definitions where a name leads to it. In one that is only passed on, they are its user's. */
export function defines(name: Node, node: Node): boolean {
  if (node.type === "object") return isReturned(node);
  if (!MEMBER.test(node.type) || node.parent?.type !== "object") return true;
  const value = field(node, "value");
  if (value?.type === "object" && GROUPS.test(name.text)) return false;
  const isFunction = node.type === "method_definition" || field(value, "body") !== undefined;

  let object: Node = node.parent;
  let holder = object.parent;
  for (; holder && NESTING.test(holder.type); holder = holder.parent) if (holder.type === "object") object = holder;
  if (isReturned(object)) return true;
  if (isFunction && holder?.type === "arguments" && holder.parent?.type === "call_expression")
    holder = holder.parent.parent;
  if (holder?.type === "export_statement") return true;
  if (holder?.type === "assignment_expression") return isFunction && field(holder, "left")?.text === "module.exports";
  if (holder?.type !== "variable_declarator") return false;
  const isDirect = isFunction && node.parent.parent?.id === holder.id && name.type !== "string";
  return isDirect || /^(program|export_statement)$/.test(holder.parent?.parent?.type ?? "");
}

/** The value that a name or a pattern is given. */
export function boundTo(target: Node, reader: ExpressionReader): Chain | undefined {
  const holder = target.parent;
  if (!holder) return undefined;
  const memberOf = (pattern: Node | null, key: string | undefined): Chain | undefined => {
    const whole = pattern ? boundTo(pattern, reader) : undefined;
    return whole && key ? [...whole, key] : undefined;
  };
  switch (holder.type) {
    case "object_pattern":
      return memberOf(holder, target.text);
    case "pair_pattern":
      return memberOf(holder.parent, field(holder, "key")?.text);
    case "object_assignment_pattern":
      return memberOf(holder.parent, target.text);
    case "for_in_statement":
      return field(holder, "operator")?.text === "of" ? [...reader.read(field(holder, "right")), EACH] : undefined;
    case "arrow_function":
      return elementFor(holder, reader);
    case "formal_parameters":
      return target.previousNamedSibling ? undefined : elementFor(holder.parent, reader);
    case "variable_declarator":
    case "required_parameter":
    case "optional_parameter": {
      const type = reader.read(field(holder, "type"));
      if (type[0] !== UNKNOWN) return [...type, INSTANCE];
      const value = field(holder, "value");
      return value ? reader.read(value) : holder.type === "variable_declarator" ? undefined : boundTo(holder, reader);
    }
    default:
      return undefined;
  }
}

/** What `items.map(…)` gives its function. */
function elementFor(callback: Node | null, reader: ExpressionReader): Chain | undefined {
  const callee = callback?.parent?.type === "arguments" ? field(callback.parent.parent, "function") : undefined;
  return LOOPS.test(field(callee, "property")?.text ?? "")
    ? [...reader.read(namedChildrenOf(callee)[0]), EACH]
    : undefined;
}
