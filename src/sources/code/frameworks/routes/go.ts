// Go's net/http, gin and chi, and the routers that are like them: Echo, Fiber, gorilla/mux and httprouter.
import type { Node } from "web-tree-sitter";
import type { Spelling } from "../../facts/chain.js";
import { type Call, callOf, callsAfter, isFunctionSyntax } from "../syntax/calls.js";
import { wholeMatchOf } from "../syntax/patterns.js";
import { type Routers, routerFramework } from "./routers.js";

const VERBS = "Get|Post|Put|Patch|Delete|Head|Options|Connect|Trace";
const PACKAGES = /"github\.com\/(gin-gonic\/gin|go-chi\/chi|labstack\/echo|gofiber\/fiber|julienschmidt\/httprouter)/;
/** Since Go 1.22, a pattern is `[METHOD ][HOST]/PATH`. */
const PATTERN = /^(?:([A-Z]+)\s+)?(?:[\w.-]+(?=\/))?(.*)$/s;

function methodsIn(node: Node | undefined, { file }: Routers): string[] {
  return file.words(node).map((word) => word.replace(/^Method/, "").toUpperCase());
}

function isData({ type }: Node): boolean {
  return type === "nil" || (type.endsWith("_literal") && type !== "func_literal");
}

function declare(call: Call, routers: Routers, methods: string[], [path, ...rest]: Node[]): void {
  const { text } = routers.file.source;
  // Echo takes its middleware after the handler, and the others before it.
  const handler = text.includes("labstack/echo") ? rest[0] : rest.at(-1);
  if (!call.receiver || !handler || isData(handler)) return;
  const route = routers.file.spell(path);
  const isPath = typeof route[0] === "string" && route[0].startsWith("/");
  const isSure =
    routers.isRouter(call.receiver) ||
    (PACKAGES.test(text) && (/^[A-Z]+$/.test(call.name) || (isPath && isFunctionSyntax(handler))));
  routers.route(call, methods, route, handler, { unsure: isSure ? undefined : true });
}

function patternOf(spelled: Spelling): { method: string; route: Spelling } {
  const parts = spelled.map((part) => /^http,Method(\w+)$/.exec(String(part))?.[1]?.toUpperCase() ?? part);
  const unknown = parts.findIndex((part) => typeof part !== "string");
  const length = unknown < 0 ? parts.length : unknown;
  const [, method = "ANY", path] = PATTERN.exec(parts.slice(0, length).join("")) ?? [];
  return { method, route: [...(path ? [path] : []), ...parts.slice(length)] };
}

function handle(call: Call, routers: Routers): void {
  const { file } = routers;
  const [first, ...rest] = call.args;
  if (!call.receiver || rest.length === 0) return;
  if (rest.length > 1) {
    declare(call, routers, methodsIn(first, routers), rest);
    return;
  }
  const { method, route } = patternOf(file.spell(first));
  const isPath = typeof route[0] === "string";
  if (isPath && !String(route[0]).startsWith("/")) return;
  const listed = callsAfter(call).find(({ name }) => name === "Methods");
  const methods = listed?.args.flatMap((node) => methodsIn(node, routers)) ?? [method];
  const child = serve(call, routers, rest[0]);
  const unsure = isPath || call.receiver.text === "http" || routers.isRouter(call.receiver) ? undefined : true;
  routers.route(call, methods, route, child, {
    unless: call.name === "Handle" ? routers.of(child) : undefined,
    unsure,
  });
}

/** A router that is given as a handler sees the whole path, but for what is stripped from it. */
function serve(call: Call, routers: Routers, handler: Node | undefined): Node | undefined {
  const wrapper = callOf(handler);
  const strips =
    wrapper?.name === "StripPrefix"
      ? wrapper
      : wrapper?.args.map(callOf).find((inner) => inner?.name === "StripPrefix");
  const child = strips?.args[1] ?? handler;
  if (/^Handler?$/.test(call.name)) routers.mount(call, child, routers.file.spell(strips?.args[0]));
  return wrapper?.args.find((inner) => routers.isRouter(inner)) ?? child;
}

export const goRouters = routerFramework({
  languages: ["go"],
  trigger: new RegExp(
    `${PACKAGES.source}|ServeMux|gorilla/mux|\\.(Handle(Func)?|Group|Mount|GET|POST)\\(|\\.(${VERBS})\\("/`,
  ),
  constructors: "New|Default|NewRouter|NewMux|NewServeMux",
  types: wholeMatchOf(String.raw`\W*gin\.(New|Default|Engine|RouterGroup|IRoute\w+)
      \W*(chi|mux|httprouter)\.(New)?(Router|Mux)?
    \W*echo\.(New|Echo|Group) \W*fiber\.(New|App|Router) \W*http\.(New)?ServeMux`),
  names: /^(\w*[rR]outer|\w*[mM]ux|[eE]ngine)$/,
  applications: /\.(New\w*|Default|Engine|Echo|App|ServeMux|Mux)$/,
  groups: "Group|Route|PathPrefix",
  chained: `Use|With|Subrouter|StrictSlash|${VERBS.toUpperCase()}`,
  methods: {
    [`${VERBS}|${VERBS.toUpperCase()}|Any|All`]: (call, routers) =>
      declare(call, routers, [/^A/.test(call.name) ? "ANY" : call.name.toUpperCase()], call.args),
    "Method|MethodFunc|Match|Add|HandlerFunc|Handler"(call, routers) {
      const [first, ...rest] = call.args;
      const methods = methodsIn(first, routers);
      const isVerb = methods.every((method) => VERBS.toUpperCase().split("|").includes(method));
      if (rest.length > 1 && isVerb) declare(call, routers, methods, rest);
    },
    "Handle|HandleFunc": handle,
    Mount: (call, routers) => routers.mount(call, call.args[1], routers.file.spell(call.args[0])),
  },
});
