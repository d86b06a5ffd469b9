import type { Node } from "web-tree-sitter";
import { INSTANCE } from "../facts/chain.js";
import type { Import } from "../facts/code.js";
import type { FileFacts } from "../facts/file.js";
import { folderOf, isUnder, joinPath } from "../files/paths.js";
import { callRule, inner, instanceOf, member, name, type Rule, variable } from "../parse/expressions.js";
import type { Language, ModuleSystem } from "../parse/language.js";
import { field, lineOf, namedChildrenOf, unquote } from "../parse/syntax.js";

const query = `
(package_clause (_) @package)
(import_spec) @import

(type_spec name: (_) @name type: (struct_type)) @define.struct
(type_spec name: (_) @name type: (interface_type)) @define.interface
(type_spec name: (_) @name type: [(type_identifier) (qualified_type) (generic_type) (pointer_type) (function_type)
  (slice_type) (array_type) (map_type) (channel_type)]) @define.type
(type_alias name: (_) @name type: (_) @type) @define.type
(function_declaration name: (_) @name result: (_)? @type) @define.function
(method_declaration receiver: (_ (_ type: (_) @owner)) name: (_) @name result: (_)? @type) @define.method
(type_spec type: (interface_type (method_elem name: (_) @name result: (_)? @type) @define.method))
(type_spec type: (interface_type (type_elem . (_) @base .)))
(type_spec type: (struct_type (_ (field_declaration !name type: (_) @base))))

[(block) (func_literal) (function_type) (method_elem) (if_statement) (for_statement) (expression_switch_statement)
  (type_switch_statement)] @scope
(type_spec type: (struct_type (_ (field_declaration name: (_) @local type: (_) @type))))
(parameter_declaration name: (_) @local type: (_) @type)
(variadic_parameter_declaration name: (_) @local)
(var_spec name: (_) @local type: (_)? @type)
(var_spec . name: (_) @local value: (expression_list . (_) @value))
(const_spec name: (_) @local value: (expression_list . (_) @value)?)
(short_var_declaration left: (_) @local)
(short_var_declaration left: (expression_list . (_) @local) right: (expression_list . (_) @value))
(range_clause left: (_) @local)
(range_clause left: (expression_list (_) . (_) @local) right: (_) @value)
(type_switch_statement alias: (_) @local)

(call_expression) @call
(argument_list [(identifier) (selector_expression)] @callback)
(keyed_element (literal_element [(identifier) (selector_expression)] @callback) .)
[(identifier) (type_identifier) (qualified_type) (selector_expression)] @use
`;

/** In `Cart{Total: 1}`, the name is a field's. */
const identifier: Rule = (node, reader) => {
  const element = node.parent;
  const literal =
    element?.type === "literal_element" && element.nextSibling?.type === ":"
      ? element.parent?.parent?.parent
      : undefined;
  if (!literal || field(literal, "type")?.type === "map_type") return variable(node, reader);
  return [...reader.read(literal), node.text];
};

function imports(node: Node): Import[] {
  const specifier = unquote(field(node, "path")?.text ?? "");
  const given = field(node, "name")?.text;
  const usual = specifier.replace(/[./]v\d+$/, "").replace(/^.*\/(go-)?|-go$/g, "");
  return [
    {
      specifier,
      members: [],
      alias: given === "." ? "*" : (given ?? usual),
      implied: given ? undefined : true,
      line: lineOf(node),
    },
  ];
}

/** One type for each parameter, without its package, which two files may name differently. */
function parameters(list: Node): string[] {
  return namedChildrenOf(list).flatMap((parameter) => {
    const type = field(parameter, "type")?.text.replace(/\w+\.(?=\w)|\s/g, "") ?? "";
    return Array<string>(Math.max(1, parameter.childrenForFieldName("name").length)).fill(type);
  });
}

function modules(files: FileFacts[], all: FileFacts[]): ModuleSystem {
  const roots = all
    .flatMap(({ path, manifest }) =>
      manifest?.ecosystem === "go" && manifest.name ? { folder: folderOf(path), name: manifest.name } : [],
    )
    .sort((a, b) => b.folder.length - a.folder.length);
  const byName = roots.toSorted((a, b) => b.name.length - a.name.length);
  // A file that a build tag leaves out, such as a generator's, is often a program.
  const libraries = files.filter(({ code }) => !/^main$|_test$/.test(code?.package ?? ""));
  const declared = new Map(libraries.map(({ path, code }) => [folderOf(path), code?.package]));
  return {
    declaredName: (key) => declared.get(key),
    // A test package shares its folder with the package that it tests, but not its names.
    keyOf: ({ path, code }) => folderOf(path) + (code?.package?.endsWith("_test") ? " test" : ""),
    nameOf({ path }) {
      const root = roots.find(({ folder }) => isUnder(path, folder));
      return joinPath(root?.name ?? "", folderOf(path).slice(root?.folder.length));
    },
    find(specifier) {
      const root = byName.find((candidate) => isUnder(specifier, candidate.name));
      return root && joinPath(root.folder, specifier.slice(root.name.length + 1));
    },
  };
}

export const go: Language = {
  name: "go",
  family: "go",
  extensions: [".go"],
  query,
  expressions: {
    identifier,
    selector_expression: member("operand", "field"),
    call_expression: (node, reader) =>
      field(node, "function")?.text === "new"
        ? [...reader.read(namedChildrenOf(field(node, "arguments"))[0]), INSTANCE]
        : callRule("function")(node, reader),
    composite_literal: instanceOf("type"),
    type_assertion_expression: instanceOf("type"),
    unary_expression: inner("operand"),
    parenthesized_expression: inner(0),
    type_identifier: name,
    package_identifier: name,
    qualified_type: member("package", "name"),
    pointer_type: inner(0),
    generic_type: inner("type"),
    parameter_list: inner(0),
    parameter_declaration: inner("type"),
    // A slice or a map has no methods, so it can stand for its elements.
    slice_type: inner("element"),
    map_type: inner("value"),
    index_expression: inner("operand"),
  },
  wrappers: ["type_declaration"],
  sharedScope: true,
  structural: true,
  capitalised: true,
  imports,
  parameters,
  refine(definition, { parent }) {
    if (parent?.type === "const_spec" && !definition.signature?.startsWith("const"))
      definition.signature = `const ${definition.signature}`;
  },
  testRole: ({ kind, name }, inTestFile) =>
    inTestFile && kind === "function" && /^(Test|Benchmark|Fuzz|Example)(?![a-z])/.test(name) ? "case" : undefined,
  modules,
};
