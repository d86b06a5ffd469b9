// The values that a type's members have, which a question may ask for: "HIGH", "race conditions", "P-07".
import { append, compareText, perObject, unique } from "../../../base/collections.js";
import { RangeSet } from "../../../base/range-set.js";
import { type Graph, nodesAt } from "../../../index/graph/model.js";
import type { Ontology } from "../../tools/ontology.js";
import { select } from "../../tools/selection.js";
import { phraseKey, type Word } from "../words.js";
import { RANKS } from "./counts.js";
import type { NodeType } from "./node-types.js";

export interface Value {
  key: string;
  /** Any of these. */
  values: string[];
  /** The type whose members have it. */
  type: NodeType;
}

const WRITING = ["POST", "PUT", "PATCH", "DELETE"];
/** By `phraseKey`. */
const HTTP_METHODS = new Map<string, string[]>([
  ...["GET", "HEAD", "OPTIONS", ...WRITING].map((method): [string, string[]] => [phraseKey(method), [method]]),
  ["readonly", ["GET", "HEAD"]],
  ["write", WRITING],
  ["mutating", WRITING],
]);

const valuesByType = perObject((ontology: Ontology) => perObject((type: NodeType) => collect(ontology, type)));

/** By `phraseKey`. */
export function propertyValuesOf(ontology: Ontology, type: NodeType): Map<string, Value[]> {
  return valuesByType(ontology)(type);
}

/** The listed values of a property that some of the members have, in the order of the first to have each. */
export function valuesAmong(graph: Graph, members: RangeSet, key: string): string[] {
  const texts =
    graph
      .listedValues()
      .get(key)
      ?.values.filter((value) => typeof value === "string") ?? [];
  const held = texts.flatMap((value) => {
    const [first] = graph.tagged("value", `${key} ${value}`).and(members);
    return first === undefined ? [] : { value, first };
  });
  return held.sort((a, b) => a.first - b.first || compareText(a.value, b.value)).map(({ value }) => value);
}

/** In the order in which the members write them, which decides between two that have the same value. */
function propertiesAmong(graph: Graph, members: RangeSet): string[] {
  const firsts = [...graph.props().keys()].flatMap((key) => graph.tagged("prop", key).and(members).slice(0, 1));
  return unique(nodesAt(graph, RangeSet.of(firsts)).flatMap(({ props }) => Object.keys(props)));
}

function collect(ontology: Ontology, type: NodeType): Map<string, Value[]> {
  const { graph } = ontology;
  const members = select(ontology, type.filter).members();
  const found = new Map<string, Value[]>();
  for (const key of propertiesAmong(graph, members)) {
    const values = new Set(key === "http_method" ? [] : valuesAmong(graph, members, key));
    // A rank that no node has is still a rank: its set is empty.
    if (RANKS.some((rank) => values.has(rank))) for (const rank of RANKS) values.add(rank);
    for (const value of values) append(found, phraseKey(value), { key, values: [value], type });
  }
  return found;
}

/** These are known without a look at the endpoints, and a question that has one is about endpoints. */
export function httpMethodsOf(run: Word[], type: NodeType): Value[] {
  const values = HTTP_METHODS.get(run.map(({ key }) => key).join(""));
  return values ? [{ key: "http_method", values, type }] : [];
}
