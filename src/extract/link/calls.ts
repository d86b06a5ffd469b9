import { groupBy } from "../../base/collections.js";
import type { Chain, Invocation, Site } from "../facts.js";
import type { CodeRows } from "./code-rows.js";
import { evaluate, targetsOf, unalias } from "./evaluate.js";
import { type Entity, isCallableEntity, type Place, placeAt, type Source } from "./program.js";

/** With more candidates than this, a call says too little to be worth its edges. */
const MOST_CANDIDATES = 3;
/** A name worth guessing from has several words, and is more than an accessor of one. */
const DISTINCTIVE = /[a-z][A-Z]|[a-z]_[a-z]|!$/;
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
    const unresolved: { place: Place; name: string; invocation: Invocation; line: number }[] = [];
    const foreign = new Set<string>();
    for (const [place, { chain, line }] of sitesOf(sources, "calls")) {
      const invocation = chain.at(-1);
      if (typeof invocation !== "object") continue;
      const path = chain.slice(0, -1);
      const callee = evaluate(path, place, "call");
      const name = path.at(-1);
      if (callee?.is === "foreign" && !callee.name.endsWith("!")) foreign.add(callee.name);
      else if (callee && callee.is !== "foreign") add(place, targetsOf(callee, invocation, place).filter(runs), line);
      else if (typeof name === "string" && (callee || path.length > 1))
        unresolved.push({ place, name, invocation, line });
    }
    const guess = guesser(sources, foreign);
    for (const { place, name, invocation, line } of unresolved)
      add(place, guess(name, invocation, place), line, "guess");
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

/** `Celsius(x)` converts, and `new Listener() {…}` defines; neither runs anything of the type's. */
function runs({ definition: { kind } }: Entity): boolean {
  return kind !== "type" && kind !== "interface" && kind !== "module";
}

/**
 * For a call on a value of unknown type: the one method of the repository that has the name, if the name is
 * distinctive, and is nowhere seen on a type from outside.
 */
function guesser(sources: Source[], foreign: Set<string>): (name: string, call: Invocation, place: Place) => Entity[] {
  const entities = sources.flatMap((source) => source.entities);
  const overriding = new Set(entities.flatMap(({ overriders }) => overriders));
  const members = entities.filter(
    (entity) => (entity.holder || entity.definition.name.endsWith("!")) && !overriding.has(entity),
  );
  const byName = groupBy(members, ({ definition }) => definition.name);
  return (name, invocation, place) => {
    if (foreign.has(name) || !DISTINCTIVE.test(name) || COMMONPLACE.test(name)) return [];
    const visible =
      byName.get(name)?.filter(({ definition, source }) => !definition.test || source === place.source) ?? [];
    const callable = visible.filter(isCallableEntity);
    const [first] = callable;
    if (!first || visible.some(({ holder }) => holder !== first.holder)) return [];
    return targetsOf({ is: "defined", entities: callable }, invocation, place);
  };
}
