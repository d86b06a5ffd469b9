// C, and C++, whose grammar adds to it. Headers are read as C++.
import type { Node } from "web-tree-sitter";
import { type Chain, EACH, INSTANCE, ROOT, THIS, UNKNOWN } from "../facts/chain.js";
import { type Definition, type Import, isCallableDefinition, TOP } from "../facts/code.js";
import type { FileFacts } from "../facts/file.js";
import { bySuffix, folderOf, joinPath, nearestTo } from "../files/paths.js";
import {
  callRule,
  constant,
  type ExpressionReader,
  inner,
  instanceOf,
  name,
  parameterised,
  type Rule,
  variable,
} from "../parse/expressions.js";
import { ALL_FILES, type Language, type ModuleSystem, type Script } from "../parse/language.js";
import { around, field, lineOf, namedChildrenOf, partOf } from "../parse/syntax.js";

/** `reference` is the pattern for a reference to something, which C lacks. */
const common = (reference: (to: string) => string, names: string): string => {
  const indirect = (to: string): string =>
    `[${to} (pointer_declarator declarator: [${to} (pointer_declarator declarator: ${to})]) ${reference(to)}]`;
  const head = indirect(`(function_declarator declarator: [${names}] @name parameters: (_) @parameters)`);
  const declared = (kind: string): string =>
    indirect(`[(${kind}) @local (array_declarator declarator: (${kind}) @local)]`);
  const pointer = (to: string): string =>
    indirect(`(function_declarator declarator: (parenthesized_declarator (pointer_declarator declarator: ${to})))`);
  return `
(preproc_include) @import

(function_definition type: (_)? @type declarator: ${head}) @define.function
(function_definition type: (type_identifier) declarator: (parenthesized_declarator (identifier) @name)) @define.function
(declaration type: (_)? @type declarator: ${head}) @define.function @prototype
(preproc_function_def name: (_) @name) @define.function
(preproc_def name: (_) @name value: (_)) @define.field
(struct_specifier name: (_) @name body: (_)) @define.struct
(union_specifier name: (_) @name body: (_)) @define.struct
(enum_specifier name: (_) @name body: (_)) @define.enum
(type_definition type: [(struct_specifier !name body: (_) @body) (union_specifier !name body: (_) @body)]
  declarator: (type_identifier) @name) @define.struct
(type_definition type: (_) @type declarator: ${indirect("(type_identifier) @name @inside")}) @define.type
(type_definition declarator: ${pointer("(type_identifier) @name")}) @define.type

[(compound_statement) (for_statement) (abstract_function_declarator)] @scope
(function_declarator declarator: (parenthesized_declarator) parameters: (_) @scope)
(declaration type: (_) @type declarator: ${declared("identifier")})
(declaration type: (_) @type declarator: (init_declarator declarator: ${declared("identifier")} value: (_) @value))
(parameter_declaration type: (_) @type declarator: ${declared("identifier")})
(parameter_declaration declarator: ${pointer("(identifier) @local")})
(field_declaration type: (_) @type declarator: ${declared("field_identifier")})
(field_declaration declarator: ${pointer("(field_identifier) @local")})
(enumerator name: (_) @local)

(call_expression) @call
(argument_list [(identifier) (pointer_expression)] @callback)
[(identifier) (type_identifier) (field_expression)] @use
`;
};

const METHOD =
  "(function_declarator declarator: [(field_identifier) (operator_name)] @name parameters: (_) @parameters)";

const cppQuery = `${common(
  (to) => `(reference_declarator ${to})`,
  "(identifier) (field_identifier) (qualified_identifier) (destructor_name) (operator_name) (template_function)",
)}
(using_declaration) @import
(namespace_definition name: (_) @name) @define.module
(class_specifier name: (_) @name body: (_)) @define.class
(alias_declaration name: (_) @name type: (_) @type) @define.type
(field_declaration type: (_) @type
  declarator: [${METHOD} (pointer_declarator declarator: ${METHOD})
  (reference_declarator ${METHOD})]) @define.function @prototype
(base_class_clause [(type_identifier) (template_type) (qualified_identifier)] @base)

[(lambda_expression) (for_range_loop) (catch_clause) (template_parameter_list)] @scope
(optional_parameter_declaration type: (_) @type declarator: [(identifier) @local (_ (identifier) @local)])
(for_range_loop type: (_) @type declarator: [(identifier) @local (_ (identifier) @local)])
(structured_binding_declarator) @local

(new_expression) @call
(init_declarator value: (argument_list)) @call
(qualified_identifier) @use
`;

const MACRO = String.raw`\b[A-Z][A-Z\d]*_[A-Z\d_]+\b`;
const KEYWORD =
  "template|class|struct|namespace|static|inline|explicit|virtual|friend|constexpr|const|unsigned|typedef";
/** First what must stay as it is; then macros that stand where the grammar expects no name. */
const DECORATIONS = new RegExp(
  [
    String.raw`(//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*"|^[ \t]*#(?:\\\r?\n|.)*)`,
    String.raw`^${MACRO}(?=[ \t]*\r?$)`,
    String.raw`${MACRO}(?=\s+(?:(?:${KEYWORD})\b|[A-Za-z_][\w:<>]*[\s*&]+[A-Za-z_~]))`,
    String.raw`(?<=\b(?:class|struct) )${MACRO}(?= +\w+\s*(?:final|[:{]))`,
    String.raw`(?<=\)(?: const)? )${MACRO}(?=\s*(?:\{|->))`,
  ].join("|"),
  "gm",
);

/** The grammar does not expand macros, and one such as `API` in `API int open(…)` would hide the definition. */
function script(text: string): Script {
  return { code: text.replace(DECORATIONS, (macro, kept) => kept ?? " ".repeat(macro.length)) };
}

const withArguments = parameterised(
  ["unique_ptr", "shared_ptr", "optional"],
  /^(vector|list|deque|span|(unordered_)?(map|set))$/,
);

const templateType: Rule = (node, reader) =>
  withArguments(
    [field(node, "name")?.text ?? UNKNOWN],
    namedChildrenOf(field(node, "arguments")).map((type) => reader.read(type)),
  );

const qualified: Rule = (node, reader) => {
  const [scope, rest] = [field(node, "scope"), field(node, "name")];
  const inside = rest?.type === "identifier" ? [rest.text] : reader.read(rest);
  // `std::unique_ptr<Cart>` stands for `Cart`.
  if (scope?.text === "std" && /^template_/.test(rest?.type ?? "")) return inside;
  return [...(scope ? [scope.text.replace(/<.*/s, "")] : [ROOT]), ...inside];
};

const templateFunction: Rule = (node, reader) => {
  const text = field(node, "name")?.text ?? UNKNOWN;
  return /^make_(unique|shared)$/.test(text) ? reader.read(namedChildrenOf(field(node, "arguments"))[0]) : [text];
};

const fieldAccess: Rule = (node, reader) => [
  ...reader.read(field(node, "argument")),
  field(node, "field")?.text.replace(/^template\s+|<.*/gs, "") ?? UNKNOWN,
];

function boundTo(local: Node, reader: ExpressionReader): Chain | undefined {
  const loop = [local.parent, local.parent?.parent].find((node) => node?.type === "for_range_loop");
  return loop ? [...reader.read(field(loop, "right")), EACH] : undefined;
}

function parameters(list: Node): string[] {
  const types = namedChildrenOf(list).map((parameter) =>
    parameter.type.startsWith("variadic")
      ? "..."
      : (field(parameter, "type")
          ?.text.replace(/<.*>|\w+::|^(struct|enum|typename) /gs, "")
          .replace(/\s+/g, " ") ?? ""),
  );
  if (list.children.some(({ type }) => type === "...")) types.push("...");
  return /^\(\s*void\s*\)$/.test(list.text) ? [] : types;
}

function refine(definition: Definition, node: Node): void {
  const parts = definition.name
    .replace(/(?<!operator.{0,2})<.*?>(?=::|$)/g, "")
    .split("::")
    .filter(Boolean);
  definition.name = parts.pop() ?? definition.name;
  if (parts.length > 0 && definition.kind === "module") definition.within = parts;
  else if (parts.length > 0) definition.owner = parts;
  if (/^(static\b|#\s*define)/.test(definition.signature ?? "")) definition.local = true;
  // A macro belongs to no namespace or class.
  if (node.type.startsWith("preproc"))
    Object.assign(definition, { parent: TOP, kind: isCallableDefinition(definition) ? "function" : "field" });
  if (!isCallableDefinition(definition)) return;

  if (node.type === "preproc_function_def") definition.parameters = ["..."];
  const list = definition.parameters && field(node, "declarator")?.descendantsOfType("parameter_list")[0];
  const optional = namedChildrenOf(list).findIndex(({ type }) => type.startsWith("optional"));
  if (optional >= 0) definition.required = optional;
  if (definition.owner) definition.kind = "method";
  const isTyped = field(node, "type") || !/^[A-Za-z_]\w*$/.test(definition.name);
  if (!isTyped && definition.kind === "method") definition.kind = "constructor";

  // A macro in place of a function's head, as test frameworks have: `TEST(Cart, Empties) { … }`.
  const [, macro = "", given = ""] = /^([A-Z][A-Z_\d]+) ?\((.*)\)$/.exec(definition.signature ?? "") ?? [];
  if (!macro || definition.kind !== "function" || definition.prototype) return;
  Object.assign(definition, { name: given.replace(/\s*,\s*/g, ".") || macro, parameters: undefined });
  if (macro.includes("TEST")) definition.kind = "test";
}

function defines(name: Node, node: Node): boolean {
  // In a body, `Cart cart(id);` makes an object.
  if (node.type === "declaration") return !around(node, /^compound_statement$/);
  // `typedef struct cart cart` adds no name.
  return node.type !== "type_definition" || field(field(node, "type"), "name")?.text !== name.text;
}

function imports(node: Node): Import[] {
  const path = field(node, "path");
  if (path) return [{ specifier: path.text.slice(1, -1), members: [], line: lineOf(node) }];
  if (around(node, /^field_declaration_list$/)) return [];
  const members = namedChildrenOf(node).at(-1)?.text.split("::").filter(Boolean) ?? [];
  const alias = /^using\s+namespace\b/.test(node.text) ? "*" : members.at(-1);
  return [{ specifier: "", members, alias, line: lineOf(node) }];
}

function modules(files: FileFacts[]): ModuleSystem {
  const paths = new Set(files.map(({ path }) => path));
  const endingIn = bySuffix([...paths]);
  return {
    keyOf: ({ path }) => path,
    nameOf: ({ path }) => path.replace(/^(.*\/)?include\//, ""),
    find(specifier, from) {
      if (!specifier) return ALL_FILES;
      const beside = joinPath(folderOf(from.path), specifier);
      return paths.has(beside) ? beside : nearestTo(from.path, endingIn(specifier), (path) => path)[0];
    },
    visible: () => [ALL_FILES],
    root: ALL_FILES,
  };
}

export const c: Language = {
  name: "c",
  family: "c",
  extensions: [".c"],
  query: common(() => "", "(identifier)"),
  expressions: {
    identifier: variable,
    this: constant(THIS),
    field_expression: fieldAccess,
    call_expression: callRule("function"),
    new_expression: callRule("type"),
    init_declarator: (node, reader) => [...reader.read(field(node.parent, "type")), reader.invocation(node)],
    pointer_expression: inner("argument"),
    subscript_expression: inner("argument"),
    parenthesized_expression: inner(0),
    cast_expression: instanceOf("type"),
    compound_literal_expression: instanceOf("type"),
    type_identifier: name,
    primitive_type: name,
    type_descriptor: inner("type"),
    struct_specifier: inner("name"),
    union_specifier: inner("name"),
    enum_specifier: inner("name"),
    qualified_identifier: qualified,
    template_type: templateType,
    template_function: templateFunction,
    number_literal: ({ text }) => [text.includes(".") ? "double" : "int", INSTANCE],
    true: constant("bool", INSTANCE),
    false: constant("bool", INSTANCE),
  },
  wrappers: ["template_declaration", "type_definition"],
  flatEnums: true,
  capitalised: true,
  script,
  imports,
  defines,
  parameters,
  refine,
  boundTo,
  modules,
};

export const cpp: Language = {
  ...c,
  name: "cpp",
  extensions: [".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".hxx", ".inl", ".ipp"],
  query: cppQuery,
  overloads: true,
  implicitThis: true,
  yielding: ["at", "front", "back"],
  argumentsOf: (node) => namedChildrenOf(partOf(node, "argument_list")),
  isOpen: ({ kind }) => kind === "module",
};
