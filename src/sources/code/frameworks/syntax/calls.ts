// Calls, annotations and functions in one shape, whichever grammar they come from.
import type { Node } from "web-tree-sitter";
import { field, namedChildrenOf } from "../../parse/syntax.js";
import { wholeMatchOf } from "./patterns.js";

export interface Call {
  node: Node;
  /** The last name of what is called, and the node that holds it. */
  name: string;
  word: Node;
  receiver?: Node;
  /** Absent where the grammar has no node for the receiver and the name together. */
  callee?: Node;
  args: Node[];
  /** The arguments that are given by name. */
  options: Map<string, Node>;
  block?: Node;
}

const CALL = /^((\w+_)?call|new|invocation|object_creation)_expression$|^(call|(method|constructor)_invocation)$/;
const ANNOTATION = /^((marker_)?annotation|decorator)$/;
const MEMBER = /^((member(_access)?|selector|navigation)_expression|attribute|field_access)$/;
const FUNCTION = wholeMatchOf(`arrow_function anonymous_function func_literal lambda(_expression|_literal)?
  local_function_statement anonymous_method_expression
  (function|method|constructor)_(expression|declaration|definition)`);
const ARGUMENT = /^((value_|attribute_|keyword_)?argument|pair|element_value_pair)$/;

export function memberOf(node: Node | undefined): { object: Node; word: Node } | undefined {
  if (!node || !MEMBER.test(node.type)) return undefined;
  const parts = namedChildrenOf(node);
  const [object, word] = [parts[0], parts.at(-1)];
  return object && word && parts.length > 1 ? { object, word } : undefined;
}

/** An annotation reads as a call too, with or without brackets. */
export function callOf(node: Node | undefined): Call | undefined {
  if (!node) return undefined;
  const { type } = node;
  const isAttribute = type === "attribute" && !field(node, "object");
  if (!CALL.test(type) && !ANNOTATION.test(type) && !isAttribute) return undefined;
  const parts = namedChildrenOf(node).filter((part) => part.type !== "use_site_target");
  const named = field(node, "method") ?? field(node, "name");
  const head = named ?? parts[0];
  if (!head) return undefined;
  if (ANNOTATION.test(type) && CALL.test(head.type)) return callOf(head);
  const member = named ? undefined : memberOf(head);
  const word = member?.word ?? head;
  const receiver = named && (field(node, "receiver") ?? field(node, "object") ?? field(node, "scope"));
  return {
    node,
    name: CALL.test(word.type) ? "" : word.text.replace(/<.*/s, "").replace(/.*[.\\]/s, ""),
    word,
    receiver: receiver ?? member?.object,
    callee: receiver ? undefined : head,
    ...argumentsOf(field(node, "arguments") ?? parts.find(isArgumentList) ?? strayArguments(node)),
    block: field(node, "block") ?? parts.find((part) => part.type === "annotated_lambda"),
  };
}

function isArgumentList({ type }: Node): boolean {
  return /(?<!type_)argument(s|_list)$/.test(type);
}

/** Kotlin's grammar may take the annotations of a class for an expression, and the last brackets for its value. */
function strayArguments(annotation: Node): Node | undefined {
  const next = annotation.type === "annotation" ? annotation.nextNamedSibling : null;
  return next?.type === "parenthesized_expression" && next.startIndex === annotation.endIndex ? next : undefined;
}

function argumentsOf(list: Node | undefined): Pick<Call, "args" | "options"> {
  const args: Node[] = [];
  const options = new Map<string, Node>();
  for (const argument of namedChildrenOf(list)) {
    let parts = ARGUMENT.test(argument.type) ? namedChildrenOf(argument) : [argument];
    if (argument.type === "attribute_argument" && parts[0]?.type === "assignment_expression")
      parts = namedChildrenOf(parts[0]);
    const [first, value] = parts;
    if (first && value) options.set(first.text.replace(/^:|^["']|["']$/g, ""), value);
    else if (first) args.push(first);
  }
  return { args, options };
}

/** The call whose name a node is. */
export function callNamedBy(word: Node): Call | undefined {
  let node = word.parent;
  for (let depth = 0; node && depth < 3; depth++, node = node.parent) {
    const call = callOf(node);
    if (call) return call.word.startIndex <= word.startIndex && word.endIndex <= call.word.endIndex ? call : undefined;
  }
  return undefined;
}

/** An argument by any of its names, or else by its position. */
export function argument({ args, options }: Call, position: number | undefined, ...names: string[]): Node | undefined {
  const named = names.map((name) => options.get(name)).find((node) => node !== undefined);
  return named ?? (position === undefined ? undefined : args.at(position));
}

/** The calls that follow one, as `b` and `c` follow `a` in `a().b().c()`. */
export function callsAfter({ node }: Call): Call[] {
  const parent = node.parent ?? undefined;
  const next = callOf(memberOf(parent) ? (parent?.parent ?? undefined) : parent);
  return next?.receiver?.id === node.id ? [next, ...callsAfter(next)] : [];
}

/** The calls that lead up to one, the first of them first. */
export function callsBefore({ receiver }: Call): Call[] {
  const previous = callOf(receiver);
  return previous ? [...callsBefore(previous), previous] : [];
}

export function isFunctionSyntax(node: Node | null | undefined): boolean {
  return node !== undefined && node !== null && FUNCTION.test(node.type);
}

export function nearestAround(node: Node, test: (outer: Node) => boolean): Node | undefined {
  let outer = node.parent;
  while (outer && !test(outer)) outer = outer.parent;
  return outer ?? undefined;
}

/** The names of a function's parameters, but for the one that stands for its own object. */
export function parametersOf(callable: Node | undefined): Node[] {
  const list = field(callable, "parameters") ?? field(callable, "parameter");
  if (!list || list.namedChildCount === 0) return list && /^\w/.test(list.text) ? [list] : [];
  return namedChildrenOf(list)
    .flatMap((parameter) => {
      const names = parameter.childrenForFieldName("name");
      return names.length > 0 ? names : (field(parameter, "pattern") ?? namedChildrenOf(parameter)[0] ?? parameter);
    })
    .filter(({ text }) => !/^(self|cls|this)$/.test(text));
}

/** What an annotation stands on. */
export function annotated({ node }: Call): Node | undefined {
  let outer = node;
  while (
    outer.parent &&
    /^(modifiers|attribute_list|annotation|annotated_expression|decorator)$/.test(outer.parent.type)
  )
    outer = outer.parent;
  const holder = outer.parent ?? undefined;
  if (holder?.type !== "class_body" && outer.type !== "annotated_expression")
    return field(holder, "definition") ?? field(holder, "declaration") ?? holder;
  let next = outer.nextNamedSibling;
  while (next && /^(decorator|comment)$/.test(next.type)) next = next.nextNamedSibling;
  return next ?? undefined;
}

export function annotationsOf(declaration: Node | undefined): Call[] {
  if (!declaration) return [];
  const { parent } = declaration;
  const nodes = [
    ...namedChildrenOf(declaration),
    ...(/^(decorated_definition|export_statement)$/.test(parent?.type ?? "") ? namedChildrenOf(parent) : []),
  ].flatMap((part) => (/^(modifiers|attribute_list)$/.test(part.type) ? namedChildrenOf(part) : part));
  // TypeScript puts a method's decorators beside it.
  let previous = parent?.type === "class_body" ? declaration.previousNamedSibling : null;
  for (; previous && /^(decorator|comment)$/.test(previous.type); previous = previous.previousNamedSibling)
    nodes.unshift(previous);
  const stray = declaration.previousNamedSibling;
  if (stray?.type === "annotated_expression") nodes.unshift(...stray.descendantsOfType("annotation"));
  return nodes.flatMap((node) => ((ANNOTATION.test(node.type) || node.type === "attribute") && callOf(node)) || []);
}
