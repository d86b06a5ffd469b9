// The prefixes under which each router is served. Every framework's routers are joined here.
import { append, unique } from "../../../base/collections.js";
import type { Router, Tokens } from "../facts.js";
import { type Entity, type Family, lineageOf, type Place, placeAt, placeOf, type Source } from "./program.js";
import type { RouterKeys } from "./router-keys.js";
import { textAt } from "./strings.js";

export type Values = Record<string, string[]>;

export interface Placement {
  prefix: string;
  tokens: Values;
  except?: string[];
}

interface Own extends Partial<Placement>, Pick<Router, "role"> {
  family: Family;
}

interface Parent extends Placement {
  key: string;
  replaces?: true;
}

/** Stands before the routes of a part that nothing is seen to mount. */
// biome-ignore lint/suspicious/noTemplateCurlyInString: this is how a route shows an unknown part
const UNKNOWN_PREFIX = "${prefix}";
/** Routers that are mounted in several places, under others that are too, multiply. */
const MOST_PLACEMENTS = 32;

export function joinRoute(...parts: string[]): string {
  return parts
    .map((part, index) =>
      /^(\/|\(\/|$)/.test(part) || (part.startsWith("${") && !parts.slice(0, index).join("")) ? part : `/${part}`,
    )
    .join("")
    .replace(/\/{2,}/g, "/");
}

export function valuesOf(tokens: Tokens | undefined, place: Place): Values {
  return Object.fromEntries(
    Object.entries(tokens ?? {}).map(([name, all]) => [name, all.map((one) => textAt(one, place))]),
  );
}

export class Prefixes {
  private readonly own = new Map<string, Own[]>();
  private readonly parents = new Map<string, Parent[]>();
  private readonly values = new Map<string, string[]>();
  private readonly holders = new Map<string, string[]>();
  private readonly placed = new Map<string, Placement[]>();
  /** The languages in which an application starts. Where none does, the repository is a library of parts. */
  private readonly served = new Set<Family>();

  constructor(
    sources: Source[],
    private readonly keys: RouterKeys,
  ) {
    for (const source of sources) this.add(source);
    // A variable holds what a function returned, even in a file that says nothing of routes.
    for (const [key, entity] of keys.entities) {
      const { kind, value } = entity.definition;
      if (
        !value ||
        this.values.has(key) ||
        !/^(variable|field|constant)$/.test(kind) ||
        typeof value.at(-1) !== "number"
      )
        continue;
      this.hold(key, keys.of(value, placeOf(entity)));
    }
  }

  private add(source: Source): void {
    const { keys } = this;
    const { routers = [], mounts = [], holdings = [] } = source.code;
    for (const { router, scope, role, prefix, except, tokens } of routers) {
      const place = placeAt(source, scope);
      const own = {
        role,
        except,
        prefix: prefix && textAt(prefix, place),
        tokens: valuesOf(tokens, place),
        family: source.family,
      };
      append(this.own, keys.of(router, place), own);
      if (role === "application") this.served.add(source.family);
    }
    for (const { router, parent, scope, prefix, replaces, tokens } of mounts) {
      const place = placeAt(source, scope);
      const above = {
        key: keys.of(parent, place),
        prefix: textAt(prefix, place),
        replaces,
        tokens: valuesOf(tokens, place),
      };
      for (const key of keys.allOf(router, place)) if (key !== above.key) append(this.parents, key, above);
    }
    for (const { holder, value, scope } of holdings) {
      const place = placeAt(source, scope);
      this.hold(keys.of(holder, place), keys.of(value, place));
    }
  }

  private hold(holder: string, value: string): void {
    append(this.values, holder, value);
    append(this.holders, value, holder);
  }

  /** What is said of a router, or of what it holds, or of the classes that it extends: the nearest first. */
  private ownOf(key: string): Own[][] {
    const entity = this.keys.entities.get(key);
    const inherited = entity ? lineageOf(entity).map((type) => this.keys.ofEntity(type)) : [];
    return unique([...reach(key, this.values), ...inherited]).map((other) => this.own.get(other) ?? []);
  }

  roleOf(key: string): Router["role"] {
    const roles = this.ownOf(key).flatMap((all) => all.map(({ role }) => role));
    return roles.includes("application") ? "application" : roles.find(Boolean);
  }

  /** Whether a class serves the routes that it declares or inherits. */
  isController(type: Entity): boolean {
    const key = this.keys.ofEntity(type);
    return this.parents.has(key) || (this.own.get(key)?.some(({ role }) => role === "controller") ?? false);
  }

  /** Whether a router is made, here or in what it is derived from. */
  isKnown(key: string, below: string[] = []): boolean {
    if (this.roleOf(key) && !/ \d+$/.test(key.replace(/<made> \d+$/, ""))) return true;
    const parents = below.includes(key) ? [] : reach(key, this.values).flatMap((held) => this.parents.get(held) ?? []);
    return parents.some((parent) => this.isKnown(parent.key, [...below, key]));
  }

  hasPrefix(key: string): boolean {
    return this.ownOf(key).some((all) => all.some(({ prefix }) => prefix !== undefined));
  }

  tokensOf(key: string): Values {
    return Object.assign(
      {},
      ...this.ownOf(key)
        .flat()
        .map(({ tokens }) => tokens)
        .reverse(),
    );
  }

  of(key: string, below: string[] = []): Placement[] {
    const known = this.placed.get(key);
    if (known) return known;
    if (below.includes(key)) return [{ prefix: "", tokens: {} }];
    const tokens = this.tokensOf(key);
    const prefixed = this.ownOf(key).map((all) => all.filter(({ prefix }) => prefix !== undefined));
    const own = prefixed.find((all) => all.length > 0) ?? [{ prefix: "", except: undefined }];
    // Two holders of what one function returns are two routers, so neither sees where the other is mounted.
    const parents = unique([...reach(key, this.values), ...reach(key, this.holders)]).flatMap(
      (same) => this.parents.get(same) ?? [],
    );
    const isLost =
      this.roleOf(key) === "part" &&
      this.ownOf(key)
        .flat()
        .some(({ family }) => this.served.has(family));
    const above: (Placement & { replaces?: true })[] =
      parents.length === 0
        ? [{ prefix: isLost ? UNKNOWN_PREFIX : "", tokens: {} }]
        : parents.flatMap((parent) =>
            this.of(parent.key, [...below, key]).map((outer) => {
              return {
                ...parent,
                prefix: joinRoute(outer.prefix, parent.prefix),
                tokens: { ...outer.tokens, ...parent.tokens },
              };
            }),
          );
    const all = above.flatMap((outer) =>
      own.map(({ prefix = "", except }) => {
        return {
          prefix: joinRoute(outer.prefix, outer.replaces ? "" : prefix),
          tokens: { ...outer.tokens, ...tokens },
          except,
        };
      }),
    );
    const placements = distinct(all).slice(0, MOST_PLACEMENTS);
    this.placed.set(key, placements);
    return placements;
  }
}

/** Where one way to a router is known, a way that is lost is taken for a copy of it that nothing uses. */
function distinct(placements: Placement[]): Placement[] {
  const found = placements.filter(({ prefix }) => !prefix.startsWith(UNKNOWN_PREFIX));
  return [...new Map((found.length > 0 ? found : placements).map((one) => [JSON.stringify(one), one])).values()];
}

function reach(start: string, next: Map<string, string[]>): string[] {
  const reached = new Set([start]);
  for (const key of reached) for (const other of next.get(key) ?? []) reached.add(other);
  return [...reached];
}
