import type { Node } from "web-tree-sitter";
import { CALL, type Chain, EACH, INSTANCE, SUPER, THIS, UNKNOWN } from "../facts/chain.js";
import type { Import } from "../facts/code.js";
import {
  constant,
  type ExpressionReader,
  firstKnown,
  inner,
  item,
  lastReturn,
  member,
  nullable,
  parameterised,
  type Rule,
} from "../parse/expressions.js";
import type { Language } from "../parse/language.js";
import { field, isString, lineOf, namedChildrenOf, unquote } from "../parse/syntax.js";
import { pythonModules } from "./python-modules.js";

const query = `
[(import_statement) (import_from_statement)] @import

(class_definition name: (_) @name) @define.class
(function_definition name: (_) @name return_type: (_)? @type) @define.function
(class_definition superclasses: (argument_list [(identifier) (attribute) (subscript)] @base))

[(lambda) (list_comprehension) (set_comprehension) (dictionary_comprehension) (generator_expression)] @scope
(parameters [(identifier) (list_splat_pattern) (dictionary_splat_pattern)] @local)
(lambda_parameters (identifier) @local)
(default_parameter name: (_) @local value: (_) @value)
(typed_parameter . (_) @local type: (_) @type)
(typed_default_parameter name: (_) @local type: (_) @type)
(assignment left: [(identifier) (pattern_list) (tuple_pattern)] @local type: (_)? @type right: (_)? @value)
(assignment left: (attribute object: (identifier) @self attribute: (_) @field) type: (_)? @type right: (_)? @value
  (#eq? @self "self"))
(named_expression name: (_) @local value: (_) @value)
(for_statement left: (_) @local)
(for_in_clause left: (_) @local)
(as_pattern . (_) @value alias: (as_pattern_target (identifier) @local))

(call) @call
(parameters [(identifier) (typed_parameter)] @injected)
(decorator [(identifier) (attribute)] @callback)
(call arguments: (argument_list [(identifier) (attribute)] @callback))
(keyword_argument value: [(identifier) (attribute)] @callback)
[(identifier) (attribute)] @use
(type (string)) @use
`;

const WRAPPERS = ["Optional", "Annotated", "Final", "ClassVar", "Mapped", "Type", "type"];
const COLLECTIONS = /^([Ll]ist|[Ss]et|[Dd]ict|(Mutable)?(Sequence|Mapping)|Iterable|Iterator|Collection)$/;
const withArguments = parameterised(WRAPPERS, COLLECTIONS);

const identifier: Rule = (node, reader) => (/^(self|cls|Self)$/.test(node.text) ? [THIS] : reader.lookUp(node));

const invocation: Rule = (node, reader) => {
  const callee = field(node, "function");
  return callee?.text === "super" ? [SUPER] : [...reader.read(callee), reader.invocation(node)];
};

const genericType: Rule = (node, reader) =>
  typeWith(namedChildrenOf(node)[0], namedChildrenOf(namedChildrenOf(node).at(-1)), reader);

function typeWith(type: Node | undefined, given: Node[], reader: ExpressionReader): Chain {
  return withArguments(
    reader.read(type),
    given.map((argument) => (isString(argument) ? quotedType(argument) : reader.read(argument))),
  );
}

function quotedType({ text }: Node): Chain {
  const name = unquote(text).replace(/ *\| *None$|^Optional\[(.*)\]$/, "$1");
  return /^[\w.]+$/.test(name) ? name.split(".") : [UNKNOWN];
}

/** pytest gives a test, and a fixture, the results of the fixtures that its parameters are named after. */
function takesFixtures(definition: Node | null): boolean {
  const decorators =
    definition?.parent?.type === "decorated_definition" ? namedChildrenOf(definition.parent).slice(0, -1) : [];
  return (
    /^test/.test(field(definition, "name")?.text ?? "") || decorators.some(({ text }) => /^@[\w.]*fixture\b/.test(text))
  );
}

/** Only a fixture's result is what it yields. */
function returned(body: Node): Node | undefined {
  const statement = namedChildrenOf(body).find((part) => part.firstNamedChild?.type === "yield");
  return statement && takesFixtures(body.parent) ? namedChildrenOf(statement.firstNamedChild)[0] : lastReturn(body);
}

function boundTo(local: Node, reader: ExpressionReader): Chain | undefined {
  const loop = local.parent;
  if (loop?.type === "parameters") return takesFixtures(loop.parent) ? [local.text, CALL] : undefined;
  return loop && /^for_(statement|in_clause)$/.test(loop.type)
    ? [...reader.read(field(loop, "right")), EACH]
    : undefined;
}

/** `Base[T]` among a class's bases is a type, and so is a capitalised name with brackets. */
const subscript: Rule = (node, reader) => {
  const value = field(node, "value");
  const isType = /(^|\.)(_?[A-Z]\w*[a-z]\w*|list|set|dict|type)$/.test(value?.text ?? "");
  if (node.parent?.parent?.type === "class_definition") return reader.read(value);
  return isType ? typeWith(value, node.childrenForFieldName("subscript"), reader) : item("value")(node, reader);
};

/** A type may be written in quotes. */
const annotation: Rule = (node, reader) => {
  const [type] = namedChildrenOf(node);
  return isString(type) ? quotedType(type) : reader.read(type);
};

function imports(node: Node): Import[] {
  const from = field(node, "module_name")?.text;
  const split = (dotted: string): Pick<Import, "specifier" | "members"> => {
    const [, dots = "", rest = ""] = /^(\.*)(.*)$/s.exec(dotted) ?? [];
    const parts = rest.split(".").filter(Boolean);
    return { specifier: dots || (parts.shift() ?? ""), members: parts };
  };
  const names = node.childrenForFieldName("name");
  if (from && names.length === 0) return [{ ...split(from), alias: "*", line: lineOf(node) }];
  return names.flatMap((item) => {
    const dotted = (field(item, "name") ?? item).text;
    const alias = field(item, "alias")?.text;
    const line = lineOf(item);
    const target = split(from ? `${from}${from.endsWith(".") ? "" : "."}${dotted}` : dotted);
    if (from || alias || target.members.length === 0) return { ...target, alias: alias ?? dotted, line };
    // `import a.b` loads b, and binds a.
    return [
      { ...target, line },
      { ...target, members: [], alias: target.specifier, line },
    ];
  });
}

function docstring(body: Node): string | undefined {
  const first = body.firstNamedChild?.isExtra ? namedChildrenOf(body)[0] : body.firstNamedChild;
  const text = first?.type === "expression_statement" ? namedChildrenOf(first)[0] : undefined;
  return isString(text)
    ? unquote(text.text)
        .replace(/^[ \t]+/gm, "")
        .trim()
    : undefined;
}

export const python: Language = {
  name: "python",
  family: "python",
  extensions: [".py", ".pyi"],
  query,
  expressions: {
    identifier,
    attribute: member("object", "attribute"),
    call: invocation,
    await: inner(0),
    parenthesized_expression: inner(0),
    assignment: inner("right"),
    subscript,
    type: annotation,
    generic_type: genericType,
    union_type: nullable,
    binary_operator: (node, reader) => (field(node, "operator")?.text === "|" ? nullable(node, reader) : [UNKNOWN]),
    string: constant("str", INSTANCE),
    member_type: member(0, -1),
    boolean_operator: (node, reader) => firstKnown(namedChildrenOf(node), reader),
    conditional_expression: (node, reader) => firstKnown(namedChildrenOf(node).toSpliced(1, 1), reader),
    list: constant("list", INSTANCE),
    dictionary: constant("dict", INSTANCE),
  },
  wrappers: ["decorated_definition"],
  constructorName: "__init__",
  transparent: ["copy"],
  yielding: ["get", "pop", "setdefault"],
  imports,
  boundTo,
  injected(parameter) {
    const name = (parameter.firstNamedChild ?? parameter).text;
    return name !== "self" && takesFixtures(parameter.parent?.parent ?? null) ? [name, CALL] : undefined;
  },
  returned,
  docstring,
  testRole: ({ kind, name }, inTestFile) =>
    inTestFile && kind !== "class" && kind !== "field" && name.startsWith("test") ? "case" : undefined,
  modules: pythonModules,
};
