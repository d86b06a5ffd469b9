// Express, and the routers that copy its methods.
import type { Node } from "web-tree-sitter";
import { type Chain, LOADED, namesIn } from "../facts.js";
import type { Findings, Framework } from "../parse/framework.js";
import { spellValue, turnsOf } from "../parse/loops.js";
import type { Outline } from "../parse/outline.js";
import { endLineOf, field, isString, lineOf, partsOf, spell, unquote } from "../parse/syntax.js";

const VERB = /^(get|post|put|patch|delete|options|head|all)$/;
/** HTTP clients and maps have the same methods, so the object must be called, or made by, something of the kind. */
const ROUTER = /(^|[a-z_])(app|router|routes?|server)$|^(express|fastify|hono)$/i;

function routerOf(node: Node | undefined): Chain {
  const loaded = field(node, "function")?.text === "require" ? partsOf(field(node, "arguments"))[0] : undefined;
  return isString(loaded) ? [LOADED, unquote(loaded.text)] : (node?.text.split(".") ?? []);
}

/** Goes back along `app.route("/a").get(…).post(…)` to the router, and to the path if `route` gave one. */
function origin(object: Node): { router: Node; path?: Node } {
  const callee = field(object, "function");
  const [before, method = ""] = [field(callee, "object"), field(callee, "property")?.text];
  if (before && method === "route") return { router: before, path: partsOf(field(object, "arguments"))[0] };
  return before && (VERB.test(method) || method === "use") ? origin(before) : { router: object };
}

function read(object: Node, method: Node, list: Node, outline: Outline): Findings {
  const given = partsOf(list);
  const { router, path } = origin(object);
  const scope = outline.scopeOf(method);
  const held = outline.definitions.find(({ name }) => name === router.text)?.value ?? outline.locals.read(router);
  if (![...router.text.split(".").slice(-1), ...namesIn(held).slice(-1)].some((name) => ROUTER.test(name))) return {};

  if (method.text === "use") {
    const mounts = turnsOf(list).flatMap((turn) => {
      const values = given.map(turn);
      const prefix = (values.length > 1 && spellValue(values[0])) || [];
      return values
        .filter(({ node }) => !isString(node) && !field(node, "body"))
        .map(({ node, members }) => ({
          router: [...routerOf(node), ...members],
          parent: routerOf(router),
          prefix,
          scope,
        }));
    });
    return { mounts };
  }
  const route = spell(path ?? given.shift());
  const last = given.at(-1);
  if (!route || !last || /^(object|string|number)$/.test(last.type)) return {};
  if (typeof route[0] === "string" && !/^[/*]/.test(route[0])) return {};
  // A wrapper, as in `catchErrors(listOrders)`, stands for what it wraps.
  const handler =
    last.type === "call_expression" && !/\.bind$/.test(field(last, "function")?.text ?? "")
      ? (partsOf(field(last, "arguments")).at(-1) ?? last)
      : (field(field(last, "function"), "object") ?? last);
  return {
    routes: [
      {
        method: method.text === "all" ? "ANY" : method.text.toUpperCase(),
        route,
        router: routerOf(router),
        handler: outline.locals.read(handler),
        scope,
        line: lineOf(method),
        endLine: endLineOf(list),
      },
    ],
  };
}

export const express: Framework = {
  family: "ecmascript",
  trigger: /\.(use|route)\(|\.(get|post|put|patch|delete|options|head|all)\(\s*(["'`][/*]|`\$|[\w.]+\s*[,+])/,
  query: `
(call_expression function: (member_expression object: (_) @object property: (_) @method) arguments: (arguments) @list
  (#any-of? @method "get" "post" "put" "patch" "delete" "options" "head" "all" "use"))`,
  read: ({ object, method, list }, outline) => (object && method && list ? read(object, method, list, outline) : {}),
};
