// Express, and the routers that follow it: Hono, Koa's, Fastify and Elysia.
import type { Node } from "web-tree-sitter";
import { anyOf } from "../../../../base/text/patterns.js";
import type { Spelling } from "../../facts/chain.js";
import { type Call, callsBefore, isFunctionSyntax, parametersOf } from "../syntax/calls.js";
import type { FrameworkFile } from "../syntax/file.js";
import { isText } from "../syntax/literals.js";
import { wholeMatchOf } from "../syntax/patterns.js";
import { type Routers, routerFramework } from "./routers.js";

const VERBS = "get|post|put|patch|delete|del|options|head|all";
const VERB = wholeMatchOf(VERBS);
const PATH_NAME = /(path|prefix|url|uri|base|root|point|version|route)$/i;
const METHODS: Record<string, string> = { all: "ANY", del: "DELETE" };

function methodOf(name: string): string {
  return METHODS[name.toLowerCase()] ?? name.toUpperCase();
}

/** Middleware can stand where a path does, so a name must look like a path's. */
function pathsOf(node: Node | undefined, file: FrameworkFile): Spelling[] {
  return file.items(node).flatMap((item) => {
    if (item.type === "regex") return [[item.text.replace(/^\/\^?|\$?\/\w*$|\\(?=\/)/g, "")]];
    const value = file.literalOf(item);
    const isNamed = /^[\w$.]+$/.test(item.text) && (PATH_NAME.test(item.text) || /(^|\.)[A-Z\d_]+$/.test(item.text));
    return isText(value) || value.type === "binary_expression" || isNamed ? [file.spell(item)] : [];
  });
}

function declare(call: Call, routers: Routers, methods: string[], given: Node[]): void {
  const { file } = routers;
  // In `app.route("/a").get(…).post(…)`, the path came first.
  const before = callsBefore(call).findLast(({ name }) => !VERB.test(name));
  const isRouted = before?.name === "route" && before.args.length === 1;
  const isNamed = given.length > 2 && isText(given[1]);
  const [path, ...rest] = isRouted ? [before.args[0], ...given] : given.slice(Number(isNamed));
  const last = file.items(rest.at(-1)).at(-1);
  const handler =
    file.entries(last).get("handler") ?? (last?.type === "object" ? rest.findLast(isFunctionSyntax) : last);
  if (!handler || isText(handler) || handler.type === "number") return;
  const receiver = isRouted ? before.receiver : call.receiver;
  // HTTP clients and maps have the same methods.
  const takesRequest = isFunctionSyntax(handler) && /^_?(req(uest)?|c|ctx)$/.test(parametersOf(handler)[0]?.text ?? "");
  const unsure = routers.isRouter(receiver) || takesRequest ? undefined : true;
  const paths = pathsOf(path, file);
  // Where it surely is a route, its first argument is a path even if it does not look like one.
  if (paths.length === 0 && !unsure && !isFunctionSyntax(path)) paths.push(file.spell(path));
  for (const route of paths) {
    if (typeof route[0] === "string" && !/^[/*:]/.test(route[0])) continue;
    routers.route(call, methods, route, handler, { router: routers.of(receiver), unsure });
  }
}

export const express = routerFramework({
  languages: ["ecmascript"],
  trigger: anyOf(
    /\.(use|route|register|basePath|openapi)\(|Router\(|Hono\b|express\b|\(app\b/,
    /\.(get|post|put|patch|delete|del|options|head|all)(<.*>)?\(\s*(["'`][/*]|`\$|[[/]|[\w.]+\s*[,+])/,
  ),
  constructors: "express|\\w*Router|\\w*Hono|Koa|[fF]astify|Elysia|polka",
  types: wholeMatchOf(String.raw`\W*(express\.)?(Express|Application|I?Router)(<.*)?
      \W*(\w*Hono|[fF]astify(Instance)?|Elysia)(<.*)?
    \W*(Koa|Promise|Express)(Router)? express polka require\(.express.\)\.Router`),
  names: /(^|[a-z_])(app|App|[rR]outers?|[rR]outes?|[sS]erver)$|^(fastify|hono)$/,
  applications:
    /^(express|Express|(express\.)?Application|\w*Hono|Koa|[fF]astify|Elysia|polka|app|server)\b(?!\.Router)/,
  own: ({ args }, file) => {
    const prefix = file.entries(args[0]).get("prefix");
    return prefix && { prefix: file.spell(prefix) };
  },
  groups: "basePath|group",
  chained: `${VERBS}|use|route|on|routes|middleware|onError|notFound|openapi|withTypeProvider|register`,
  methods: {
    [VERBS]: (call, routers) => call.receiver && declare(call, routers, [methodOf(call.name)], call.args),
    on(call, routers) {
      const [verbs, ...rest] = call.args;
      if (rest.length > 1 && routers.isRouter(call.receiver))
        declare(call, routers, routers.file.words(verbs).map(methodOf), rest);
    },
    use(call, routers) {
      const paths = call.args.length > 1 ? pathsOf(call.args[0], routers.file) : [];
      if (!call.receiver) return;
      for (const child of call.args.slice(Number(paths.length > 0)).filter((node) => !isFunctionSyntax(node)))
        for (const prefix of paths.length > 0 ? paths : [[]]) routers.mount(call, child, prefix);
    },
    "route|openapi"(call, routers) {
      const { file } = routers;
      const [first, second] = call.args;
      const written = first && file.literalOf(first);
      const options = file.entries(
        written?.type === "call_expression" ? written.lastNamedChild?.namedChildren[0] : first,
      );
      const path = options.get("url") ?? options.get("path");
      const verbs = file.words(options.get("method")).map(methodOf);
      if (path) routers.route(call, verbs, file.spell(path), options.get("handler") ?? second);
      else if (call.name === "route") routers.mount(call, second, file.spell(first));
    },
    register(call, routers) {
      if (!routers.isRouter(call.receiver)) return;
      const prefix = routers.file.spell(routers.file.entries(call.args[1]).get("prefix"));
      routers.pass(call.args[0], 0, routers.of(call.receiver), prefix);
    },
    prefix({ receiver, args, node }, routers) {
      const { file } = routers;
      if (routers.isRouter(receiver))
        file.found.routers.push({
          router: routers.of(receiver),
          prefix: file.spell(args[0]),
          scope: file.scopeOf(node),
        });
    },
  },
});
