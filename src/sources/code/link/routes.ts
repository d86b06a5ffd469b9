// The routes that code declares, in full: each with its prefixes, its tokens filled in, and its handler.
import { append, lazy, uniqueBy } from "../../../base/collections.js";
import { routesServing } from "../../../base/text/route-patterns.js";
import { UNKNOWN } from "../facts/chain.js";
import type { FileFacts } from "../facts/file.js";
import { type Action, type RouteFact, TOKEN } from "../facts/frameworks.js";
import { folderOf, isTestPath, isUnder } from "../files/paths.js";
import { actionsOf, handlerAmong, overrideIn } from "./handlers.js";
import {
  argumentIn,
  joinRoute,
  type Placement,
  Prefixes,
  tokenValuesOf,
  type Values,
  withArguments,
} from "./prefixes.js";
import { ancestryOf, type CodeFile, type CodePlace, type Entity, isTypeEntity, placeAt } from "./program.js";
import type { References } from "./references.js";
import { RouterKeys } from "./router-keys.js";
import { textAt } from "./strings.js";

export interface DeclaredRoute extends Pick<RouteFact, "method" | "line" | "endLine" | "name"> {
  route: string;
  place: CodePlace;
  handler?: Entity;
}

/** The parameters by which a function shows that it handles requests. */
const TAKES_REQUEST =
  /\(.*(ResponseWriter|gin\.Context|echo\.Context|fiber\.Ctx|\breq(uest)?\b.*\b(res|response|reply)\b)/;

export function declaredRoutes(all: CodeFile[], files: FileFacts[], references: References): DeclaredRoute[] {
  // What a test serves is no endpoint of the product.
  const sources = all.filter(({ file }) => !isTestPath(file.path));
  if (!sources.some(({ code }) => code.routes)) return [];
  const table = new RouteTable(sources, references);
  const manifests = files.filter(({ manifest }) => manifest);
  const routes = sources.flatMap((source) =>
    (source.code.routes ?? [])
      .filter(({ needs }) => !needs || dependsOn(source.file, needs, manifests))
      .toSorted((a, b) => a.line - b.line)
      .flatMap((route) => table.expand(route, placeAt(source, route.scope))),
  );
  const keyOf = ({ method, route, handler, place, line }: DeclaredRoute): string =>
    `${method} ${route} ${handler ? table.keys.ofEntity(handler) : `${place.source.file.path} ${line}`}`;
  return uniqueBy(routes, keyOf);
}

/** Whether the nearest package above a file has the dependency. */
function dependsOn({ path }: FileFacts, name: string, manifests: FileFacts[]): boolean {
  const above = manifests.filter((other) => isUnder(path, folderOf(other.path)));
  const depth = Math.max(...above.map((other) => folderOf(other.path).length));
  const has = ({ manifest }: FileFacts): boolean => manifest?.dependencies.some((one) => one.name === name) ?? false;
  return above.some((other) => folderOf(other.path).length === depth && has(other));
}

class RouteTable {
  readonly keys: RouterKeys;
  private readonly prefixes: Prefixes;

  constructor(
    private readonly sources: CodeFile[],
    private readonly references: References,
  ) {
    this.keys = new RouterKeys(sources, references);
    // `Prefixes` looks into the variables that have been given keys, so those of the routes must have theirs first.
    for (const source of sources)
      for (const { router, scope } of source.code.routes ?? []) this.keys.of(router, placeAt(source, scope));
    this.prefixes = new Prefixes(sources, this.keys);
  }

  /** The controllers that extend each class, or are that class. */
  private readonly controllers = lazy(() => {
    const below = new Map<Entity, Entity[]>();
    for (const type of this.sources.flatMap(({ entities }) => entities.filter(isTypeEntity))) {
      if (!type.whole && this.prefixes.isController(type))
        for (const base of ancestryOf(type)) append(below, base, type);
    }
    return below;
  });

  /** The methods that are annotated with a route of their own. */
  private readonly routed = lazy(() => {
    const inherited = (source: CodeFile): RouteFact[] => source.code.routes?.filter((route) => route.inherited) ?? [];
    return new Set(
      this.sources.flatMap((source) =>
        inherited(source).map(({ handlers }) => source.entities[Number(handlers?.[0]?.[1])]),
      ),
    );
  });

  expand(route: RouteFact, place: CodePlace): DeclaredRoute[] {
    const { keys, prefixes } = this;
    if (route.unless && prefixes.isMade(keys.of(route.unless, place))) return [];
    if (!route.inherited) return this.served(route, place, keys.of(route.router, place));
    const [type, method] = [route.router, route.handlers?.[0] ?? []].map((chain) =>
      this.references.entityOf(chain, place),
    );
    if (!type || !method) return [];
    const controllers = this.controllers().get(type) ?? (route.unsure ? [] : [type]);
    return controllers.flatMap((controller) => {
      const handler = overrideIn(controller, method);
      return handler !== method && this.routed().has(handler)
        ? []
        : this.served(route, place, keys.ofEntity(controller), handler);
    });
  }

  private served(route: RouteFact, place: CodePlace, router: string, known?: Entity): DeclaredRoute[] {
    const { keys, prefixes } = this;
    const outer = (route.under ?? []).flatMap((chain) => prefixes.of(keys.of(chain, place)).slice(0, 1));
    const written = textAt(route.route, place);
    return this.placementsOf(route, place, router).flatMap((placement) => {
      const path = withArguments(written, placement);
      // A path that is only a helper's parameter is a route only where a caller gives it a value.
      if (route.route[0]?.[0] === UNKNOWN && /^\$\{[^}]*\}$/.test(path)) return [];
      const inherited = [...outer, placement].map(({ tokens }) => tokens);
      const given: Values = Object.assign({}, ...inherited, tokenValuesOf(route.tokens, place));
      // The call that gives a helper its path gives it the handler too, last.
      const argument = route.takesHandler && argumentIn(written, placement);
      const where = argument
        ? { place: argument.place, line: argument.line, endLine: argument.line }
        : { place, line: route.line, endLine: route.endLine };
      const chains = (argument?.last ?? route.handlers ?? []).map((chain) =>
        chain.map((step) => (typeof step === "string" ? (filled([step], given)[0]?.[0] ?? step) : step)),
      );
      const named = known ?? handlerAmong(chains, where.place, this.references);
      if (route.unsure && !known && !this.isRoute(route, router, named)) return [];
      const tokens = { ...given, ...(named && !known && prefixes.tokensOf(keys.ofEntity(named))) };

      return variantsOf(route, named).flatMap(({ action, handler }) => {
        const own = joinRoute(placement.prefix, path + (action?.path ?? ""));
        return spelledOut(route, action, underPrefixes(outer, own), tokens).map((one) => ({
          ...one,
          handler,
          ...where,
        }));
      });
    });
  }

  private placementsOf({ absolute, otherwise }: RouteFact, place: CodePlace, router: string): Placement[] {
    const { keys, prefixes } = this;
    const tokens = prefixes.tokensOf(router);
    if (absolute) return [{ prefix: "", tokens }];
    if (!otherwise || prefixes.hasPrefix(router)) return prefixes.of(router);
    // A pattern with a place for an area is for the controllers that are in one.
    const patterns = prefixes.of(keys.of(otherwise, place)).filter(({ prefix }) => prefix !== "");
    const fitting = patterns.filter(({ prefix }) => prefix.includes("area|") === "area" in tokens);
    return fitting.map(({ prefix }) => ({ prefix, tokens }));
  }

  private isRoute({ actions }: RouteFact, router: string, handler: Entity | undefined): boolean {
    if (actions) return handler !== undefined && isTypeEntity(handler);
    return this.prefixes.isKnown(router) || TAKES_REQUEST.test(handler?.definition.signature ?? "");
  }
}

/**
 * The actions of a route's class. If it has none, the route stands by itself, unless its actions have paths of their
 * own, as those of a resource do.
 */
function variantsOf({ actions = [] }: RouteFact, named: Entity | undefined): { action?: Action; handler?: Entity }[] {
  const found = named && isTypeEntity(named) ? actionsOf(named, actions) : [];
  return found.length > 0 || actions[0]?.path ? found : [{ handler: named }];
}

/** A path after the prefixes that stand before all others, without those that make an exception of it. */
function underPrefixes(outer: Placement[], path: string): string {
  const applies = ({ except = [] }: Placement): boolean =>
    !routesServing(path, undefined, except, (route) => ({ route }))[0];
  return joinRoute(...outer.filter(applies).map(({ prefix }) => prefix), path);
}

/** The method, path and name of a route, once for each choice of its tokens' values. */
function spelledOut(
  route: RouteFact,
  action: Action | undefined,
  path: string,
  tokens: Values,
): Pick<DeclaredRoute, "method" | "route" | "name">[] {
  const texts = [action?.method ?? route.method, path, route.name ? route.name + (action?.name ?? "") : ""];
  return filled(texts, tokens).flatMap(([method = "", whole = "", name]) => {
    if (tokens.allowed && !tokens.allowed.includes(method.toLowerCase())) return [];
    const plain = route.trimmed ? joinRoute(whole).replace(/\/$/, "") : joinRoute(whole);
    return { method, route: plain || "/", name: name || undefined };
  });
}

/** The texts with their tokens filled in, once for each choice of values. */
function filled(texts: string[], values: Values): string[][] {
  const [first] = texts.join("").matchAll(TOKEN);
  const [, name, otherwise = ""] = first ?? [];
  if (!name) return [texts];
  return (values[name] ?? [otherwise]).flatMap((value) => {
    const plain = value.replace(TOKEN, "");
    const fill = (all: string, other: string, _: string, lead: string): string =>
      other === name ? plain && lead + plain : all;
    const next = texts.map((text) => text.replace(TOKEN, fill));
    return filled(next, values);
  });
}
