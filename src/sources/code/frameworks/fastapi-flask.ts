// FastAPI and Flask, which both declare a route by decorating its handler.
import type { Node } from "web-tree-sitter";
import type { Findings, Framework } from "../parse/framework.js";
import { spellValue, turnsOf } from "../parse/loops.js";
import type { Outline } from "../parse/outline.js";
import { field, lineOf, partsOf, spell, unquote } from "../parse/syntax.js";

const query = `
(decorator (call function: (attribute object: (_) @router attribute: (_) @verb) arguments: (_) @list)
  (#any-of? @verb "get" "post" "put" "patch" "delete" "options" "head" "route" "api_route" "websocket")) @decorator
(call function: (attribute object: (_) @router attribute: (_) @verb) arguments: (_) @list (#eq? @verb "add_url_rule"))
(call function: (attribute object: (_) @router attribute: (_) @verb) arguments: (_) @list (#eq? @verb "add_api_route"))
(assignment left: (identifier) @router right: (call function: (_) @maker arguments: (_) @list)
  (#match? @maker "(APIRouter|Blueprint)$"))
(call function: (attribute object: (_) @parent attribute: (_) @mount) arguments: (_ . [(identifier) (attribute)] @router) @list
  (#any-of? @mount "include_router" "register_blueprint"))
`;

function keyword(list: Node, ...names: string[]): Node | undefined {
  const named = partsOf(list).find((argument) => names.includes(field(argument, "name")?.text ?? ""));
  return field(named, "value");
}

function routes(
  router: Node,
  verb: string,
  list: Node,
  decorator: Node | undefined,
  outline: Outline,
): Findings["routes"] {
  const given = partsOf(list).filter(({ type }) => type !== "keyword_argument");
  const route = spell(given[0] ?? keyword(list, "path", "rule"));
  // `@mock.patch("a.b")` has the same shape.
  if (!route || (typeof route[0] === "string" && !/^(\/|$)/.test(route[0])) || /mock/.test(router.text)) return [];
  const listed = partsOf(keyword(list, "methods")).map(({ text }) => unquote(text));
  const verbs = /route|rule/.test(verb) ? (listed.length > 0 ? listed : ["get"]) : [verb];
  const decorated = field(decorator?.parent, "definition");
  const handler = decorated
    ? outline.scopeOf(decorated)
    : outline.locals.read(keyword(list, "view_func", "endpoint") ?? given.at(-1));
  const place = { scope: outline.scopeOf(router), line: lineOf(router) };
  return verbs.map((name) => ({
    method: name.toUpperCase(),
    route,
    router: router.text.split("."),
    handler,
    ...place,
  }));
}

export const fastapiAndFlask: Framework = {
  family: "python",
  trigger:
    /@[\w.]+\.(get|post|put|patch|delete|options|head|route|api_route|websocket)\(|Router|Blueprint|_router|_blueprint|add_url_rule|add_api_route/,
  query,
  read({ router, verb, list, decorator, parent, mount }, outline) {
    if (!router || !list) return {};
    if (verb) return { routes: routes(router, verb.text, list, decorator, outline) };
    const given = keyword(list, "prefix", "url_prefix");
    return {
      mounts: turnsOf(list).map((turn) => {
        const { node, members } = turn(router);
        return {
          router: [...node.text.split("."), ...members],
          parent: parent?.text.split("."),
          prefix: given ? (spellValue(turn(given)) ?? [[given.text]]) : [],
          replaces: given && mount?.text === "register_blueprint",
          scope: outline.scopeOf(router),
        };
      }),
    };
  },
};
