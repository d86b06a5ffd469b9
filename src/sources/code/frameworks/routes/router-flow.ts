// Where a router goes from the place where it is named or made: into a variable, out of a function, or into a call.
import type { Node } from "web-tree-sitter";
import { type Chain, DEFINED, THIS } from "../../facts/chain.js";
import { OWN_FILE } from "../../facts/code.js";
import { field, namedChildrenOf } from "../../parse/syntax.js";
import { type Call, callOf, isFunctionSyntax, memberOf, nearestAround } from "../syntax/calls.js";
import type { FrameworkFile } from "../syntax/file.js";
import { wholeMatchOf } from "../syntax/patterns.js";

type Destination =
  /** A method is called on it. */
  | { is: "receiver"; call: Call }
  | { is: "argument"; call: Call; position: number }
  /** It is assigned to an expression. */
  | { is: "assigned"; target: Node }
  /** A name that is declared, a field or the result of a function holds it. A local needs no holder. */
  | { is: "held"; holder?: Chain; name?: string };

const CARRIER = wholeMatchOf(`(parenthesized|as|satisfies|unary)_expression await(_expression)? expression_list
  argument keyword_argument literal_element array list tuple`);
const DECLARATION = /^(assignment|variable_declarator|var_spec|short_var_declaration|(public_)?field_definition)$/;

export function destinationOf(start: Node, file: FrameworkFile): Destination | undefined {
  let node = start;
  while (node.parent && CARRIER.test(node.parent.type)) node = node.parent;
  const { parent } = node;
  if (!parent) return undefined;
  const call = callOf(parent.parent ?? undefined);
  if (memberOf(parent)) return call?.receiver?.id === node.id ? { is: "receiver", call } : undefined;
  if (call && /^argument(s|_list)$/.test(parent.type))
    return { is: "argument", call, position: namedChildrenOf(parent).findIndex(({ id }) => id === node.id) };

  const isResult = /^(return_statement|arrow_expression_clause)$/.test(parent.type);
  if (isResult || (isFunctionSyntax(parent) && field(parent, "body")?.id === node.id))
    return { is: "held", holder: nameOfFunction(nearestAround(node, isFunctionSyntax), file) };
  if (parent.type === "export_statement") return { is: "held", holder: [OWN_FILE] };
  const [first] = namedChildrenOf(parent);
  if (!first || first.id === node.id) return undefined;
  const literal = parent.type === "keyed_element" && parent.parent?.parent;
  if (literal) return { is: "held", holder: [...file.chainOf(literal), first.text] };
  return DECLARATION.test(parent.type) || /^assignment_/.test(parent.type) ? assigned(parent, first) : undefined;
}

function assigned(assignment: Node, first: Node): Destination {
  const written = field(assignment, "name") ?? field(assignment, "property") ?? first;
  const target = written.type === "expression_list" ? (namedChildrenOf(written)[0] ?? written) : written;
  const name = target.text;
  const exported = /^(?:module\.)?exports(?:\.(\w+))?$/.exec(name);
  if (exported) return { is: "held", holder: exported[1] ? [OWN_FILE, exported[1]] : [OWN_FILE] };
  if (assignment.type.endsWith("field_definition")) return { is: "held", holder: [THIS, name], name };
  if (!DECLARATION.test(assignment.type) || memberOf(target)) return { is: "assigned", target };
  return { is: "held", holder: nearestAround(assignment, isFunctionSyntax) ? undefined : [name], name };
}

/** What other code calls a function by. One that is written inside another's body has no such name. */
export function nameOfFunction(callable: Node | undefined, file: FrameworkFile): Chain | undefined {
  if (!callable) return undefined;
  const inside = (node: Node): number => file.scopeOf(field(node, "body") ?? node);
  const outer = nearestAround(callable, isFunctionSyntax);
  if (outer && inside(outer) === inside(callable)) return undefined;
  return inside(callable) < 0 ? [OWN_FILE] : [DEFINED, inside(callable)];
}
