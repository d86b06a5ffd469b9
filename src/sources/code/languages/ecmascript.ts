// JavaScript, and TypeScript and TSX, whose grammars add to it.

import { CALL, INSTANCE, SUPER, THIS, UNKNOWN } from "../facts/chain.js";
import {
  callRule,
  collectionOf,
  constant,
  firstKnown,
  inner,
  item,
  lastReturn,
  member,
  name,
  nullable,
  parameterised,
  type Rule,
  variable,
} from "../parse/expressions.js";
import type { Language } from "../parse/language.js";
import { field, namedChildrenOf } from "../parse/syntax.js";
import { imports } from "./ecmascript-imports.js";
import { ecmascriptModules } from "./ecmascript-modules.js";
import { boundTo, defines, isReturned, RETURNED } from "./ecmascript-values.js";

const FUNCTION = "[(arrow_function) (function_expression) (generator_function)]";

/** `returns` and `typed` are the patterns for a return type and a declared type, which JavaScript lacks. */
const common = (returns: string, typed: string): string => {
  const value = `[(arrow_function ${returns}) (function_expression ${returns}) (generator_function)] @function`;
  const declarator = `(variable_declarator name: (identifier) @name ${typed} value: (_) @value) @define.variable`;
  return `
[(import_statement) (export_statement source: (_)) (export_statement (export_clause) !source)] @import
(export_statement "default") @import
(call_expression function: (import)) @import
(call_expression function: (identifier) @loader (#eq? @loader "require")) @import
(assignment_expression left: (member_expression) @target (#eq? @target "module.exports")) @import

(class_declaration name: (_) @name) @define.class
(variable_declarator name: (identifier) @name value: (class) @function) @define.class
(function_declaration name: (_) @name ${returns}) @define.function
(generator_function_declaration name: (_) @name) @define.function
(variable_declarator name: (identifier) @name value: ${value}) @define.function
(export_statement "default" @name value: ${value}) @define.function
(export_statement "default" @name value: (class) @function) @define.class
(class_body (method_definition name: (_) @name ${returns}) @define.method)
(variable_declarator value: (object (method_definition name: (_) @name ${returns}) @define.method))
(variable_declarator value: (object (pair key: (property_identifier) @name value: ${value}) @define.method))
(assignment_expression left: (member_expression) @target
  right: (object (method_definition name: (_) @name) @define.function)
  (#eq? @target "module.exports"))
(program (expression_statement (assignment_expression
  left: (member_expression object: (_) @owner property: (_) @name) right: ${FUNCTION} @function) @define.function)
  (#not-match? @owner "^(module|exports|module.exports)$"))
(program (expression_statement (assignment_expression
  left: (member_expression object: (_) @target property: (_) @name) right: ${FUNCTION} @function) @define.function)
  (#match? @target "^(module|exports|module.exports)$"))
(program [(lexical_declaration ${declarator}) (variable_declaration ${declarator})])
(export_statement declaration: (_ ${declarator}))
(export_statement "default" @name value: [(object) @body (_ . (object) @body)
  (call_expression arguments: (_ (object) @body))])
  @define.variable @inline
(object (method_definition name: (_) @name ${returns}) @define.method) @inline
(pair key: [(property_identifier) (string)] @name value: ${value}) @define.method @inline
(pair key: (property_identifier) @name value: (object)) @define.object @inline
(pair key: (property_identifier) @name value: [(identifier) (member_expression)
  (new_expression)] @value) @define.field @inline
(shorthand_property_identifier) @name @value @define.field @inline
(return_statement (object "{" @name) @define.object) @inline
(arrow_function body: (parenthesized_expression (object "{" @name) @define.object)) @inline
(assignment_expression left: (member_expression object: (this) @owner property: (_) @name)
  right: ${value}) @define.method @inline
(variable_declarator name: (identifier) @name value: (call_expression function: (_) @wrapper arguments: (_ . ${value}))
  (#match? @wrapper "useCallback$")) @define.function @inline
(call_expression function: (_) @runner arguments: (_ . [(string) (template_string)] @name ${FUNCTION} @function)
  (#match? @runner "^(it|test)([.](only|skip|concurrent|each)([(].*)?)?$")) @define.test
(call_expression function: (_) @runner arguments: (_ . [(string) (template_string)] @name ${FUNCTION} @function)
  (#match? @runner "^(test[.])?(describe|suite)([.](only|skip|each)([(].*)?)?$")) @define.suite

[(statement_block) (for_statement) (for_in_statement) (catch_clause) (method_definition) ${FUNCTION}] @scope
(variable_declarator name: (_) @local ${typed} value: (_)? @value)
(arrow_function parameter: (_) @local)
(for_in_statement left: (_) @local)
(catch_clause parameter: (_) @local)
(assignment_expression left: (member_expression object: (this) property: (_) @field) right: (_) @value)

[(call_expression) (new_expression)] @call
(arguments [(identifier) (member_expression)] @callback)
(decorator [(identifier) (member_expression)] @callback)
[(identifier) (member_expression) (shorthand_property_identifier)] @use
`;
};

const jsx = `
[(jsx_opening_element) (jsx_self_closing_element)] @call
(jsx_attribute (jsx_expression [(identifier) (member_expression)] @callback))
`;

const javascriptQuery = `${common("", "")}${jsx}
(field_definition property: (_) @name value: ${FUNCTION} @function) @define.method
(field_definition property: (_) @local value: (_)? @value)
(class_heritage (_) @base)
(formal_parameters [(identifier) (object_pattern) (array_pattern) (rest_pattern)] @local)
(formal_parameters (assignment_pattern left: (_) @local))
`;

const typescriptQuery = `${common("return_type: (_)? @type", "type: (_)? @type")}
((comment) @import (#match? @import "^/// *<reference path="))
(abstract_class_declaration name: (_) @name) @define.class
(interface_declaration name: (_) @name) @define.interface
(enum_declaration name: (_) @name) @define.enum
(type_alias_declaration name: (_) @name value: (_) @type) @define.type
(internal_module name: (identifier) @name) @define.module
(ambient_declaration (function_signature name: (_) @name return_type: (_)? @type) @define.function)
(interface_body (method_signature name: (_) @name return_type: (_)? @type) @define.method)
(abstract_method_signature name: (_) @name return_type: (_)? @type) @define.method
(public_field_definition name: (_) @name value: ${FUNCTION} @function) @define.method
(extends_clause value: (_) @base)
(implements_clause (_) @base)
(extends_type_clause type: (_) @base)

[(function_type) (constructor_type) (function_signature) (method_signature) (call_signature)
  (construct_signature)] @scope
(public_field_definition name: (_) @local type: (_)? @type value: (_)? @value)
(interface_body (property_signature name: (_) @local type: (_) @type))
(type_alias_declaration value: (object_type (property_signature name: (_) @local type: (_) @type)))
(required_parameter pattern: (_) @local type: (_)? @type)
(optional_parameter pattern: (_) @local type: (_)? @type)
(required_parameter [(accessibility_modifier) "readonly"] pattern: (identifier) @field type: (_) @type)
(enum_body [(property_identifier) @local (enum_assignment name: (_) @local)])
[(type_identifier) (nested_type_identifier)] @use
`;

const withArguments = parameterised(
  ["Promise", "Awaited", "Readonly", "Partial", "Required", "NonNullable", "Pick", "Omit"],
  /^((Readonly)?(Array|Set|Map)|Iterable|Record|WeakMap)$/,
);

const genericType: Rule = (node, reader) => {
  const given = namedChildrenOf(field(node, "type_arguments"));
  const type = reader.read(field(node, "name"));
  if (type[0] === "ReturnType") return [...reader.read(given[0]), CALL];
  return withArguments(
    type,
    given.map((argument) => reader.read(argument)),
  );
};

/** `<Cart />` calls a component; `<div />` is the platform's. */
const element: Rule = (node, reader) =>
  /^[a-z][\w-]*$/.test(field(node, "name")?.text ?? "") ? [] : callRule("name")(node, reader);

export const javascript: Language = {
  name: "javascript",
  family: "ecmascript",
  extensions: [".js", ".jsx", ".mjs", ".cjs"],
  query: javascriptQuery,
  expressions: {
    identifier: variable,
    shorthand_property_identifier: variable,
    object: (node) => (isReturned(node) ? [RETURNED] : [UNKNOWN]),
    subscript_expression: item("object"),
    binary_expression: (node, reader) =>
      /^(\?\?|\|\|)$/.test(field(node, "operator")?.text ?? "") ? firstKnown(namedChildrenOf(node), reader) : [UNKNOWN],
    ternary_expression: (node, reader) => firstKnown(namedChildrenOf(node).slice(1), reader),
    this_type: constant(THIS),
    type_query: inner(0),
    parenthesized_type: inner(0),
    readonly_type: inner(0),
    this: constant(THIS),
    super: constant(SUPER),
    // What is added to a prototype is a member of its class.
    member_expression: (node, reader) =>
      member("object", "property")(node, reader).filter((step) => step !== "prototype"),
    call_expression: callRule("function"),
    new_expression: callRule("constructor"),
    jsx_opening_element: element,
    jsx_self_closing_element: element,
    await_expression: inner(0),
    parenthesized_expression: inner(0),
    assignment_expression: inner("right"),
    non_null_expression: inner(0),
    satisfies_expression: inner(0),
    as_expression: (node, reader) =>
      node.namedChildCount > 1 ? [...inner(-1)(node, reader), INSTANCE] : inner(0)(node, reader),
    type_annotation: inner(0),
    type_identifier: name,
    nested_type_identifier: member("module", "name"),
    generic_type: genericType,
    union_type: nullable,
    array_type: (node, reader) => collectionOf("Array", inner(0)(node, reader)),
    array: constant("Array", INSTANCE),
    string: constant("String", INSTANCE),
  },
  wrappers: [
    "export_statement",
    "lexical_declaration",
    "variable_declaration",
    "expression_statement",
    "ambient_declaration",
  ],
  constructorName: "constructor",
  transparent: "filter slice sort toSorted reverse toReversed concat bind".split(" "),
  yielding: "find findLast at pop shift get".split(" "),
  imports,
  defines,
  nameOf: ({ type }) => (type === "{" ? RETURNED : undefined),
  boundTo,
  returned: (body) => (body.type === "statement_block" ? lastReturn(body) : body),
  modules: ecmascriptModules,
};

export const typescript: Language = {
  ...javascript,
  name: "typescript",
  extensions: [".ts", ".mts", ".cts"],
  query: typescriptQuery,
};

export const tsx: Language = { ...typescript, name: "tsx", extensions: [".tsx"], query: typescriptQuery + jsx };
