// FastAPI and Flask, which both declare a route by decorating its handler.
import type { Node } from "web-tree-sitter";
import { anyOf } from "../../../../base/text/patterns.js";
import type { Action, RouteFact } from "../../facts/frameworks.js";
import { field } from "../../parse/syntax.js";
import { annotated, argument, type Call, callOf } from "../syntax/calls.js";
import type { FrameworkFile } from "../syntax/file.js";
import { wholeMatchOf } from "../syntax/patterns.js";
import { type Routers, routerFramework } from "./routers.js";

const VERBS = "get|post|put|patch|delete|options|head|trace";

/** A class that is a view has a method for each verb that it serves. */
const VERB_METHODS: Action[] = VERBS.split("|").map((verb) => ({ method: verb.toUpperCase(), members: [verb] }));

function listedMethods(call: Call, file: FrameworkFile): string[] {
  return file.words(argument(call, undefined, "methods")).map((word) => word.toUpperCase());
}

/** `route` and `add_url_rule` serve GET unless they list their methods. */
function verbOf({ name }: Call): string {
  if (name.includes("websocket")) return "WEBSOCKET";
  return /_|route/.test(name) ? "GET" : name.toUpperCase();
}

function declare(call: Call, routers: Routers, path: Node | undefined, view: Node | undefined): void {
  const { file } = routers;
  const route = file.spell(path);
  // `@mock.patch("a.b")` has the same shape.
  const isPath = typeof route[0] === "string" ? route[0].startsWith("/") : route.length === 0;
  if (!path || !call.receiver || (!isPath && !routers.isRouter(call.receiver))) return;
  const listed = listedMethods(call, file);
  const isDeclaration = view !== undefined && /_definition$/.test(view.type);
  const made = view && callOf(file.literalOf(view));
  const type = made?.name === "as_view" ? made.receiver : undefined;
  const more: Partial<RouteFact> = {
    handlers: isDeclaration ? [file.chainOfDefinition(view)] : file.handlersOf(type ?? view),
    name: file.text(argument(call, undefined, "name", "endpoint") ?? made?.args[0]) ?? field(view, "name")?.text,
  };
  if (type || view?.type === "class_definition" || call.name === "add_resource")
    more.actions = VERB_METHODS.filter(({ method }) => listed.length === 0 || listed.includes(method));
  routers.route(call, listed.length > 0 ? listed : [verbOf(call)], route, undefined, more);
}

export const fastapiAndFlask = routerFramework({
  languages: ["python"],
  trigger: anyOf(
    new RegExp(`@[\\w.]+\\.(${VERBS}|route|api_route|websocket)\\(`),
    /Router|Blueprint|FastAPI|Flask\b|_router|_blueprint|add_url_rule|add_api_route|add_resource/,
  ),
  constructors: "\\w*Router|\\w*Blueprint|FastAPI|Flask|Quart|Starlette|Api|NinjaAPI|Namespace",
  types: wholeMatchOf(String.raw`(.*\.)?(?!(Default|Simple)Router)\w*(Router|Blueprint) (?!argparse)(.*\.)?Namespace
    (.*\.)?(FastAPI|Flask|Quart|Starlette|Api|NinjaAPI)`),
  names: /(^|_)(app|application|routers?|bp|blueprints?|api)$/i,
  applications: /(^|\.)(FastAPI|Flask|Quart|Starlette|Api|app|application)$/,
  own(call, file) {
    const prefix = argument(call, undefined, "prefix", "url_prefix");
    return prefix && prefix.type !== "none" ? { prefix: file.spell(prefix) } : undefined;
  },
  methods: {
    [`${VERBS}|route|api_route|websocket`](call, routers) {
      const { parent } = call.node;
      // A decorator can also be called on its function.
      const view = parent?.type === "decorator" ? annotated(call) : callOf(parent ?? undefined)?.args[0];
      if (view && (parent?.type === "decorator" || field(parent, "function")?.id === call.node.id))
        declare(call, routers, argument(call, 0, "path", "rule"), view);
    },
    add_url_rule: (call, routers) => declare(call, routers, argument(call, 0, "rule"), argument(call, 2, "view_func")),
    "add_api_route|add_route|add_api_websocket_route|add_websocket_route": (call, routers) =>
      call.args.length < 3 && declare(call, routers, argument(call, 0, "path"), argument(call, 1, "endpoint", "route")),
    add_resource(call, routers) {
      for (const path of call.args.slice(1)) declare(call, routers, path, call.args[0]);
    },
    "include_router|register_blueprint"(call, routers) {
      const prefix = argument(call, undefined, "prefix", "url_prefix");
      const replaces = (prefix && call.name === "register_blueprint") || undefined;
      routers.mount(call, argument(call, 0, "router", "blueprint"), routers.file.spell(prefix), { replaces });
    },
    "mount|add_router": (call, routers) =>
      routers.mount(call, argument(call, 1, "app", "router"), routers.file.spell(argument(call, 0, "path", "prefix"))),
    add_namespace: (call, routers) => routers.mount(call, call.args[0], routers.file.spell(argument(call, 1, "path"))),
    // Flask-RESTful's API serves under the application or the blueprint that it is given.
    Api(call, routers) {
      if (call.args[0]) routers.mount(call, call.node, [], { parent: routers.of(call.args[0]) });
    },
  },
});
