// Property values in a question: "HIGH", "not done", "race conditions", "P-07".
import { append, at, perObject } from "../../../base/collections.js";
import { STOP_WORDS } from "../../../base/text/stop-words.js";
import { stemOf } from "../../../base/text/terms.js";
import type { Graph, GraphNode } from "../../../index/graph/model.js";
import { stemsOf, type Token, type Tokens, take } from "./tokens.js";

/** Properties that name or place a node. The other readers deal with those. */
const NAMING =
  /^(?:package|axis|module|route|key|prefix|top_level_key|operation_ids?|controller|signature|bases|name|title)$|_(?:class|path|paths|imports)$/;
const MAX_VALUE_LENGTH = 48;
/** With no more values than this, a property is a scale or a state, and any of its values is telling. */
const FEW_VALUES = 12;
const RANKS = ["LOW", "MEDIUM", "HIGH", "CRITICAL"];
const AND_ABOVE = /^(?:or|and) (?:above|higher|worse|up|more)/;
const AND_BELOW = /^(?:or|and) (?:below|lower|less)/;

export interface Condition {
  key: string;
  values: string[];
  negated: boolean;
}

interface Value {
  key: string;
  value: string;
  stems: string[];
}

/** Every short value in the graph, under its first stem. */
const valuesOf = perObject((graph: Graph): Map<string, Value[]> => {
  const byKey = new Map<string, Set<string>>();
  for (const node of graph.nodes) {
    for (const [key, held] of Object.entries(node.props)) {
      const values = byKey.get(key) ?? byKey.set(key, new Set()).get(key);
      for (const value of Array.isArray(held) ? held : [held]) {
        if (typeof value === "string" && value.length <= MAX_VALUE_LENGTH) values?.add(value);
      }
    }
  }
  const byStem = new Map<string, Value[]>();
  for (const [key, values] of byKey) {
    // A rank that no node has is still a rank: its set is empty.
    if (RANKS.some((rank) => values.has(rank))) for (const rank of RANKS) values.add(rank);
    for (const value of NAMING.test(key) ? [] : values) {
      const stems = stemsOf(value);
      if (stems.length) append(byStem, at(stems, 0), { key, value, stems });
    }
  }
  return byStem;
});

/** Takes the values that the question has of properties that `members` have. */
export function takeValues(graph: Graph, tokens: Tokens, members: readonly GraphNode[]): Condition[] {
  const wholeStems = tokens.all.map(({ word }) => stemOf(word.toLowerCase()));
  const stems = new Set(tokens.all.flatMap(({ stem, corrected }, i) => [stem, corrected ?? stem, at(wholeStems, i)]));
  // "JavaScript" has two parts, and the value `javascript` one.
  const runsOf = ({ stems: wanted }: Value): Token[][] => {
    const whole = tokens.all.filter(({ taken }, i) => !taken && wholeStems[i] === wanted.join(" "));
    return [...tokens.find(wanted), ...(whole.some(({ stem }) => stem !== wanted[0]) ? [whole] : [])];
  };
  const distanceToName = (key: string, run: Token[]): number =>
    Math.min(
      ...tokens.all
        .filter((token) => namesKey(token, key))
        .map((name) => Math.abs(name.position - at(run, 0).position - 0.25)),
    );
  const holders = (key: string): number => members.filter((node) => key in node.props).length;
  const hasFewValues = (key: string): boolean =>
    key === "lang" || new Set(members.flatMap((node) => node.props[key] ?? [])).size <= FEW_VALUES;
  // One of a list, such as an annotation, says nothing of members that never have it, unless the list is named.
  const fitsMembers = (key: string, value: string): boolean =>
    !members.some(({ props }) => Array.isArray(props[key])) ||
    members.some(({ props }) => [props[key]].flat().includes(value));
  const found = [...stems]
    .flatMap((stem) => valuesOf(graph).get(stem) ?? [])
    .flatMap((value) => runsOf(value).map((run) => ({ ...value, run, distance: distanceToName(value.key, run) })))
    .filter(
      ({ key, value, run, distance }) =>
        holders(key) > 0 &&
        (distance < Infinity || fitsMembers(key, value)) &&
        isTelling(run, value, distance < Infinity || hasFewValues(key)),
    )
    .sort((a, b) => b.stems.length - a.stems.length || a.distance - b.distance || holders(b.key) - holders(a.key));

  const chosen: typeof found = [];
  for (const value of found) {
    if (!chosen.some(({ run }) => run.some((token) => value.run.includes(token)))) chosen.push(value);
  }
  const conditions: Condition[] = [];
  for (const { key, value, run } of chosen.sort((a, b) => at(a.run, 0).position - at(b.run, 0).position)) {
    // In "not LOW or MEDIUM", the second value goes with the first.
    const last = conditions.at(-1);
    const continues = last?.key === key && ["or", "nor", "and"].includes(tokens.before(run, 1).join());
    const negated = continues ? last.negated : tokens.isNegated(run);
    take(run);
    const values = withRanks(value, tokens, run);
    const same = conditions.find((condition) => condition.key === key && condition.negated === negated);
    if (same) same.values.push(...values);
    else conditions.push({ key, values, negated });
  }
  for (const { key } of conditions) take(tokens.all.filter((token) => namesKey(token, key)));
  return conditions;
}

/** "categorised" names `category`, "sev" names `severity`, and "pillar" names `pillar_id`. */
function namesKey({ stem, part }: Token, key: string): boolean {
  const names = (name: string): boolean => name === stem || (name.length > 5 && stem.startsWith(name.slice(0, 6)));
  return (
    stemsOf(key).some((name) => name.length > 2 && names(name)) ||
    (part.length > 2 && key.length > 5 && key.startsWith(part))
  );
}

/** One plain word is a value only as it is spelled, and only of a property that is named or has few values. */
function isTelling(run: Token[], value: string, expected: boolean): boolean {
  const { word, part, position, corrected } = at(run, 0);
  if (run.length > 1) return true;
  const spelled = corrected !== undefined || [part, part.replace(/s$/, "")].includes(value.toLowerCase());
  if (STOP_WORDS.has(part) || !spelled) return false;
  const shouted = word.length > 1 && word === word.toUpperCase();
  // The first word is the request itself: "get me the endpoints".
  return shouted || (expected && (position > 0 || !/^(?:get|list|show|find)$/.test(part)));
}

function withRanks(value: string, tokens: Tokens, run: Token[]): string[] {
  const rank = RANKS.indexOf(value.toUpperCase());
  const after = tokens.all
    .slice(at(run, run.length - 1).position + 1)
    .filter(({ stem }) => !/^(?:sev|prio)/.test(stem))
    .slice(0, 2);
  const said = after.map(({ part }) => part).join(" ");
  if (rank < 0) return [value];
  if (tokens.before(run, 1).join() === "least") return RANKS.slice(rank);
  if (!AND_ABOVE.test(said) && !AND_BELOW.test(said)) return [value];
  take(after);
  return AND_ABOVE.test(said) ? RANKS.slice(rank) : RANKS.slice(0, rank + 1);
}
