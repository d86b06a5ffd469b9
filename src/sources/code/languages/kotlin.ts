import type { Node } from "web-tree-sitter";
import { CALL, type Chain, EACH, INSTANCE, SUPER, THIS, UNKNOWN } from "../facts/chain.js";
import { type Definition, type Import, isCallableDefinition } from "../facts/code.js";
import {
  constant,
  type ExpressionReader,
  inner,
  instanceOf,
  item,
  member,
  parameterised,
  type Rule,
} from "../parse/expressions.js";
import type { Language, Script } from "../parse/language.js";
import { around, field, lineOf, namedChildrenOf, partOf } from "../parse/syntax.js";
import { namespaces, simpleType } from "./namespaces.js";

const TYPE = "[(user_type) (nullable_type) (function_type)]";
const BODY = "[(class_body) (enum_class_body)]? @body";

const query = `
(package_header (_) @package)
(import (qualified_identifier)) @import

(class_declaration "interface" name: (_) @name ${BODY}) @define.interface
(class_declaration "class" name: (_) @name (primary_constructor (class_parameters) @parameters)? ${BODY}) @define.class
(object_declaration name: (_) @name ${BODY}) @define.class
(object_literal (delegation_specifiers . (_) @name) (class_body) @body) @define.class
(type_alias type: (_) @name ${TYPE} @type) @define.type
(function_declaration name: (_) @name (function_value_parameters) @parameters ${TYPE}? @type
  (function_body)? @body) @define.function
(secondary_constructor "constructor" @name (function_value_parameters) @parameters (block)? @body) @define.constructor
(delegation_specifier [(user_type) @base (constructor_invocation (user_type) @base)
  (explicit_delegation (user_type) @base)])

[(block) (lambda_literal) (anonymous_function) (for_statement) (catch_block) (when_expression) (function_type)
  (setter)] @scope
(property_declaration (variable_declaration . (identifier) @local ${TYPE}? @type))
(property_declaration (variable_declaration . (identifier) @local) "=" . (_) @value)
(variable_declaration . (identifier) @local ${TYPE}? @type)
(parameter . (identifier) @local ${TYPE} @type)
(class_parameter (identifier) @local . ${TYPE} @type)
(catch_block (identifier) @local (user_type) @type)
(enum_entry (identifier) @local)

[(call_expression) (constructor_invocation) (constructor_delegation_call) (infix_expression)] @call
(callable_reference) @callback
(navigation_expression "::") @callback
[(identifier) (navigation_expression) (user_type)] @use
`;

const withArguments = parameterised([], /^((Mutable|Array)?(List|Set|Map|Collection)|Iterable|Sequence|Array|Flow)$/);
/** Methods whose lambda is given each element, and those whose lambda is given the receiver itself. */
const LOOPS = /^(forEach|onEach|(flatM|m)ap(NotNull)?|filter(Not)?|any|all|none|find|first(OrNull)?|\w+(By|Of))$/;
const SCOPES = /^(let|also|takeIf|takeUnless|use)$/;

const userType: Rule = (node, reader) => {
  const names = namedChildrenOf(node).flatMap((part) => (part.type === "identifier" ? part.text : []));
  const given = namedChildrenOf(partOf(node, "type_arguments")).map((projection) =>
    reader.read(namedChildrenOf(projection).at(-1)),
  );
  return given.length > 0 && !/delegation|invocation/.test(node.parent?.type ?? "")
    ? withArguments(names, given)
    : names;
};

const identifier: Rule = (node, reader) => {
  if (node.nextSibling?.type === "=" && node.parent?.type === "value_argument") return [UNKNOWN];
  if (node.text !== "it" || reader.isLocal(node)) return reader.lookUp(node);
  return givenTo(around(node, /^lambda_literal$/), reader) ?? [UNKNOWN];
};

/** `f(a) { … }` is parsed as a call of a call, and is one. */
function hasTrailingLambda(node: Node | null): boolean {
  return (
    node?.type === "call_expression" &&
    node.firstNamedChild?.type === "call_expression" &&
    !partOf(node, "value_arguments")
  );
}

const invocation: Rule = (node, reader) =>
  hasTrailingLambda(node) ? inner(0)(node, reader) : [...inner(0)(node, reader), reader.invocation(node)];

function argumentsOf(node: Node): Node[] {
  if (node.type === "infix_expression") return namedChildrenOf(node).slice(2);
  if (hasTrailingLambda(node)) return argumentsOf(node.firstNamedChild as Node);
  const lambda = partOf(hasTrailingLambda(node.parent) ? node.parent : node, "annotated_lambda");
  return [...namedChildrenOf(partOf(node, "value_arguments")), ...(lambda ? [lambda] : [])];
}

function givenTo(lambda: Node | null | undefined, reader: ExpressionReader): Chain | undefined {
  const callee = lambda?.parent?.parent?.firstNamedChild;
  const [receiver, method] = callee?.type === "navigation_expression" ? namedChildrenOf(callee) : [];
  if (SCOPES.test(method?.text ?? "")) return reader.read(receiver);
  return LOOPS.test(method?.text ?? "") ? [...reader.read(receiver), EACH] : undefined;
}

function boundTo(local: Node, reader: ExpressionReader): Chain | undefined {
  const holder = local.parent?.parent;
  if (holder?.type === "for_statement") return [...reader.read(local.parent?.nextNamedSibling ?? undefined), EACH];
  if (holder?.type === "lambda_parameters")
    return holder.namedChildCount === 1 ? givenTo(holder.parent, reader) : undefined;
  const delegate = partOf(holder, "property_delegate");
  return delegate?.text.startsWith("by lazy")
    ? reader.read(namedChildrenOf(delegate.descendantsOfType("lambda_literal")[0]).at(-1))
    : undefined;
}

const isParameter = ({ type }: Node): boolean => type === "parameter" || type === "class_parameter";

function parameters(list: Node): string[] {
  return namedChildrenOf(list)
    .filter(isParameter)
    .map((parameter) => {
      const type = namedChildrenOf(parameter).find((part) => part.type.endsWith("_type"));
      const isOpen = /\bvararg\b/.test(
        `${parameter.previousNamedSibling?.text} ${partOf(parameter, "modifiers")?.text}`,
      );
      return (type?.text.includes("->") ? "Function" : simpleType(type?.text ?? "")) + (isOpen ? "..." : "");
    });
}

function refine(definition: Definition, node: Node, reader: ExpressionReader): void {
  if (definition.kind === "class" && /\benum class\b/.test(definition.signature ?? "")) definition.kind = "enum";
  if (!isCallableDefinition(definition) || !definition.parameters) return;
  const defaults = partOf(node, "function_value_parameters")?.children.filter(({ type }) => type === "=").length ?? 0;
  const dot = field(node, "name")?.previousSibling;
  const receiver = dot?.type === "." ? dot.previousSibling : undefined;
  if (receiver)
    Object.assign(definition, {
      extends: true,
      self: simpleType(receiver.text),
      parameters: [simpleType(receiver.text), ...definition.parameters],
    });
  const open = definition.parameters.filter((type) => type.endsWith("...")).length;
  // An override has the defaults of what it overrides.
  if (/\boverride\b/.test(definition.signature ?? "")) definition.required = Number(definition.extends ?? false);
  else if (defaults + open > 0) definition.required = definition.parameters.length - defaults - open;
  const body = partOf(node, "function_body");
  const result =
    !definition.value && body?.firstChild?.type === "=" ? reader.read(namedChildrenOf(body)[0]) : [UNKNOWN];
  if (result[0] !== UNKNOWN) definition.value = result;
}

/** Rewrites, each on its own line, what the grammar cannot read. */
function script(text: string): Script {
  const code = text
    // The grammar lacks strings with a `$$` before them, in which Spring's placeholders need no escape.
    .replace(/\$\$"\$\{/g, () => ' "\\${')
    // After an annotation, it may take a class with no constructor for an expression.
    .replace(/^(@.*\r?\n(?:\w+ )*class \w+) \{/gm, "$1() {")
    // A statement that starts with a soft keyword.
    .replace(/^([ \t]*) (?=where(\??\.|\(| [={]))/gm, "$1;")
    // A guard in a branch of `when`.
    .replace(/^([ \t]*is [\w.<>*]+) if .*(?= ->)/gm, "$1")
    // A class whose members stand on one line.
    .replace(/(\b(?:class|object|interface)\b[^{\n]*\{ *(?:\w+ )*(?:fun|va[lr]) .*[^;\s]) \}(?=\)?\r?$)/gm, "$1;}");
  return { code };
}

function nameOf(name: Node, node: Node): string | undefined {
  if (node.type === "object_literal") return `$${simpleType(name.text.replace(/\(.*/s, ""))}`;
  return node.type === "secondary_constructor" ? field(around(node, /^class_declaration$/), "name")?.text : undefined;
}

function imports(node: Node): Import[] {
  const [path, alias] = namedChildrenOf(node);
  const [specifier = "", ...members] = namedChildrenOf(path)
    .map(({ text }) => text)
    .filter((part) => part !== "Companion");
  const isAll = node.children.some(({ type }) => type === "*");
  return [{ specifier, members, alias: isAll ? "*" : (alias?.text ?? members.at(-1)), line: lineOf(node) }];
}

export const kotlin: Language = {
  name: "kotlin",
  family: "kotlin",
  linksWith: "java",
  extensions: [".kt", ".kts"],
  query,
  expressions: {
    identifier,
    this_expression: constant(THIS),
    super_expression: constant(SUPER),
    navigation_expression: (node, reader) =>
      node.lastChild?.text === "class" ? ["Class", INSTANCE] : member(0, -1)(node, reader),
    callable_reference: (node, reader) => (node.namedChildCount > 1 ? member(0, -1) : inner(0))(node, reader),
    call_expression: invocation,
    constructor_invocation: (node, reader) => [
      ...inner(0)(node, reader),
      node.parent?.type === "annotation" ? CALL : reader.invocation(node),
    ],
    constructor_delegation_call: (node, reader) => [
      node.text.startsWith("super") ? SUPER : THIS,
      reader.invocation(node),
    ],
    infix_expression: (node, reader) => [...member(0, 1)(node, reader), 1],
    index_expression: item(0),
    value_argument: inner(-1),
    parenthesized_expression: inner(0),
    unary_expression: (node, reader) => (node.lastChild?.type === "!!" ? inner(0)(node, reader) : [UNKNOWN]),
    binary_expression: (node, reader) =>
      field(node, "operator")?.text === "?:" ? inner("left")(node, reader) : [UNKNOWN],
    as_expression: instanceOf("right"),
    user_type: userType,
    nullable_type: inner(0),
    string_literal: constant("String", INSTANCE),
    annotated_lambda: constant("Function", INSTANCE),
    lambda_literal: constant("Function", INSTANCE),
    number_literal: ({ text }) => [/L$/.test(text) ? "long" : "int", INSTANCE],
  },
  overloads: true,
  implicitThis: true,
  sharedScope: true,
  qualifiedNames: true,
  transparent: "apply also copy takeIf filter filterNot toList toSet sortedBy distinct orEmpty".split(" "),
  yielding: "first firstOrNull last lastOrNull single singleOrNull find get getValue valueOf".split(" "),
  script,
  imports,
  nameOf,
  parameters,
  refine,
  argumentsOf,
  boundTo,
  testRole: ({ kind, annotations }) =>
    kind !== "class" && annotations?.some((annotation) => /Test(Factory)?$/.test(annotation)) ? "case" : undefined,
  modules: (files) => namespaces(files),
};
