// Which files of one repo an import in another loads, by the module names that extraction records.
import { append } from "../../../base/collections.js";
import type { Graph, GraphNode } from "../../../index/graph/model.js";
import { textProp } from "../../../index/graph/names.js";
import { isFile, isTest } from "./code.js";

const SCRIPTS = /^(typescript|tsx|javascript|jsx)$/;
/** A package is imported by what it builds, and extracted from what it is built of. */
const LAYOUT_FOLDERS = /\/(?:src|lib|dist|build|esm|cjs)(?=\/|$)|(?:\/index)?\.[cm]?[jt]sx?$|\/index$/g;
const LAST_NAME = /(?:\.|::)[^.:]*$/;

interface Loaded {
  files: GraphNode[];
  /** The import names the package, and not which of these files it needs. */
  inferred: boolean;
}

export function externalImportsOf(graph: Graph, node: GraphNode): string[] {
  const listed = node.props.external_imports;
  if (listed) return [listed].flat().map(String);
  if (!node.props.module) return [];
  // A long list is kept as text.
  return graph.sections(node).flatMap(({ name, text }) => (name === "external_imports" ? text.split("\n") : []));
}

function familyOf(file: GraphNode): string {
  const lang = textProp(file, "lang") ?? "";
  return SCRIPTS.test(lang) ? "script" : lang;
}

/** Nothing when the graph has no modules to import. */
export function moduleFinder(graph: Graph): ((specifier: string, importer: GraphNode) => Loaded) | undefined {
  const packages = graph.ofKind("package").flatMap((node) => textProp(node, "name") ?? []);
  const packageOf = (name: string): string | undefined => packages.find((known) => `${name}/`.startsWith(`${known}/`));
  const scriptKey = (name: string, owner: string): string =>
    owner + name.slice(owner.length).replace(LAYOUT_FOLDERS, "");
  const modules = new Map<string, GraphNode[]>();
  const groups = new Map<string, GraphNode[]>();
  for (const node of graph.withProp("module")) {
    const name = isFile(node) && !isTest(node) ? textProp(node, "module") : undefined;
    if (!name) continue;
    const family = familyOf(node);
    const owner = packageOf(name);
    if (family === "script") {
      if (owner) append(modules, `script ${scriptKey(name, owner)}`, node);
      if (owner) append(groups, `script ${owner}`, node);
      continue;
    }
    // A loose script is no package, and may be named like a standard module.
    if (family === "python" && !name.includes(".") && !owner && !node.location?.path.endsWith("__init__.py")) continue;
    append(modules, `${family} ${name}`, node);
    if (family === "java") append(groups, `java ${name.replace(LAST_NAME, "")}`, node);
  }
  if (modules.size === 0) return undefined;

  return (specifier, importer) => {
    const family = familyOf(importer);
    const owner = family === "script" ? packageOf(specifier) : undefined;
    let name = owner ? scriptKey(specifier, owner) : specifier;
    // What follows a module's name is a member of it.
    while (!modules.has(`${family} ${name}`) && !specifier.includes("/") && family !== "script" && LAST_NAME.test(name))
      name = name.replace(LAST_NAME, "");
    const files = modules.get(`${family} ${name}`);
    if (files) return { files, inferred: files.length > 1 };
    return { files: groups.get(`${family} ${owner ?? specifier.replace(/\.\*$/, "")}`) ?? [], inferred: true };
  };
}
