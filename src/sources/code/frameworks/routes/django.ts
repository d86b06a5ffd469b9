// Django's URL patterns and views.
import type { Node } from "web-tree-sitter";
import { type Chain, LOADED, type Spelling } from "../../facts/chain.js";
import { type Action, token } from "../../facts/frameworks.js";
import { around, field, namedChildrenOf } from "../../parse/syntax.js";
import { annotated, argument, type Call, callOf, isFunctionSyntax, nearestAround } from "../syntax/calls.js";
import type { Framework, FrameworkFile } from "../syntax/file.js";
import { literalItems } from "../syntax/literals.js";

const FORMS = "Form|Create|Update|Delete|Login|PasswordChange|PasswordReset|PasswordResetConfirm";

/** The verbs of a class-based view: by its own methods, or by the generic views that it extends. */
const VIEW: Action[] = [
  [
    "GET",
    "get list retrieve",
    `(List|Retrieve)\\w*APIView|(Template|Detail|List|Redirect|\\w*Archive\\w*|\\w+Done|\\w+Complete|${FORMS})View`,
  ],
  ["POST", "post create form_valid", `\\w*CreateAPIView|(Logout|${FORMS})View|ObtainAuthToken|Token\\w+View`],
  ["PUT", "put update", "\\w*Update\\w*APIView"],
  ["PATCH", "patch partial_update update", "\\w*Update\\w*APIView"],
  ["DELETE", "delete destroy", "\\w*DestroyAPIView|DeleteView"],
].map(([method = "", members = "", bases]) => {
  const [own = "", ...hooks] = members.split(" ");
  return { method, members: [own], hooks, bases };
});

const MOST_DECORATORS = 8;
const DECORATED: Record<string, string[]> = { require_GET: ["GET"], require_POST: ["POST"], require_safe: ["GET"] };

/** A regular expression, written as `path` would have it. */
export function plainPath(spelling: Spelling): Spelling {
  const group = /\((?:\?P<(\w+)>|(?!\?))((?:[^()]|\((?:[^()]|\([^()]*\))*\))*)\)/g;
  return spelling.map((part) =>
    typeof part !== "string"
      ? part
      : part
          .replace(/^\^|(\$|\\Z)$/g, "")
          .replace(group, (_, name = "arg", inside) => `<${/^\.[*+]\??$/.test(inside) ? "path:" : ""}${name}>`)
          .replace(/\(\?:([^()]*)\)\?/g, "($1)")
          .replace(/\.[*+]/g, "*")
          .replace(/(?<=\/)\?|\\(?=[./-])/g, ""),
  );
}

/** The patterns that an expression holds: a list, a router's URLs, a module's, or a sum of these. */
function patternsIn(start: Node | undefined, file: FrameworkFile): Chain[] {
  if (!start) return [];
  const node = file.substituted(start);
  const module = file.text(node);
  if (module) return [[LOADED, ...module.split("."), "urlpatterns"]];
  const call = callOf(node);
  if (call && /^(path|re_path|url)$/.test(call.name)) return [file.anonymousRouter(node.id)];
  if (call && /^(include|i18n_patterns|format_suffix_patterns|list|tuple)$/.test(call.name))
    return (call.name === "i18n_patterns" ? call.args : call.args.slice(0, 1)).flatMap((part) =>
      patternsIn(part, file),
    );
  // `include((patterns, "name"))` gives the application's name last.
  const items =
    node.type === "tuple" && file.text(namedChildrenOf(node)[1])
      ? namedChildrenOf(node).slice(0, 1)
      : literalItems(node);
  const parts =
    items ?? (/^(binary_operator|conditional_expression)$/.test(node.type) ? namedChildrenOf(node) : undefined);
  if (parts) return parts.flatMap((part) => patternsIn(part, file));
  if (node.type === "list_comprehension") return patternsIn(field(node, "body"), file);
  const chain = call ? file.calleeOf(call) : chainOfName(node, file);
  return chain.at(-1) === "urls" ? [chain.slice(0, -1), [...chain, "urlpatterns"]] : [chain, [...chain, "urlpatterns"]];
}

/** A function's own variable is told by its name, since what it holds may be added to. */
export function chainOfName(node: Node, file: FrameworkFile): Chain {
  const [head = "", ...rest] = node.text.split(".");
  const callable = nearestAround(node, isFunctionSyntax);
  const isOwn = callable && new RegExp(`^\\s*${head.replace(/\W/g, "")} ?[:=]`, "m").test(callable.text);
  return isOwn ? [...file.anonymousRouter(`${callable.id} ${head}`), ...rest] : file.chainOf(node);
}

function readPattern(call: Call, file: FrameworkFile): void {
  const [path, view] = [argument(call, 0, "route", "regex"), argument(call, 1, "view")];
  if (!path || !view || (call.receiver && !/urls$/.test(call.receiver.text))) return;
  const route = call.name === "path" ? file.spell(path) : plainPath(file.spell(path));
  const router = file.anonymousRouter(call.node.id);
  const place = file.placeOf(call);
  file.found.routers.push({ router, role: "part", scope: place.scope });
  if (callOf(view)?.name === "include" || /\.urls$/.test(view.text) || literalItems(view)) {
    // Patterns that are put under a prefix of their own only if a setting says so are shown as they are without it.
    const list = around(call.node, /^assignment$/);
    const isOptional = list && view.text === `include(${field(list, "left")?.text})` && around(list, /^if_statement$/);
    if (isOptional) return;
    for (const child of patternsIn(view, file))
      file.found.mounts.push({ router: child, parent: router, prefix: route, scope: place.scope });
    return;
  }
  const made = classView(view, file);
  const bound = [...file.entries(made?.args[0])].map(([verb, member]): Action => {
    return { method: verb.toUpperCase(), members: [file.text(member) ?? ""], always: true };
  });
  file.found.routes.push({
    method: token("method", "ANY"),
    route,
    router,
    handlers: file.handlersOf(made?.receiver ?? view),
    actions: bound.length > 0 ? bound : made && VIEW,
    name: file.text(argument(call, 3, "name")),
    ...place,
  });
}

/** The `as_view` call in a view, inside any decorators. */
function classView(view: Node, file: FrameworkFile, depth: number = 0): Call | undefined {
  const call = depth < MOST_DECORATORS ? callOf(file.literalOf(view)) : undefined;
  return call?.name === "as_view" ? call : call?.args.map((inner) => classView(inner, file, depth + 1)).find(Boolean);
}

/** Every way in which a name comes to hold patterns. */
function readLists(file: FrameworkFile): void {
  const hold = (holder: Chain, value: Node | undefined): void => {
    const scope = value ? file.scopeOf(value) : 0;
    for (const router of patternsIn(value, file)) file.found.mounts.push({ router, parent: holder, prefix: [], scope });
  };
  const holdsPatterns = (node: Node): boolean => /\b(path|url|include)\(|urls\b|patterns\b/.test(node.text);
  for (const node of file.source.root.descendantsOfType(["assignment", "augmented_assignment", "return_statement"])) {
    if (!holdsPatterns(node)) continue;
    const [left, callable] = [field(node, "left"), nearestAround(node, isFunctionSyntax)];
    const holder = left ? chainOfName(left, file) : callable && file.chainOfDefinition(callable);
    if (!holder) continue;
    hold(holder, field(node, "right") ?? namedChildrenOf(node)[0]);
    file.found.routers.push({ router: holder, role: "part", scope: file.scopeOf(node) });
  }
  for (const { receiver, args, node } of file.calls("append|extend|insert")) {
    if (receiver && holdsPatterns(node)) hold(chainOfName(receiver, file), args.at(-1));
  }
}

/** What a view says of itself, wherever it is routed. */
function readViews(file: FrameworkFile): void {
  for (const call of file.calls("api_view|require_http_methods|require_GET|require_POST|require_safe")) {
    const view = annotated(call);
    if (view?.type !== "function_definition") continue;
    const listed = file.words(argument(call, 0, "methods", "http_method_names", "request_method_list"));
    const methods = DECORATED[call.name] ?? (listed.length > 0 ? listed.map((word) => word.toUpperCase()) : ["GET"]);
    const tokens = { method: methods.map((method) => [method]) };
    file.found.routers.push({ router: file.chainOfDefinition(view), tokens, scope: file.scopeOf(view) });
  }
  for (const { node } of file.nodesAt(/\bhttp_method_names = [[(]/g)) {
    const type = around(node, /^class_definition$/);
    const allowed = file.words(field(node.parent, "right")).map((word) => [word]);
    if (type)
      file.found.routers.push({ router: file.chainOfDefinition(type), tokens: { allowed }, scope: file.scopeOf(node) });
  }
}

export const django: Framework = {
  languages: ["python"],
  trigger: /django\.(conf\.)?urls|urlpatterns|api_view|ROOT_URLCONF|decorators\.http|http_method_names/,
  read(file) {
    if (/django\.(conf\.)?urls.*\b(path|re_path|url|include|\(\n)|urlpatterns/.test(file.source.text)) {
      for (const call of file.calls("path|re_path|url")) file.unroll(call.node, () => readPattern(call, file));
      readLists(file);
    }
    readViews(file);
    for (const { node } of file.nodesAt(/\bROOT_URLCONF\b/g)) {
      const right = field(node.parent, "right");
      if (!file.text(right)) continue;
      for (const router of patternsIn(right, file))
        file.found.routers.push({ router, role: "application", scope: file.scopeOf(node) });
    }
  },
};
