import type { Node } from "web-tree-sitter";
import { CALL, type Chain, EACH, INSTANCE, ROOT, SUPER, THIS, UNKNOWN } from "../facts/chain.js";
import type { Definition, Import } from "../facts/code.js";
import type { FileFacts } from "../facts/file.js";
import {
  collectionOf,
  type ExpressionReader,
  inner,
  item,
  lastReturn,
  member,
  nullable,
  type Rule,
} from "../parse/expressions.js";
import type { Language, ModuleSystem } from "../parse/language.js";
import { around, field, lineOf, namedChildrenOf, partOf, unquote } from "../parse/syntax.js";
import { namespaces } from "./namespaces.js";

const NAME = "[(name) (qualified_name)]";

const query = `
(namespace_definition name: (_) @package)
(namespace_use_declaration) @import

(class_declaration name: (_) @name) @define.class
(interface_declaration name: (_) @name) @define.interface
(trait_declaration name: (_) @name) @define.trait
(enum_declaration name: (_) @name) @define.enum
(anonymous_class "class" @name) @define.class
(function_definition name: (_) @name return_type: (_)? @type) @define.function
(method_declaration name: (_) @name return_type: (_)? @type) @define.method
(const_element . (name) @name . (_) @value @body) @define.field
(base_clause ${NAME} @base)
(class_interface_clause ${NAME} @base)
(use_declaration ${NAME} @base)
(function_call_expression function: (name) @runner
  arguments: (_ . (_ [(string) (encapsed_string)] @name) . (_ [(anonymous_function) (arrow_function)] @function))
  (#any-of? @runner "it" "test")) @define.test

[(program) (anonymous_function) (arrow_function)] @scope
(enum_case name: (_) @local)
(property_declaration type: (_)? @type (property_element name: (_ (name) @local)))
(property_promotion_parameter type: (_)? @type name: (_ (name) @local @field))
(simple_parameter type: (_)? @type name: (_ (name) @local))
(variadic_parameter name: (_ (name) @local))
(assignment_expression left: (variable_name (name) @local) right: (_) @value)
(assignment_expression left: (member_access_expression object: (_) @self name: (name) @field) right: (_) @value
  (#eq? @self "$this"))
(catch_clause type: (_ . (_) @type) name: (_ (name) @local))
(foreach_statement "as" . (variable_name (name) @local))
(foreach_statement (pair (variable_name (name) @local)))

[(function_call_expression) (member_call_expression) (nullsafe_member_call_expression) (scoped_call_expression)
  (object_creation_expression)] @call
(array_creation_expression . (_ . (_) .) . (_ . (string) .) .) @callback
[(member_access_expression) (nullsafe_member_access_expression) (class_constant_access_expression)
  (scoped_property_access_expression)] @use
(named_type ${NAME} @use)
(attribute ${NAME} @use)
(object_creation_expression ${NAME} @use)
(class_constant_access_expression . ${NAME} @use)
(scoped_call_expression scope: ${NAME} @use)
(binary_expression ${NAME} @use)
(argument ${NAME} @use .)
(return_statement ${NAME} @use)
`;

/** Functions and methods that fetch a service from a container by its class. */
const CONTAINERS = /^(app|resolve|make|get|createMock|mock)$/;

function typeNamed(text: string): Chain {
  if (/^(self|static|\$this)$/i.test(text)) return [THIS];
  return text === "parent" ? [SUPER] : text.split("\\").map((part) => part || ROOT);
}

const typeName: Rule = ({ text }) => typeNamed(text);

const variableName: Rule = (node, reader) => {
  const name = node.firstNamedChild;
  if (node.text === "$this") return [THIS];
  return name && reader.isLocal(name) ? reader.lookUp(name) : [UNKNOWN];
};

function invocation(object: string | undefined): Rule {
  return (node, reader) => {
    const name = field(node, object ? "name" : "function");
    const service = CONTAINERS.test(name?.text ?? "") ? field(node, "arguments")?.firstNamedChild : undefined;
    if (service && /^[\w\\]+::class$/.test(service.text)) return [...reader.read(service), INSTANCE];
    if (!object) return [...reader.read(name), CALL];
    return [...reader.read(field(node, object)), name?.type === "name" ? name.text : UNKNOWN, CALL];
  };
}

const classConstant: Rule = (node, reader) =>
  node.lastChild?.text === "class" ? inner(0)(node, reader) : member(0, -1)(node, reader);

/** `[Cart::class, "total"]` and `[$this, "total"]` name a method. */
const array: Rule = (node, reader) => {
  const [holder, method, ...others] = namedChildrenOf(node);
  if (!holder || !method || others.length > 0 || !/^(\$this|[\w\\]+::class)$/.test(holder.text))
    return ["array", INSTANCE];
  return [...reader.read(holder.firstNamedChild ?? undefined), unquote(method.text)];
};

/** The type that a tag of the comment above a declaration gives. */
function documented(declaration: Node | undefined, tag: RegExp): Chain | undefined {
  const comment = declaration?.previousNamedSibling;
  const written = comment?.type === "comment" ? tag.exec(comment.text)?.[1] : undefined;
  const type = written?.replace(/^\?|^null\||\|null$/g, "") ?? "";
  const [, collection = "array", element] =
    /^(?:([\w\\]+)<(?:\w+, ?)?|(?=.*\[\]$))([\w\\]+)(?:>|\[\])$/.exec(type) ?? [];
  const isCollection = /array|list|iterable|Collection|Builder/.test(collection);
  if (element) return isCollection ? collectionOf("array", typeNamed(element)) : [...typeNamed(collection), INSTANCE];
  return /^(\\?[A-Z][\w\\]*|self|static|\$this)$/.test(type) ? [...typeNamed(type), INSTANCE] : undefined;
}

const TYPE = String.raw`((?:[^\s<]|<[^>]*>)+)`;
const VAR_TAG = new RegExp(`@var +${TYPE}`);
const RETURN_TAG = new RegExp(`@return +${TYPE}`);

function boundTo(local: Node, reader: ExpressionReader): Chain | undefined {
  const holder = local.parent?.parent;
  if (holder?.type === "property_element") return documented(holder.parent ?? undefined, VAR_TAG);
  if (holder?.type === "simple_parameter")
    return documented(holder.parent?.parent ?? undefined, new RegExp(`@param +${TYPE} +\\$${local.text}\\b`));
  const isValue = holder?.type === "foreach_statement" || (holder?.type === "pair" && !local.parent?.nextNamedSibling);
  return isValue ? [...reader.read(namedChildrenOf(around(local, /^foreach_statement$/))[0]), EACH] : undefined;
}

function refine(definition: Definition, node: Node): void {
  if (definition.kind !== "method" && definition.kind !== "function") return;
  definition.value = documented(node, RETURN_TAG) ?? definition.value;
}

function imports(node: Node): Import[] {
  const group = field(node, "body");
  const prefix = group ? `${partOf(node, "namespace_name")?.text}\\` : "";
  return namedChildrenOf(group ?? node).map((clause) => {
    const parts = (prefix + (clause.firstNamedChild?.text ?? "")).split("\\").filter(Boolean);
    return { specifier: "", members: parts, alias: field(clause, "alias")?.text ?? parts.at(-1), line: lineOf(clause) };
  });
}

function modules(files: FileFacts[]): ModuleSystem {
  const system = namespaces(files, "\\");
  return {
    ...system,
    // An import is written from the root, and any other name from the file's namespace.
    find: (name, from) => (name ? system.child(system.keyOf(from), name) : ""),
    visible: () => [""],
  };
}

export const php: Language = {
  name: "php",
  family: "php",
  extensions: [".php"],
  query,
  expressions: {
    name: typeName,
    qualified_name: typeName,
    relative_scope: typeName,
    variable_name: variableName,
    member_access_expression: member("object", "name"),
    nullsafe_member_access_expression: member("object", "name"),
    scoped_property_access_expression: (node, reader) => [
      ...inner("scope")(node, reader),
      field(node, "name")?.text.slice(1) ?? UNKNOWN,
    ],
    class_constant_access_expression: classConstant,
    function_call_expression: invocation(undefined),
    member_call_expression: invocation("object"),
    nullsafe_member_call_expression: invocation("object"),
    scoped_call_expression: invocation("scope"),
    object_creation_expression: (node, reader) => [...inner(0)(node, reader), CALL],
    array_creation_expression: array,
    subscript_expression: item(0),
    argument: inner(-1),
    parenthesized_expression: inner(0),
    clone_expression: inner(0),
    assignment_expression: inner("right"),
    named_type: inner(0),
    optional_type: inner(0),
    union_type: nullable,
  },
  wrappers: ["const_declaration"],
  constructorName: "__construct",
  sharedScope: true,
  qualifiedNames: true,
  transparent:
    `query newQuery where whereIn whereHas whereNull whereNotNull with withCount withTrashed orderBy latest select
    get all filter fresh refresh fill forceFill`.split(/\s+/),
  yielding: "find findOrFail first firstOrFail firstOrNew firstOrCreate updateOrCreate create last".split(" "),
  imports,
  nameOf: (_, node) =>
    node.type === "anonymous_class" ? `$${partOf(node, "base_clause")?.firstNamedChild?.text ?? "class"}` : undefined,
  refine,
  boundTo,
  returned: lastReturn,
  testRole: ({ kind, name, doc = "", annotations }, inTestFile) =>
    inTestFile && kind === "method" && (name.startsWith("test") || /@test\b/.test(doc) || annotations?.includes("Test"))
      ? "case"
      : undefined,
  modules,
};
