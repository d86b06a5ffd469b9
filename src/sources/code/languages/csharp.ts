import type { Node } from "web-tree-sitter";
import { append, unique } from "../../../base/collections.js";
import { type Chain, EACH, INSTANCE, ROOT, SUPER, THIS, UNKNOWN } from "../facts/chain.js";
import type { Definition, Import } from "../facts/code.js";
import type { FileFacts } from "../facts/file.js";
import { folderOf, foldersAbove } from "../files/paths.js";
import {
  callRule,
  collectionOf,
  constant,
  type ExpressionReader,
  inner,
  instanceOf,
  item,
  name,
  parameterised,
  type Rule,
} from "../parse/expressions.js";
import type { Language, ModuleSystem } from "../parse/language.js";
import { field, lineOf, namedChildrenOf, partOf } from "../parse/syntax.js";
import { enclosing, namespaces, simpleType } from "./namespaces.js";

const TYPE = "[(identifier) (generic_name) (qualified_name)]";

const query = `
(file_scoped_namespace_declaration name: (_) @package)
(namespace_declaration name: (_) @package)
(using_directive) @import

(class_declaration name: (_) @name (parameter_list)? @parameters) @define.class
(record_declaration name: (_) @name (parameter_list)? @parameters) @define.record
(struct_declaration name: (_) @name (parameter_list)? @parameters) @define.struct
(interface_declaration name: (_) @name) @define.interface
(enum_declaration name: (_) @name) @define.enum
(delegate_declaration name: (_) @name) @define.type
(method_declaration returns: (_) @type name: (_) @name) @define.method
(local_function_statement type: (_) @type name: (_) @name) @define.function
(constructor_declaration name: (_) @name) @define.constructor
(property_declaration type: (_) @type name: (_) @name . (_) @body) @define.field
(base_list ${TYPE} @base)
(primary_constructor_base_type type: (_) @base)

[(compilation_unit) (block) (lambda_expression) (anonymous_method_expression) (for_statement) (foreach_statement)
  (catch_clause) (using_statement) (switch_expression_arm) (indexer_declaration) (operator_declaration)
  (conversion_operator_declaration) (query_expression) (arrow_expression_clause)] @scope
(variable_declaration type: (_) @type (variable_declarator name: (_) @local ("=" . (_) @value)?))
(parameter type: (_)? @type name: (_) @local)
(parameter_list type: (_) @type name: (_) @local)
(implicit_parameter) @local
(tuple_pattern) @local
(enum_member_declaration name: (_) @local)
(foreach_statement type: (_) @type left: (identifier) @local)
(catch_declaration type: (_) @type name: (_) @local)
(declaration_pattern type: (_) @type name: (_) @local)
(declaration_expression type: (_) @type name: (_) @local)
(from_clause name: (_) @local)

[(invocation_expression) (object_creation_expression) (implicit_object_creation_expression)
  (constructor_initializer)] @call
(argument [(identifier) (member_access_expression)] @callback .)
[(identifier) (member_access_expression) (conditional_access_expression) (qualified_name)] @use
`;

const withArguments = parameterised(
  ["Task", "ValueTask", "Nullable"],
  new RegExp(
    "^(I?(ReadOnly)?(List|Collection|Dictionary|Set)|I(Async)?Enumerable|I(Ordered)?Queryable|HashSet|" +
      "DbSet|ConcurrentDictionary)$",
  ),
);

/** Methods that fetch a service from the container by its type. */
const CONTAINERS = /^(Get(Required)?(Keyed)?Service|Resolve)</;
/** Methods whose lambda is given each element. */
const LOOPS = new RegExp(
  String.raw`^(Select(Many)?|Where|Any|All|ForEach|(First|Single|Last)(OrDefault)?|(Order|Then|Group)By\w*|Sum|` +
    "Count|Include)(Async)?$",
);

const typeArguments = (generic: Node | undefined, reader: ExpressionReader): Chain[] =>
  namedChildrenOf(partOf(generic, "type_argument_list")).map((type) => reader.read(type));

const genericName: Rule = (node, reader) => {
  const type = [node.firstNamedChild?.text ?? UNKNOWN];
  const isConstructed = /^(invocation_expression|base_list)$/.test(node.parent?.type ?? "");
  return isConstructed ? type : withArguments(type, typeArguments(node, reader));
};

const identifier: Rule = (node, reader) => {
  const { parent, text } = node;
  if (parent?.type === "attribute") return [text.replace(/(Attribute)?$/, "Attribute")];
  if (parent?.type === "argument" && node.nextSibling?.type === ":") return [UNKNOWN];
  // In `new Cart { Total = 1 }`, the name is the new object's.
  const list = parent?.type === "assignment_expression" && !node.previousSibling ? parent.parent : undefined;
  return list?.type === "initializer_expression"
    ? [...reader.read(list.parent ?? undefined), text]
    : reader.lookUp(node);
};

function memberOf(object: Node | undefined, member: Node | undefined, reader: ExpressionReader): Chain {
  return [...reader.read(object), member?.text.replace(/<.*/s, "") ?? UNKNOWN];
}

const invocation: Rule = (node, reader) => {
  const method = field(field(node, "function"), "name");
  const [service] = CONTAINERS.test(method?.text ?? "") ? typeArguments(method, reader) : [];
  return service ? [...service, INSTANCE] : callRule("function")(node, reader);
};

/** `new(…)` makes what its variable or property is declared as. */
const implicitCreation: Rule = (node, reader) => {
  const holder = node.parent?.type === "variable_declarator" ? node.parent.parent : node.parent;
  return [...reader.read(field(holder, "type")), reader.invocation(node)];
};

function boundTo(local: Node, reader: ExpressionReader): Chain | undefined {
  const { parent } = local;
  if (parent?.type === "foreach_statement") return [...reader.read(field(parent, "right")), EACH];
  const callee = local.type === "implicit_parameter" ? field(parent?.parent?.parent?.parent, "function") : undefined;
  return LOOPS.test(field(callee, "name")?.text ?? "")
    ? [...reader.read(field(callee, "expression")), EACH]
    : undefined;
}

/** A `params` array has no node of its own. */
function parameters(list: Node): string[] {
  const named = namedChildrenOf(list).filter(({ type }) => type === "parameter");
  const rest = field(list, "type")?.text.replace(/\[\]$/, "");
  return [
    ...named.map((parameter) => simpleType(field(parameter, "type")?.text ?? "")),
    ...(rest ? [`${simpleType(rest)}...`] : []),
  ];
}

function refine(definition: Definition, node: Node): void {
  definition.doc &&= definition.doc
    .replace(/<\w+ (?:cref|name|langword)="(.*?)" ?\/>/g, "$1")
    .replace(/<\/?\w[^>]*>/g, "")
    .trim();
  const list = definition.parameters && namedChildrenOf(partOf(node, "parameter_list"));
  const optional = list?.findIndex(({ children }) => children.some(({ type }) => type === "=")) ?? -1;
  if (optional >= 0) definition.required = optional;
  if (/^(\[.*\]\s*)?this\s/.test(list?.[0]?.text ?? "")) definition.extends = true;
}

function imports(node: Node): Import[] {
  const [specifier = "", ...members] =
    namedChildrenOf(node)
      .at(-1)
      ?.text.replace(/^global::|<.*/gs, "")
      .split(/\s*\.\s*/) ?? [];
  const global = node.firstChild?.type === "global" || undefined;
  return [{ specifier, members, alias: field(node, "name")?.text ?? "*", global, line: lineOf(node) }];
}

function modules(files: FileFacts[], all: FileFacts[]): ModuleSystem {
  const system = namespaces(files);
  const projects = new Set(all.filter(({ path }) => path.endsWith(".csproj")).map(({ path }) => folderOf(path)));
  const projectOf = ({ path }: FileFacts): string => foldersAbove(path).find((folder) => projects.has(folder)) ?? "";
  const globals = new Map<string, string[]>();
  for (const file of files) {
    for (const { specifier, members, global } of file.code?.imports ?? [])
      if (global) append(globals, projectOf(file), [specifier, ...members].join("."));
  }
  const visible = new Map(
    files.map((file) => [file, unique([...enclosing(system.keyOf(file)), ...(globals.get(projectOf(file)) ?? [])])]),
  );
  return {
    ...system,
    find: (part, from) =>
      enclosing(system.keyOf(from))
        .map((key) => system.child(key, part))
        .find((key) => key !== undefined),
    visible: (file) => visible.get(file) ?? [],
  };
}

export const csharp: Language = {
  name: "csharp",
  grammar: "c-sharp",
  family: "csharp",
  extensions: [".cs"],
  query,
  expressions: {
    identifier,
    this: constant(THIS),
    base: constant(SUPER),
    generic_name: genericName,
    qualified_name: (node, reader) => memberOf(field(node, "qualifier"), field(node, "name"), reader),
    alias_qualified_name: (node) => [ROOT, field(node, "name")?.text ?? UNKNOWN],
    member_access_expression: (node, reader) => memberOf(field(node, "expression"), field(node, "name"), reader),
    conditional_access_expression: (node, reader) =>
      memberOf(field(node, "condition"), field(node.lastNamedChild, "name"), reader),
    invocation_expression: invocation,
    object_creation_expression: callRule("type"),
    implicit_object_creation_expression: implicitCreation,
    constructor_initializer: (node, reader) => [/^:\s*base/.test(node.text) ? SUPER : THIS, reader.invocation(node)],
    element_access_expression: item("expression"),
    argument: (node, reader) => reader.read(node.lastChild ?? undefined),
    await_expression: inner(0),
    parenthesized_expression: inner(0),
    postfix_unary_expression: inner(0),
    binary_expression: (node, reader) =>
      field(node, "operator")?.text === "??" ? inner("left")(node, reader) : [UNKNOWN],
    cast_expression: instanceOf("type"),
    as_expression: instanceOf("right"),
    nullable_type: inner("type"),
    array_type: (node, reader) => collectionOf(simpleType(node.text), reader.read(field(node, "type"))),
    predefined_type: name,
    string_literal: constant("string", INSTANCE),
    verbatim_string_literal: constant("string", INSTANCE),
    interpolated_string_expression: constant("string", INSTANCE),
    integer_literal: constant("int", INSTANCE),
    boolean_literal: constant("bool", INSTANCE),
    typeof_expression: constant("Type", INSTANCE),
  },
  overloads: true,
  implicitThis: true,
  sharedScope: true,
  qualifiedNames: true,
  capitalised: true,
  transparent:
    `Where OrderBy OrderByDescending ThenBy Skip Take Distinct Include AsNoTracking AsReadOnly ToList ToListAsync
    ToArray ConfigureAwait`.split(/\s+/),
  yielding: ["First", "Single", "Last", "Find"].flatMap((verb) =>
    ["", "Async", "OrDefault", "OrDefaultAsync"].map((end) => verb + end),
  ),
  imports,
  parameters,
  refine,
  argumentsOf: (node) => namedChildrenOf(partOf(node, "argument_list")),
  boundTo,
  isOpen: ({ kind, signature = "" }) => kind !== "method" && kind !== "field" && /\bpartial\b/.test(signature),
  testRole: ({ kind, annotations }) =>
    kind === "method" &&
    annotations?.some((annotation) => /(Fact|Theory|^Test(Case|Method)?|TestMethod)$/.test(annotation))
      ? "case"
      : undefined,
  modules,
};
