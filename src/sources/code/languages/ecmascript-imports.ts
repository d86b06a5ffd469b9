// ES modules and CommonJS. An export under another name is read as an import from the file itself.
import type { Node } from "web-tree-sitter";
import { type Import, OWN_FILE } from "../facts/code.js";
import { field, isString, lineOf, namedChildrenOf, partOf, unquote } from "../parse/syntax.js";

type Bound = Omit<Import, "specifier">;

export function imports(node: Node): Import[] {
  if (node.type === "assignment_expression") return commonExports(field(node, "right"));
  if (node.type === "comment") {
    return [{ specifier: `./${/path=["'](.*?)["']/.exec(node.text)?.[1]}`, members: [], line: lineOf(node) }];
  }
  const isCall = node.type === "call_expression";
  const source = isCall ? namedChildrenOf(field(node, "arguments"))[0] : sourceOf(node);
  if (source && (!isString(source) || source.text.includes("${"))) return [];
  const specifier = source ? unquote(source.text) : OWN_FILE;
  if (isCall && !source) return [];
  const names = isCall ? loaded(node) : [...defaultExport(node), ...namedChildrenOf(node).flatMap(clause)];
  if (names.length > 0 || !source) return names.map((bound) => ({ specifier, ...bound }));
  const isAll = node.children.some(({ type }) => type === "*");
  return [{ specifier, members: [], alias: isAll ? "*" : undefined, line: lineOf(node) }];
}

function sourceOf(statement: Node): Node | undefined {
  return field(statement, "source") ?? field(partOf(statement, "import_require_clause"), "source");
}

function bind(alias: Node | undefined, ...members: string[]): Bound[] {
  return alias ? [{ members, alias: alias.text, line: lineOf(alias) }] : [];
}

function clause(node: Node): Bound[] {
  switch (node.type) {
    case "import_clause":
      return namedChildrenOf(node).flatMap((part) =>
        part.type === "identifier" ? bind(part, "default") : clause(part),
      );
    case "named_imports":
    case "export_clause":
      return namedChildrenOf(node).flatMap((item) =>
        bind(field(item, "alias") ?? field(item, "name"), field(item, "name")?.text ?? ""),
      );
    case "namespace_import":
    case "namespace_export":
    case "import_require_clause":
      return bind(namedChildrenOf(node)[0]);
    default:
      return [];
  }
}

function defaultExport(statement: Node): Bound[] {
  if (!statement.children.some(({ type }) => type === "default")) return [];
  return asDefault(field(statement, "declaration") ?? field(statement, "value"));
}

function asDefault(value: Node | undefined): Bound[] {
  // A wrapper, as in `export default memo(Cart)`, stands for what it wraps.
  if (value?.type === "call_expression") {
    const [only, ...others] = namedChildrenOf(field(value, "arguments"));
    return others.length === 0 ? asDefault(only) : [];
  }
  const name = value?.type === "identifier" ? value : field(value, "name");
  return name ? [{ members: [name.text], alias: "default", line: lineOf(name) }] : [];
}

/** What `module.exports = …` makes the module stand for. */
function commonExports(value: Node | undefined): Import[] {
  if (!value) return [];
  const own = (bound: Bound): Import => ({ specifier: OWN_FILE, ...bound });
  if (value.type === "object") {
    const renamed = namedChildrenOf(value).filter((pair) => field(pair, "value")?.type === "identifier");
    return renamed.flatMap((pair) => bind(field(pair, "key"), field(pair, "value")?.text ?? "")).map(own);
  }
  if (field(value, "body")) return [own({ members: ["exports"], alias: "default", line: lineOf(value) })];
  if (value.type === "identifier") return asDefault(value).map(own);
  // var app = exports = module.exports = {};
  let holder = value.parent;
  while (holder?.type === "assignment_expression") holder = holder.parent;
  return asDefault(field(holder, "name")).map(own);
}

/** The names that `const { a, b: c } = require(…)` or `= await import(…)` binds. */
function loaded(call: Node): Bound[] {
  let holder = call.parent?.type === "await_expression" ? call.parent.parent : call.parent;
  // const Cart = lazy(() => import("./Cart"))
  const wrapper = holder?.type === "arrow_function" ? holder.parent?.parent : undefined;
  if (
    wrapper?.parent?.type === "variable_declarator" &&
    /lazy|dynamic|loadable|async/i.test(field(wrapper, "function")?.text ?? "")
  ) {
    return bind(field(wrapper.parent, "name"), "default");
  }
  const members: string[] = [];
  for (; holder?.type === "member_expression"; holder = holder.parent)
    members.push(field(holder, "property")?.text ?? "");
  if (field(holder, "left")?.text === "module.exports") return [{ members, alias: "default", line: lineOf(call) }];
  const target = holder?.type === "variable_declarator" ? field(holder, "name") : undefined;
  if (target?.type !== "object_pattern") return bind(target, ...members);
  return namedChildrenOf(target).flatMap((item) =>
    bind(field(item, "value") ?? item, ...members, (field(item, "key") ?? item).text),
  );
}
