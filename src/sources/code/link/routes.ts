// The routes that code declares, in full: under the prefix of each router that they are mounted through.
import { groupBy, unique } from "../../../base/collections.js";
import { type Chain, LOADED, type Route, type Spelling } from "../facts.js";
import { isTestPath } from "../files/paths.js";
import { functionsAt } from "./calls.js";
import { evaluate, unalias } from "./evaluate.js";
import { follow } from "./names.js";
import { type Entity, type Place, placeAt, type Source } from "./program.js";
import { spelledAt } from "./strings.js";

export interface DeclaredRoute extends Pick<Route, "method" | "line" | "endLine"> {
  route: string;
  place: Place;
  handler?: Entity;
}

/** The variable that holds a router, or failing that its name in its file. */
type RouterKey = Entity | string;

export function declaredRoutes(all: Source[]): DeclaredRoute[] {
  // What a test serves is no endpoint of the product.
  const sources = all.filter(({ file }) => !isTestPath(file.path));
  const mounts = groupBy(
    sources.flatMap((source) =>
      source.code.mounts.map(({ router, parent, prefix, replaces, scope }) => {
        const place = placeAt(source, scope);
        return {
          router: keyOf(router, place),
          parent: parent && keyOf(parent, place),
          prefix: textOf(prefix, place),
          replaces,
        };
      }),
    ),
    ({ router }) => router,
  );
  const prefixesOf = (router: RouterKey, below: RouterKey[]): string[] => {
    const entries = below.includes(router) ? [] : (mounts.get(router) ?? []);
    const own = entries.find(({ parent }) => !parent)?.prefix ?? "";
    const mounted = entries.flatMap(({ parent, prefix, replaces }) =>
      parent
        ? prefixesOf(parent, [...below, router]).map((above) => joinRoute(above, prefix, replaces ? "" : own))
        : [],
    );
    return mounted.length > 0 ? unique(mounted) : [own];
  };

  return sources.flatMap((source) =>
    source.code.routes.flatMap(({ method, route, router, handler, scope, line, endLine }) => {
      const place = placeAt(source, scope);
      const named = typeof handler === "number" ? source.entities[handler] : handler && handlerAt(handler, place);
      return (router ? prefixesOf(keyOf(router, place), []) : [""]).map((prefix) => {
        return { method, route: joinRoute(prefix, textOf(route, place)) || "/", place, handler: named, line, endLine };
      });
    }),
  );
}

function handlerAt(chain: Chain, place: Place): Entity | undefined {
  const meaning = evaluate(chain, place);
  const variable =
    meaning?.is === "defined" ? meaning.entities.find(({ definition }) => definition.kind === "variable") : undefined;
  return functionsAt(chain, place)[0] ?? variable;
}

function keyOf(router: Chain, place: Place): RouterKey {
  const [first, specifier] = router;
  const named =
    first === LOADED
      ? follow(place.source, { specifier: String(specifier), members: [], line: 0 }, "value")
      : evaluate(router, place);
  const meaning = named && unalias(named, place);
  return (meaning?.is === "defined" && meaning.entities[0]) || `${place.source.file.path} ${router.join(".")}`;
}

/** A part that is known only at run time is shown by its name, as `${name}`. */
function textOf(spelling: Spelling, place: Place): string {
  return spelledAt(spelling, place)
    .map((part) => (typeof part === "string" ? part : `\${${part.join(".")}}`))
    .join("");
}

function joinRoute(...parts: string[]): string {
  return parts
    .map((part) => (/^(\/|\$\{|$)/.test(part) ? part : `/${part}`))
    .join("")
    .replace(/\/{2,}/g, "/");
}
