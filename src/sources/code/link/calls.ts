import { groupBy } from "../../../base/collections.js";
import { type Chain, namesIn, type Site } from "../facts.js";
import type { CodeRows } from "./code-rows.js";
import { evaluate, targetsOf, unalias } from "./evaluate.js";

import { type Entity, isCallableEntity, type Meaning, type Place, placeAt, type Source } from "./program.js";

/** With more candidates than this, a call says too little to be worth its edges. */
const MOST_CANDIDATES = 3;
/** A name worth guessing from has several words, and is more than an accessor of one. */
const DISTINCTIVE = /[a-z][A-Z]|[a-z]_[a-z]/;
const COMMONPLACE = /^(get|set|is|has|to|as|into|from|add|remove|on|for|with|and|or|try)(_[a-z]+|[A-Z][a-z]+)$|^__/i;

export interface Call {
  place: Place;
  target: Entity;
  line: number;
  ambiguous: boolean;
}

/** Adds CALLS edges, and returns the calls. */
export function linkCalls(code: CodeRows): Call[] {
  const calls: Call[] = [];
  const add = (place: Place, targets: Entity[], line: number, how?: "guess" | "callback"): void => {
    const ambiguous = how === "guess" || targets.length > 1;
    for (const target of targets.length > MOST_CANDIDATES ? [] : targets) {
      const row = code.of(target);
      if (!row) continue;
      calls.push({ place, target, line, ambiguous });
      const metadata = { line, ambiguous: ambiguous || undefined, callback: how === "callback" || undefined };
      code.rows.link(code.around(place, line), "CALLS", row, metadata);
    }
  };

  for (const sources of groupBy(code.sources, ({ family }) => family).values()) {
    const unresolved: [Place, Site][] = [];
    const foreign = new Set<string>();
    for (const [place, site] of sitesOf(sources, "calls")) {
      const { chain, line } = site;
      if (typeof chain.at(-1) !== "number") continue;
      const callee = evaluate(chain.slice(0, -1), place, "call");
      if (!callee && chain.length > 2) unresolved.push([place, site]);
      else if (callee?.is === "foreign") foreign.add(callee.name);
      else if (callee) add(place, called(callee, site, place), line);
    }
    const guess = guesser(sources, foreign);
    for (const [place, site] of unresolved) {
      add(
        place,
        called({ is: "defined", entities: guess(String(site.chain.at(-2)), place) }, site, place),
        site.line,
        "guess",
      );
    }
    for (const [place, { chain, line }] of sitesOf(sources, "callbacks"))
      add(place, functionsAt(chain, place), line, "callback");
  }
  return calls;
}

/** The functions that an expression names. */
export function functionsAt(chain: Chain, place: Place): Entity[] {
  const named = evaluate(chain, place);
  const meaning = named && unalias(named, place);
  if (meaning?.is !== "defined") return [];
  // To name a property is to read its value.
  const isProperty = ({ definition }: Entity): boolean =>
    /property|setter|\bget \w+\(/.test(`${definition.annotations} ${definition.signature?.split("(")[0]}(`);
  return meaning.entities.every((entity) => isCallableEntity(entity) && !isProperty(entity)) ? meaning.entities : [];
}

function* sitesOf(sources: Source[], list: "calls" | "callbacks"): Generator<[Place, Site]> {
  for (const source of sources) for (const site of source.code[list]) yield [placeAt(source, site.scope), site];
}

/** `Celsius(x)` converts, and `new Listener() {…}` defines: neither runs anything of the type's. */
function called(callee: Meaning, site: Site, place: Place): Entity[] {
  const targets = targetsOf(callee, Number(site.chain.at(-1)), place, site.arguments);
  return targets.filter(({ definition: { kind, value } }) =>
    // What is left of a mere alias is a name from outside.
    kind === "variable"
      ? !value || namesIn(value).length < value.length
      : !/^(type|interface|module|field)$/.test(kind),
  );
}

/**
 * For a call on a value of unknown type: the one method of the repository that has the name, if the name is
 * distinctive, and is nowhere seen on a type from outside.
 */
function guesser(sources: Source[], foreign: Set<string>): (name: string, place: Place) => Entity[] {
  const entities = sources.flatMap((source) => source.entities);
  const overriding = new Set(entities.flatMap(({ overriders }) => overriders));
  const members = entities.filter((entity) => entity.holder && !overriding.has(entity));
  const byName = groupBy(members, ({ definition }) => definition.name);
  return (name, place) => {
    if (foreign.has(name) || !DISTINCTIVE.test(name) || COMMONPLACE.test(name)) return [];
    const visible =
      byName.get(name)?.filter(({ definition, source }) => !definition.test || source === place.source) ?? [];
    return visible.every(({ holder }) => holder === visible[0]?.holder) ? visible.filter(isCallableEntity) : [];
  };
}
