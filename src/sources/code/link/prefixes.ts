// The prefixes under which each router is served. Every framework's routers are joined here.
import { append, unique } from "../../../base/collections.js";
import { type Chain, MADE } from "../facts/chain.js";
import type { Router, Tokens } from "../facts/frameworks.js";
import {
  ancestryOf,
  type CodeFile,
  type CodePlace,
  type Entity,
  type Family,
  placeAt,
  placeOfEntity,
} from "./program.js";
import type { RouterKeys } from "./router-keys.js";
import { textAt } from "./strings.js";

export type Values = Record<string, string[]>;

/** One place at which a router is served. */
export interface Placement {
  prefix: string;
  tokens: Values;
  except?: string[];
  /** What the function around the router was called with, by the names of its parameters. */
  given?: Record<string, Argument>;
}

interface Argument {
  text: string;
  /** What may be a handler in the last argument of the same call. */
  last: Chain[];
  place: CodePlace;
  line: number;
}

/** What a router declares of itself. */
interface Own extends Partial<Placement>, Pick<Router, "role" | "parameters"> {
  family: Family;
  /** A framework is seen to make it. False for a parameter, which is only assumed to be a router. */
  isMade: boolean;
}

/** A mount, as the router under it sees it. */
interface Parent extends Placement {
  key: string;
  replaces?: true;
  arguments?: Argument[];
}

/** Stands before the routes of a part that nothing is seen to mount. */
// biome-ignore lint/suspicious/noTemplateCurlyInString: this is how a route shows an unknown part
const UNKNOWN_PREFIX = "${prefix}";
/** Routers that are mounted in several places, under others that are too, multiply. */
const MOST_PLACEMENTS = 200;

export function joinRoute(...parts: string[]): string {
  let route = "";
  for (const part of parts) {
    // An unknown value at the very start may have a slash of its own.
    const needsNoSlash = /^(\/|\(\/|$)/.test(part) || (route === "" && part.startsWith("${"));
    route += needsNoSlash ? part : `/${part}`;
  }
  return route.replace(/\/{2,}/g, "/");
}

export function tokenValuesOf(tokens: Tokens | undefined, place: CodePlace): Values {
  return Object.fromEntries(
    Object.entries(tokens ?? {}).map(([name, all]) => [name, all.map((one) => textAt(one, place))]),
  );
}

/** A text, with what a function was called with in the places of its parameters. */
export function withArguments(text: string, { given }: Placement): string {
  return given
    ? text.replace(/\$\{(\w+)\}/g, (all, name) => (Object.hasOwn(given, name) ? (given[name]?.text ?? all) : all))
    : text;
}

/** The argument that was given for the first parameter that a text has. */
export function argumentIn(text: string, { given = {} }: Placement): Argument | undefined {
  return Object.entries(given).find(([name]) => text.includes(`\${${name}}`))?.[1];
}

export class Prefixes {
  // Each map is by the router's key.
  private readonly own = new Map<string, Own[]>();
  private readonly parents = new Map<string, Parent[]>();
  /** The routers that a variable holds or a function returns, and the reverse. */
  private readonly values = new Map<string, string[]>();
  private readonly holders = new Map<string, string[]>();
  private readonly placed = new Map<string, Placement[]>();
  /** The mounts of a member of some unknown object, as in `use(module.router)`, by the member's name. */
  private readonly ofMembers = new Map<string, Parent[]>();
  /** The routers under which a parameter is mounted, and those above them. */
  private readonly open = new Map<Family, Set<string>>();
  /** The languages in which an application starts. Where none does, the repository is a library of parts. */
  private readonly served = new Set<Family>();

  constructor(
    sources: CodeFile[],
    private readonly keys: RouterKeys,
  ) {
    for (const source of sources) this.add(source);
    // A variable holds what a function returned, even in a file that says nothing of routes.
    for (const [key, entity] of keys.entities) {
      const { kind, value } = entity.definition;
      const holdsResult = /^(variable|field)$/.test(kind) && typeof value?.at(-1) === "number";
      if (value && holdsResult && !this.values.has(key)) this.hold(key, keys.of(value, placeOfEntity(entity)));
    }
    for (const above of this.open.values()) {
      for (const key of above)
        for (const other of [...this.sameAs(key), ...this.parentsOf(key).map((parent) => parent.key)]) above.add(other);
    }
  }

  private add(source: CodeFile): void {
    const { keys } = this;
    const { routers = [], mounts = [], holdings = [] } = source.code;
    for (const { router, scope, role, parameters, prefix, except, tokens } of routers) {
      const place = placeAt(source, scope);
      const own = {
        role,
        parameters,
        except,
        prefix: prefix && textAt(prefix, place),
        tokens: tokenValuesOf(tokens, place),
        family: source.family,
        isMade: role !== undefined && !parameters,
      };
      append(this.own, keys.of(router, place), own);
      if (role === "application") this.served.add(source.family);
    }
    for (const { router, parent, scope, prefix, replaces, tokens, call, isOpen, member } of mounts) {
      const place = placeAt(source, scope);
      const above = {
        key: keys.of(parent, place),
        prefix: textAt(prefix, place),
        replaces,
        tokens: tokenValuesOf(tokens, place),
        arguments: call?.texts.map((text) => ({ text: textAt(text, place), last: call.last, place, line: call.line })),
      };
      if (isOpen) this.open.set(source.family, (this.open.get(source.family) ?? new Set<string>()).add(above.key));
      if (member && keys.isOfUnknown(router, place)) append(this.ofMembers, member, above);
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
    const inherited = entity ? ancestryOf(entity).map((type) => this.keys.ofEntity(type)) : [];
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

  isMade(key: string): boolean {
    return this.ownOf(key).some((all) => all.some(({ isMade }) => isMade));
  }

  /** Whether a router is made, here or in what it is derived from. */
  isKnown(key: string, below: string[] = []): boolean {
    if (this.isMade(key)) return true;
    const parents = below.includes(key) ? [] : reach(key, this.values).flatMap((held) => this.parents.get(held) ?? []);
    return parents.some((parent) => this.isKnown(parent.key, [...below, key]));
  }

  hasPrefix(key: string): boolean {
    return this.ownOf(key).some((all) => all.some(({ prefix }) => prefix !== undefined));
  }

  tokensOf(key: string): Values {
    const furthestFirst = this.ownOf(key).flat().reverse();
    return Object.assign({}, ...furthestFirst.map(({ tokens }) => tokens));
  }

  /** Every place at which the router is served. `below` are the routers on the way here, which may form a circle. */
  of(key: string, below: string[] = []): Placement[] {
    const known = this.placed.get(key);
    if (known) return known;
    if (below.includes(key)) return [{ prefix: "", tokens: {} }];
    const tokens = this.tokensOf(key);
    const prefixed = this.ownOf(key).map((all) => all.filter(({ prefix }) => prefix !== undefined));
    const own = prefixed.find((all) => all.length > 0) ?? [{ prefix: "", except: undefined }];
    const all = this.above(key, below).flatMap((outer) =>
      own.map(({ prefix = "", except }): Placement => {
        const whole = joinRoute(outer.prefix, outer.replaces ? "" : withArguments(prefix, outer));
        return { prefix: whole, tokens: { ...outer.tokens, ...tokens }, except, given: outer.given };
      }),
    );
    const placements = distinct(all).slice(0, MOST_PLACEMENTS);
    this.placed.set(key, placements);
    return placements;
  }

  /** Each place of a router, before its own prefix. */
  private above(key: string, below: string[]): (Placement & Pick<Parent, "replaces">)[] {
    const mounted = this.parentsOf(key);
    const parents = mounted.length > 0 ? mounted : this.likelyParents(key);
    if (parents.length === 0) return [{ prefix: this.hasUnknownMount(key) ? UNKNOWN_PREFIX : "", tokens: {} }];
    // A function that is written in place keeps what the one around it was called with.
    const names = this.own.get(key)?.find(({ parameters }) => parameters && !key.includes(MADE))?.parameters;
    return parents.flatMap(({ key: parent, prefix, tokens, replaces, arguments: list = [] }) =>
      this.of(parent, [...below, key]).map((outer) => {
        const pairs = list.flatMap((one, index): [string, Argument][] => {
          const forwarded = Object.entries(outer.given ?? {}).find(([name]) => one.text === `\${${name}}`)?.[1];
          return names?.[index] ? [[names[index], forwarded ?? { ...one, text: withArguments(one.text, outer) }]] : [];
        });
        const given = names ? Object.fromEntries(pairs) : outer.given;
        return {
          prefix: joinRoute(outer.prefix, withArguments(prefix, outer)),
          tokens: { ...outer.tokens, ...tokens },
          replaces,
          given,
        };
      }),
    );
  }

  /** What it holds, and what holds it. Not other holders of the same: each call of a function makes a new router. */
  private sameAs(key: string): string[] {
    return unique([...reach(key, this.values), ...reach(key, this.holders)]);
  }

  private parentsOf(key: string): Parent[] {
    return this.sameAs(key).flatMap((same) => this.parents.get(same) ?? []);
  }

  /** A part that nothing is seen to mount is where the one mount of a member of its name puts it. */
  private likelyParents(key: string): Parent[] {
    const names = unique(this.sameAs(key).map((same) => this.keys.entities.get(same)?.definition.name ?? ""));
    const parents = this.roleOf(key) === "part" ? names.flatMap((name) => this.ofMembers.get(name) ?? []) : [];
    return parents.length === 1 ? parents : [];
  }

  /** Whether a router that nothing is seen to mount is likely to be mounted all the same, under an unknown prefix. */
  private hasUnknownMount(key: string): boolean {
    const family = this.ownOf(key).flat()[0]?.family;
    if (!family) return false;
    if (this.roleOf(key) === "part") return this.served.has(family);
    return this.holders.has(key) && this.open.get(family)?.has(key) === false;
  }
}

/** Drops repeats, and placements with an unknown part where a known one says as much. */
function distinct(placements: Placement[]): Placement[] {
  const known = new Set(placements.map(({ prefix }) => prefix));
  const isRepeat = ({ prefix }: Placement): boolean =>
    prefix.includes("${") && known.has(prefix.replace(/\/?\$\{[^}]*\}/g, ""));
  const found = placements.filter((one) => !one.prefix.startsWith(UNKNOWN_PREFIX) && !isRepeat(one));
  const identity = (one: Placement): string =>
    JSON.stringify(one, (name, value) => (name === "place" ? undefined : value));
  return [...new Map((found.length > 0 ? found : placements).map((one) => [identity(one), one])).values()];
}

function reach(start: string, next: Map<string, string[]>): string[] {
  const reached = new Set([start]);
  for (const key of reached) for (const other of next.get(key) ?? []) reached.add(other);
  return [...reached];
}
