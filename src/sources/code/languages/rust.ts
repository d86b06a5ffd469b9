import type { Node } from "web-tree-sitter";
import { CALL, THIS } from "../facts/chain.js";
import type { Import } from "../facts/code.js";
import type { FileFacts } from "../facts/file.js";
import { folderOf, foldersAbove, isUnder, joinPath } from "../files/paths.js";
import { callRule, constant, generic, inner, instanceOf, member, type Rule, variable } from "../parse/expressions.js";
import type { Language, ModuleSystem } from "../parse/language.js";
import { around, field, lineOf, namedChildrenOf } from "../parse/syntax.js";

const query = `
[(use_declaration) (extern_crate_declaration) (mod_item !body)] @import

(struct_item name: (_) @name) @define.struct
(union_item name: (_) @name) @define.struct
(enum_item name: (_) @name) @define.enum
(trait_item name: (_) @name) @define.trait
(source_file (type_item name: (_) @name type: (_) @type) @define.type)
(mod_item name: (_) @name body: (_)) @define.module
(impl_item type: (_) @name @owner) @define.extension
(function_item name: (_) @name return_type: (_)? @type) @define.function
(function_signature_item name: (_) @name return_type: (_)? @type) @define.function
(macro_definition name: (_) @name . (_) @body) @define.function
(impl_item trait: (_) @base)
(trait_item bounds: (_ [(type_identifier) (scoped_type_identifier) (generic_type)] @base))

[(block) (closure_expression) (match_arm) (for_expression) (if_expression) (while_expression)] @scope
(struct_item body: (_ (field_declaration name: (_) @local type: (_) @type)))
(enum_variant name: (_) @local)
(const_item name: (_) @local type: (_) @type value: (_)? @value)
(static_item name: (_) @local type: (_) @type value: (_)? @value)
(parameter pattern: (_) @local type: (_) @type)
(closure_parameters [(identifier) (tuple_pattern) (reference_pattern)] @local)
(let_declaration pattern: (_) @local type: (_)? @type value: (_)? @value)
(let_condition pattern: (_) @local)
(let_condition pattern: (tuple_struct_pattern type: (_) @wrapper . (identifier) @local .) value: (_) @value
  (#any-of? @wrapper "Some" "Ok"))
(for_expression pattern: (_) @local)
(match_pattern . (_) @local)

[(call_expression) (macro_invocation)] @call
(token_tree (identifier) @call . (token_tree))
(arguments [(identifier) (scoped_identifier)] @callback)
[(identifier) (type_identifier) (scoped_identifier) (scoped_type_identifier) (field_expression)] @use
`;

const WRAPPERS = ["Box", "Rc", "Arc", "Option", "Result"];

const typeName: Rule = ({ text }) => [text === "Self" ? THIS : text];

/** The arguments of a macro are not parsed, but `a.b(…)` and `a::b(…)` can be read from their tokens. */
const identifier: Rule = (node, reader) => {
  if (node.text === "Self") return [THIS];
  if (node.parent?.type !== "token_tree") return variable(node, reader);
  const separator = node.previousSibling;
  const object = separator && /^(\.|::)$/.test(separator.type) ? separator.previousSibling : undefined;
  const chain = object ? [...reader.read(object), node.text] : variable(node, reader);
  return node.nextSibling?.text.startsWith("(") ? [...chain, CALL] : chain;
};

const path: Rule = (node, reader) => {
  const start = field(node, "path");
  // The start of a path is a module or a type, never a local.
  if (start && /^(identifier|self)$/.test(start.type))
    return [...typeName(start, reader), field(node, "name")?.text ?? ""];
  return member("path", "name")(node, reader);
};

/** Each leaf of `use a::{b, c::{self, d as e}, f::*}`. */
function leaves(node: Node | undefined, above: string[]): { parts: string[]; alias?: string; line: number }[] {
  if (!node) return [];
  const under = (part: Node | undefined): string[] =>
    [...above, ...(part?.text.split(/\s*::\s*/) ?? [])].filter(Boolean);
  const line = lineOf(node);
  if (node.type === "use_list") return namedChildrenOf(node).flatMap((item) => leaves(item, above));
  if (node.type === "scoped_use_list") return leaves(field(node, "list"), under(field(node, "path")));
  if (node.type === "use_wildcard") return [{ parts: under(namedChildrenOf(node)[0]), alias: "*", line }];
  const renamed = field(node, "alias");
  const parts = under(renamed ? field(node, "path") : node).filter((part, index) => part !== "self" || index === 0);
  return [{ parts, alias: renamed?.text ?? parts.at(-1), line }];
}

function imports(node: Node): Import[] {
  const declared = field(node, "name")?.text;
  if (declared && node.type !== "mod_item") {
    return [{ specifier: declared, members: [], alias: field(node, "alias")?.text ?? declared, line: lineOf(node) }];
  }
  if (declared) return [{ specifier: "self", members: [declared], alias: declared, line: lineOf(node) }];
  const isInline = around(node, /^mod_item$/) !== undefined;
  return leaves(field(node, "argument"), []).map(({ parts: [first = "", ...members], alias, line }) => {
    // In a module written inside a file, `super` is that file.
    return { specifier: isInline && first === "super" ? "self" : first, members, alias, line };
  });
}

function modules(files: FileFacts[], all: FileFacts[]): ModuleSystem {
  const keyOf = (file: Pick<FileFacts, "path">): string => file.path.replace(/(^|\/)(mod|lib|main)\.rs$|\.rs$/, "");
  const keys = new Set(files.map(keyOf));
  const manifests = all.flatMap(({ path: file, manifest }) =>
    manifest?.ecosystem === "cargo" ? { file, ...manifest } : [],
  );
  const crates = manifests.flatMap(({ file, name: packageName, entries = {} }) =>
    Object.entries(entries).map(([name, [root = ""]]) => ({
      packageName,
      name: name.replaceAll("-", "_"),
      key: keyOf({ path: joinPath(folderOf(file), root) }),
    })),
  );
  const roots = new Set(files.filter((file) => /(^|\/)(lib|main)\.rs$/.test(file.path)).map(keyOf));
  const renames = manifests.flatMap(({ file, dependencies }) =>
    dependencies.flatMap(({ name, alias }) =>
      alias ? { folder: folderOf(file), name, alias: alias.replaceAll("-", "_") } : [],
    ),
  );
  const crateNamed = (specifier: string, from: FileFacts): string | undefined => {
    const renamed = renames.findLast(({ folder, alias }) => alias === specifier && isUnder(from.path, folder));
    return crates.find(({ name, packageName }) => (renamed ? packageName === renamed.name : name === specifier))?.key;
  };
  const known = (key: string): string | undefined => (keys.has(key) ? key : undefined);
  const child = (key: string, part: string): string | undefined =>
    known(part === "super" ? folderOf(key) : joinPath(key, part));
  const rootOf = (file: FileFacts): string => foldersAbove(file.path).find((key) => roots.has(key)) ?? keyOf(file);
  return {
    keyOf,
    nameOf(file) {
      const crate = crates.find(({ key }) => isUnder(file.path, key));
      return joinPath(crate?.name ?? "", keyOf(file).slice(crate?.key.length)).replaceAll("/", "::");
    },
    find(specifier, from) {
      if (specifier === "crate") return rootOf(from);
      if (specifier === "self") return keyOf(from);
      return child(keyOf(from), specifier) ?? crateNamed(specifier, from);
    },
    // A test or an example is a crate of its own, with its modules beside it.
    child: (key, part) =>
      child(key, part) ??
      (/(^|\/)(tests|examples|benches)$/.test(folderOf(key)) ? child(folderOf(key), part) : undefined),
    separator: "::",
  };
}

export const rust: Language = {
  name: "rust",
  family: "rust",
  extensions: [".rs"],
  query,
  expressions: {
    identifier,
    self: constant(THIS),
    crate: typeName,
    super: typeName,
    field_expression: member("value", "field"),
    scoped_identifier: path,
    scoped_type_identifier: path,
    call_expression: callRule("function"),
    macro_invocation: (node) => [`${field(node, "macro")?.text}!`, CALL],
    generic_function: inner("function"),
    struct_expression: instanceOf("name"),
    try_expression: inner(0),
    await_expression: inner(0),
    parenthesized_expression: inner(0),
    reference_expression: inner("value"),
    type_identifier: typeName,
    primitive_type: typeName,
    generic_type: generic("type", "type_arguments", WRAPPERS),
    reference_type: inner("type"),
    dynamic_type: inner("trait"),
    abstract_type: inner("trait"),
  },
  qualifiedNames: true,
  transparent: ["unwrap", "expect", "clone", "as_ref", "as_mut", "to_owned", "map_err", "context", "with_context"],
  imports,
  nameOf: ({ text }, { type }) =>
    type === "macro_definition" ? `${text}!` : text.replace(/<.*|&('\w+)?|\b(mut|dyn)\b|\w+::|\s/gs, ""),
  testRole({ annotations = [] }) {
    if (annotations.some((annotation) => /(^|::)(test|bench)$/.test(annotation))) return "case";
    return annotations.includes("cfg(test)") ? "support" : undefined;
  },
  modules,
};
