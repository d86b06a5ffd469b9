// ASP.NET Core: controllers, routed by attributes or by convention, and minimal APIs.
import type { Node } from "web-tree-sitter";
import { type Chain, NAMED, type Spelling } from "../../facts/chain.js";
import { token } from "../../facts/frameworks.js";
import { field, namedChildrenOf } from "../../parse/syntax.js";
import { argument, type Call } from "../syntax/calls.js";
import type { Framework, FrameworkFile } from "../syntax/file.js";
import { isText } from "../syntax/literals.js";
import { type ControllerTable, readControllers } from "./controllers.js";
import { routerFramework } from "./routers.js";

const VERBS = "Get|Post|Put|Patch|Delete|Head|Options";
const VERB_ATTRIBUTE = new RegExp(`^Http(${VERBS})(Attribute)?$`);
const CONVENTIONS: Chain = [NAMED, "conventional routes"];

function templateOf(node: Node | undefined, file: FrameworkFile): Spelling {
  const asToken = (_: string, name: string): string => token(name.toLowerCase());
  return file
    .spell(node)
    .map((part) => (typeof part === "string" ? part.replace(/\[(controller|action|area)\]/gi, asToken) : part));
}

function named(annotations: Call[], name: string): Call[] {
  return annotations.filter((annotation) => annotation.name.replace(/Attribute$/, "") === name);
}

function hasModifier(declaration: Node, pattern: RegExp): boolean {
  return namedChildrenOf(declaration).some(({ type, text }) => type === "modifier" && pattern.test(text));
}

const table: ControllerTable = {
  annotations: `Http(${VERBS})|Route|ApiController|AcceptVerbs`,
  type(annotations, file, declaration) {
    const name = field(declaration, "name")?.text ?? "";
    const isController = name.endsWith("Controller") || named(annotations, "ApiController").length > 0;
    const role = isController && !hasModifier(declaration, /^abstract$/) ? "controller" : undefined;
    const areas = named(annotations, "Area").map(({ args }) => file.spell(args[0]));
    const tokens = { controller: [[name.replace(/Controller$/, "")]], ...(areas.length > 0 && { area: areas }) };
    const prefixes = named(annotations, "Route").map((route) => templateOf(argument(route, 0, "template"), file));
    return (prefixes.length > 0 ? prefixes : [undefined]).map((prefix) => ({ role, prefix, tokens }));
  },
  method(annotations, file, declaration) {
    if (named(annotations, "NonAction").length > 0 || !hasModifier(declaration, /^public$/)) return [];
    const [given] = named(annotations, "ActionName");
    const action = given ? file.spell(given.args[0]) : [field(declaration, "name")?.text.replace(/Async$/, "") ?? ""];
    const verbs = annotations.flatMap((annotation) => {
      const verb = VERB_ATTRIBUTE.exec(annotation.name)?.[1];
      if (verb) return { method: verb.toUpperCase(), template: argument(annotation, 0, "template") };
      const listed = annotation.name === "AcceptVerbs" ? annotation.args.flatMap((node) => file.words(node)) : [];
      return listed.map((word) => ({ method: word.toUpperCase(), template: annotation.options.get("Route") }));
    });
    // A verb with no template of its own narrows the routes that stand beside it.
    const bare = verbs.filter(({ template }) => !template);
    const routes = named(annotations, "Route").flatMap((route) =>
      (bare.length > 0 ? bare : [{ method: "ANY" }]).map(({ method }) => ({
        method,
        template: argument(route, 0, "template"),
      })),
    );
    const all = routes.length > 0 ? [...routes, ...verbs.filter(({ template }) => template)] : verbs;
    return (all.length > 0 ? all : [{ method: "ANY", template: undefined }]).map(({ method, template }) => {
      const [first, ...rest] = templateOf(template, file);
      const absolute = (typeof first === "string" && /^~?\//.test(first)) || undefined;
      const route = first === undefined ? [] : [typeof first === "string" ? first.replace(/^~/, "") : first, ...rest];
      const otherwise = template ? undefined : CONVENTIONS;
      return { method, route, absolute, otherwise, tokens: { action: [action] }, trimmed: true, unsure: true };
    });
  },
};

/** Every public method of a controller is an action, but for those that the framework itself calls. */
function actionsIn(file: FrameworkFile): Node[] {
  return file.source.root
    .descendantsOfType("class_declaration")
    .filter(
      (type) =>
        field(type, "name")?.text.endsWith("Controller") &&
        /Microsoft\.AspNetCore|: *\w*Controller/.test(file.source.text),
    )
    .flatMap((type) => [
      type,
      ...namedChildrenOf(field(type, "body")).filter(({ type }) => type === "method_declaration"),
    ])
    .filter(
      (node) =>
        !hasModifier(node, /^static$/) && !/^(On(Action|Result)Execut|Dispose)/.test(field(node, "name")?.text ?? ""),
    );
}

export const aspnetControllers: Framework = {
  languages: ["csharp"],
  trigger: /Controller|\[Http/,
  read(file) {
    readControllers(file, table, actionsIn(file));
    for (const call of file.calls("Map(Default|Area)?ControllerRoute")) {
      const given = argument(call, call.name.includes("Area") ? 2 : 1, "pattern");
      const pattern = call.name.includes("Default") ? "{controller}/{action}/{id?}" : file.text(given);
      if (!pattern?.includes("{controller") || !pattern.includes("{action")) continue;
      const prefix = [pattern.replace(/\{(controller|action|area)\b[^}]*\}/g, (_, name) => token(name))];
      file.found.routers.push({ router: CONVENTIONS, role: "application", prefix, scope: file.scopeOf(call.node) });
    }
  },
};

export const minimalApis = routerFramework({
  languages: ["csharp"],
  trigger: /\.Map[A-Z]|EndpointRouteBuilder|RouteGroupBuilder/,
  constructors: "Build",
  types:
    /^(IEndpointRouteBuilder|RouteGroupBuilder|WebApplication|IVersionedEndpointRouteBuilder|\w*[bB]uilder\.Build)$/,
  names: /^(app|endpoints|routes)$/,
  // What takes any builder of routes is nearly always given the application.
  applications: /Build$|^(WebApplication|IEndpointRouteBuilder|app|endpoints)$/,
  groups: "MapGroup",
  chained: [
    "(With|Require|Has|Allow|Disable|Produces|Exclude|Report)\\w*",
    "Add\\w*(Filter|Transformer)\\w*|MapToApiVersion|NewVersionedApi|CacheOutput",
  ].join("|"),
  extensions: true,
  methods: {
    [`Map(${VERBS}|Methods)`](call, routers) {
      const { file } = routers;
      const verbs = call.name === "MapMethods" ? file.words(call.args[1]) : [call.name.slice("Map".length)];
      const [first, last] = [argument(call, 0, "pattern"), argument(call, -1, "handler")];
      // Some applications add overloads that take the handler first, and the pattern only if there is one.
      const [path, handler] = first?.id === last?.id ? [undefined, last] : isText(last) ? [last, first] : [first, last];
      const methods = verbs.map((verb) => verb.toUpperCase());
      if (handler && !isText(handler)) routers.route(call, methods, file.spell(path), handler, { trimmed: true });
    },
  },
});
