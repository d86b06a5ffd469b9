import type { Node } from "web-tree-sitter";
import { CALL, INSTANCE, SUPER, THIS, UNKNOWN } from "../facts/chain.js";
import type { Import } from "../facts/code.js";
import { callRule, constant, inner, instanceOf, member, name, type Rule, variable } from "../parse/expressions.js";
import type { Language } from "../parse/language.js";
import { field, lineOf, namedChildrenOf } from "../parse/syntax.js";
import { namespaces, simpleType } from "./namespaces.js";

const query = `
(package_declaration [(identifier) (scoped_identifier)] @package)
(import_declaration) @import

(class_declaration name: (_) @name) @define.class
(interface_declaration name: (_) @name) @define.interface
(annotation_type_declaration name: (_) @name) @define.interface
(enum_declaration name: (_) @name) @define.enum
(record_declaration name: (_) @name) @define.record
(object_creation_expression type: (_) @name @extends (class_body) @inside @body) @define.class
(enum_declaration name: (_) @extends body: (_ (enum_constant name: (_) @name body: (_)) @define.class))
(method_declaration type: (_) @type name: (_) @name) @define.method
(constructor_declaration name: (_) @name) @define.constructor
(compact_constructor_declaration name: (_) @name) @define.constructor
(superclass (_) @base)
(super_interfaces (type_list (_) @base))
(extends_interfaces (type_list (_) @base))

[(block) (lambda_expression) (for_statement) (enhanced_for_statement) (catch_clause)
  (try_with_resources_statement)] @scope
(field_declaration type: (_) @type declarator: (_ name: (_) @local value: (_)? @value))
(constant_declaration type: (_) @type declarator: (_ name: (_) @local value: (_)? @value))
(local_variable_declaration type: (_) @type declarator: (_ name: (_) @local value: (_)? @value))
(formal_parameter type: (_) @type name: (_) @local)
(spread_parameter (variable_declarator name: (_) @local))
(catch_formal_parameter (catch_type . (_) @type) name: (_) @local)
(enhanced_for_statement type: (_) @type name: (_) @local)
(resource type: (_) @type name: (_) @local value: (_) @value)
(instanceof_expression right: (_) @type name: (_) @local)
(lambda_expression parameters: [(identifier) (inferred_parameters)] @local)
(enum_declaration name: (_) @type body: (_ (enum_constant name: (_) @local)))

[(method_invocation) (object_creation_expression) (explicit_constructor_invocation) (method_reference)] @call
[(identifier) (type_identifier) (scoped_type_identifier) (field_access)] @use
`;

const methodCall: Rule = (node, reader) => {
  const object = field(node, "object");
  const method = field(node, "name")?.text ?? UNKNOWN;
  if (method === "getClass") return ["Class", INSTANCE];
  return [...(object ? reader.read(object) : []), method, reader.invocation(node)];
};

const methodReference: Rule = (node, reader) => {
  const method = node.lastChild?.text ?? UNKNOWN;
  return [...reader.read(namedChildrenOf(node)[0]), ...(method === "new" ? [] : [method]), CALL];
};

const constructorCall: Rule = (node, reader) => [
  field(node, "constructor")?.type === "super" ? SUPER : THIS,
  reader.invocation(node),
];

const concatenation: Rule = (node, reader) => {
  const hasString = namedChildrenOf(node).some((operand) => String(reader.read(operand)) === `String,${INSTANCE}`);
  return hasString && field(node, "operator")?.text === "+" ? ["String", INSTANCE] : [UNKNOWN];
};

const arrayOf: Rule = (node) => [`${simpleType((field(node, "element") ?? field(node, "type"))?.text ?? "")}[]`];

function parameters(list: Node): string[] {
  return namedChildrenOf(list).map((parameter) => {
    const type = field(parameter, "type") ?? namedChildrenOf(parameter).find((part) => part.type !== "modifiers");
    const suffix = parameter.type === "spread_parameter" ? "..." : (field(parameter, "dimensions")?.text ?? "");
    return simpleType(type?.text ?? "") + suffix;
  });
}

function imports(node: Node): Import[] {
  const [path, wildcard] = namedChildrenOf(node);
  const [specifier = "", ...members] = path?.text.split(/\s*\.\s*/) ?? [];
  return [{ specifier, members, alias: wildcard ? "*" : members.at(-1), line: lineOf(node) }];
}

export const java: Language = {
  name: "java",
  family: "java",
  extensions: [".java"],
  query,
  expressions: {
    identifier: variable,
    this: constant(THIS),
    super: constant(SUPER),
    field_access: member("object", "field"),
    method_invocation: methodCall,
    method_reference: methodReference,
    explicit_constructor_invocation: constructorCall,
    object_creation_expression: callRule("type"),
    parenthesized_expression: inner(0),
    cast_expression: instanceOf("type"),
    type_identifier: (node) => [node.text === "var" ? UNKNOWN : node.text],
    scoped_identifier: member("scope", "name"),
    scoped_type_identifier: member(0, -1),
    generic_type: inner(0),
    annotated_type: inner(-1),
    array_type: arrayOf,
    array_creation_expression: (node, reader) => [...arrayOf(node, reader), INSTANCE],
    integral_type: name,
    floating_point_type: name,
    boolean_type: name,
    string_literal: constant("String", INSTANCE),
    binary_expression: concatenation,
    character_literal: constant("char", INSTANCE),
    class_literal: constant("Class", INSTANCE),
    true: constant("boolean", INSTANCE),
    false: constant("boolean", INSTANCE),
    decimal_integer_literal: ({ text }) => [/l$/i.test(text) ? "long" : "int", INSTANCE],
    decimal_floating_point_literal: ({ text }) => [/f$/i.test(text) ? "float" : "double", INSTANCE],
  },
  overloads: true,
  implicitThis: true,
  sharedScope: true,
  qualifiedNames: true,
  imports,
  // A class with no name goes by the type that it extends.
  nameOf: ({ text }, { type }) => (type === "object_creation_expression" ? `$${simpleType(text)}` : undefined),
  parameters,
  testRole: ({ kind, annotations }) =>
    kind === "method" && annotations?.some((annotation) => /Test(Factory)?$/.test(annotation)) ? "case" : undefined,
  modules: (files) => namespaces(files),
};
