// Laravel's `Route` facade: groups, resources, and the files of routes that a provider loads.
import type { Node } from "web-tree-sitter";
import { escapeRegExp } from "../../../../base/text/words.js";
import { type Chain, FILE, type Spelling } from "../../facts/chain.js";
import { token } from "../../facts/frameworks.js";
import { folderOf, joinPath } from "../../files/paths.js";
import { singularise } from "../../languages/inflect.js";
import { namedChildrenOf } from "../../parse/syntax.js";
import {
  argument,
  type Call,
  callOf,
  callsAfter,
  callsBefore,
  isFunctionSyntax,
  nearestAround,
} from "../syntax/calls.js";
import type { Framework, FrameworkFile } from "../syntax/file.js";
import { literalItems } from "../syntax/literals.js";

const VERBS = "get|post|put|patch|delete|options|any|match|view|redirect|permanentRedirect|inertia|livewire|fallback";
const METHODS: Record<string, string> = {
  view: "GET",
  inertia: "GET",
  livewire: "GET",
  fallback: "GET",
  redirect: "ANY",
  permanentRedirect: "ANY",
};
const RESOURCES = "(r|apiR)esources?|(s|apiS)ingletons?";
const ROUTER = /(^|\\)Route$|^\$(this->|app->)?(router|api)$/;

/** The method, whether it is on one item, and the end of the path. */
const ACTIONS: Record<string, [string[], boolean, string]> = {
  index: [["GET"], false, ""],
  create: [["GET"], false, "/create"],
  store: [["POST"], false, ""],
  show: [["GET"], true, ""],
  edit: [["GET"], true, "/edit"],
  update: [["PUT", "PATCH"], true, ""],
  destroy: [["DELETE"], true, ""],
};

interface Group {
  prefix: Spelling;
  name: string;
  namespace: string;
  controller?: Node;
}

function isOnRouter(call: Call): boolean {
  return ROUTER.test((callsBefore(call)[0] ?? call).receiver?.text ?? "");
}

/** What holds for a call: by the groups around it, and by the calls before it, as in `Route::prefix("a")->get(…)`. */
function groupOf(call: Call, file: FrameworkFile): Group {
  const group = groupAround(call.node, file);
  const given = callsBefore(call).map(({ name, args }): [string, Node | undefined] => [name, args[0]]);
  for (const [name, value] of [...given, ...(call.name === "group" ? file.entries(call.args[0]) : [])]) {
    if (name === "prefix") group.prefix = [...group.prefix, "/", ...file.spell(value)];
    if (name === "name" || name === "as") group.name += file.text(value) ?? "";
    if (name === "namespace")
      group.namespace += `/${pathOfClass(file.spell(value).findLast((part) => typeof part === "string") ?? "")}`;
    if (name === "controller") group.controller = value;
  }
  return group;
}

function groupAround(node: Node, file: FrameworkFile): Group {
  const callTaking = (inner: Node): Call | undefined => callOf(inner.parent?.parent?.parent ?? undefined);
  const closure = nearestAround(node, (outer) => isFunctionSyntax(outer) && callTaking(outer)?.name === "group");
  const call = closure && callTaking(closure);
  return call ? groupOf(call, file) : { prefix: [], name: "", namespace: "" };
}

function pathOfClass(name: string): string {
  return name.replaceAll("\\", "/").replace(/^\/?(App\/)?/, "");
}

/** A class, by its name as code, or in a string, where it is relative to the namespace of its group. */
function classesOf(
  node: Node | undefined,
  { namespace }: Group,
  file: FrameworkFile,
  text: string | undefined = file.text(node),
): Chain[] {
  if (text === undefined) {
    const [name] = node?.text.endsWith("::class") ? namedChildrenOf(node) : [];
    return name ? [file.chainOf(name), [FILE, `${pathOfClass(name.text)}.php`]] : [];
  }
  return [`${token("namespace")}${namespace}/`, `${namespace}/`, ""].map((above) => [
    FILE,
    `${above}${pathOfClass(text)}.php`,
  ]);
}

function handlersOf(action: Node | undefined, group: Group, file: FrameworkFile): Chain[] {
  const uses = file.entries(action).get("uses") ?? (action && file.literalOf(action));
  const [type, member] = (uses && literalItems(uses)) ?? [uses];
  const last = type && file.spell(type).at(-1);
  const [owner, named] = typeof last === "string" ? last.split("@") : [];
  const [types, method] =
    group.controller && owner && !named && !member && !owner.includes("\\")
      ? [classesOf(group.controller, group, file), owner]
      : [
          classesOf(owner === "" ? namedChildrenOf(type)[0] : type, group, file, owner || undefined),
          file.text(member) ?? named,
        ];
  return [...types.map((type) => [...type, method ?? "__invoke"]), ...types];
}

function modifier(call: Call, name: string): Call | undefined {
  return callsAfter(call).find((after) => after.name === name);
}

/** `->where("path", ".*")` lets a parameter take the rest of the URL. */
function withCatchAll(route: Spelling, call: Call, file: FrameworkFile): Spelling {
  const [parameter, pattern] = modifier(call, "where")?.args ?? [];
  const name = file.text(parameter);
  if (!name || !/^\(?\.[*+]/.test(file.text(pattern) ?? "")) return route;
  const written = new RegExp(`\\{${escapeRegExp(name)}\\??\\}`);
  return route.map((part) => (typeof part === "string" ? part.replace(written, `{${name}:.*}`) : part));
}

function readRoute(call: Call, file: FrameworkFile): void {
  const group = groupOf(call, file);
  const [path, action] =
    call.name === "fallback" ? [undefined, call.args[0]] : call.args.slice(Number(call.name === "match"));
  const verbs = call.name === "match" ? file.words(call.args[0]) : [METHODS[call.name] ?? call.name];
  if (!action) return;
  const route = path ? withCatchAll(file.spell(path), call, file) : ["{fallbackPlaceholder:.*}"];
  const name = file.text(modifier(call, "name")?.args[0] ?? file.entries(action).get("as"));
  for (const verb of verbs) {
    file.found.routes.push({
      method: verb.toUpperCase(),
      route: [...group.prefix, "/", ...route],
      router: [FILE, file.source.path],
      handlers: /^(view|inertia)$|edirect$/.test(call.name) ? [] : handlersOf(action, group, file),
      name: name && group.name + name,
      trimmed: true,
      ...file.placeOf(call),
    });
  }
}

function readResource(call: Call, given: string, controller: Node | undefined, file: FrameworkFile): void {
  const group = groupOf(call, file);
  const options = file.entries(call.args[call.name.endsWith("s") ? 1 : 2]);
  const listed = (name: string): string[] | undefined =>
    (modifier(call, name)?.args ?? (options.has(name) ? [options.get(name)] : undefined))?.flatMap((node) =>
      file.words(node),
    );
  const renamed = file.entries(modifier(call, "parameters")?.args[0] ?? options.get("parameters"));
  const parameter = (name: string): string =>
    `/{${(file.text(renamed.get(name)) ?? singularise(name)).replaceAll("-", "_")}}`;
  const [above, names] = [given.replace(/[^/]*$/, ""), given.replace(/.*\//, "").split(".")];
  const own = names.at(-1) ?? "";
  const nested = names
    .slice(0, -1)
    .map((name) => `/${name}${parameter(name)}`)
    .join("");
  const isSingleton = /ingleton/.test(call.name);
  const singletonActions = ["show", "edit", "update"];
  if (modifier(call, "creatable")) singletonActions.push("create", "store", "destroy");
  if (modifier(call, "destroyable")) singletonActions.push("destroy");

  for (const [action, [methods, isOnItem, end]] of Object.entries(ACTIONS)) {
    if (isSingleton && !singletonActions.includes(action)) continue;
    const isOffered = listed("only")?.includes(action) ?? !(call.name.startsWith("api") && end);
    if (!isOffered || listed("except")?.includes(action)) continue;
    const isShallow = isOnItem && modifier(call, "shallow");
    const path = `/${above}${isShallow ? "" : nested}/${own}${isOnItem && !isSingleton ? parameter(own) : ""}${end}`;
    const types = classesOf(controller, group, file);
    const stem = file.text(modifier(call, "names")?.args[0]) ?? (isShallow ? own : names.join("."));
    for (const method of methods) {
      file.found.routes.push({
        method,
        route: [...group.prefix, path],
        router: [FILE, file.source.path],
        handlers: [...types.map((type) => [...type, action]), ...types],
        name: `${group.name}${stem}.${action}`,
        trimmed: true,
        ...file.placeOf(call),
      });
    }
  }
}

/** Puts the file that an expression names under a group. */
function load(node: Node | undefined, { prefix, namespace }: Group, file: FrameworkFile): void {
  const path = node && /["']([^"']*\.php)["']/.exec(node.text)?.[1];
  if (!node || !path) return;
  const { source, found } = file;
  const target = /^__DIR__|^["']/.test(node.text) ? joinPath(folderOf(source.path), path) : path;
  const tokens = namespace ? { namespace: [[namespace]] } : undefined;
  found.mounts.push({ router: [FILE, target], parent: [FILE, source.path], prefix, tokens, scope: file.scopeOf(node) });
}

export const laravel: Framework = {
  languages: ["php"],
  trigger: /Route::|[rR]outer->|withRouting/,
  read(file) {
    for (const call of file.calls(VERBS).filter(isOnRouter)) file.unroll(call.node, () => readRoute(call, file));
    for (const call of file.calls(RESOURCES).filter(isOnRouter)) {
      const [first, second] = call.args;
      const all = call.name.endsWith("s") ? [...file.entries(first)] : [[file.text(first), second] as const];
      for (const [name, controller] of all) if (name) readResource(call, name, controller, file);
    }
    for (const call of file.calls("group").filter(isOnRouter)) {
      for (const node of file.items(call.args.at(-1)))
        if (!isFunctionSyntax(node)) load(node, groupOf(call, file), file);
    }
    for (const { node } of file.nodesAt(/\b(require|include)(_once)?\b/g))
      load(namedChildrenOf(node)[0], groupAround(node, file), file);
    for (const { args, node } of file.calls("loadRoutesFrom")) load(args[0], groupAround(node, file), file);
    for (const call of file.calls("withRouting")) {
      const given = call.options.get("apiPrefix");
      const group = { prefix: given ? file.spell(given) : ["api"], name: "", namespace: "" };
      for (const node of file.items(argument(call, undefined, "api"))) load(node, group, file);
    }
  },
};
