// The values that a type's members have, which a question may ask for: "HIGH", "race conditions", "P-07".
import { append, perObject } from "../../../base/collections.js";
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

/** Properties that name or place a node, which are read as names. */
const NAMING = new RegExp(
  "^(?:package|axis|module|route|key|prefix|top_level_key|operation_ids?|controller|signature|bases|" +
    "name|title|handler)$|_(?:class|path|paths|imports)$",
);
const MAX_VALUE_LENGTH = 48;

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

function collect(ontology: Ontology, type: NodeType): Map<string, Value[]> {
  const byKey = new Map<string, Set<string>>();
  for (const { props } of select(ontology, type.filter).nodes) {
    for (const [key, held] of Object.entries(props)) {
      const values = byKey.get(key) ?? byKey.set(key, new Set()).get(key);
      for (const value of [held].flat())
        if (typeof value === "string" && value.length <= MAX_VALUE_LENGTH) values?.add(value);
    }
  }
  const found = new Map<string, Value[]>();
  for (const [key, values] of byKey) {
    // A rank that no node has is still a rank: its set is empty.
    if (RANKS.some((rank) => values.has(rank))) for (const rank of RANKS) values.add(rank);
    for (const value of NAMING.test(key) || key === "http_method" ? [] : values)
      append(found, phraseKey(value), { key, values: [value], type });
  }
  return found;
}

/** These are known without a look at the endpoints, and a question that has one is about endpoints. */
export function httpMethodsOf(run: Word[], type: NodeType): Value[] {
  const values = HTTP_METHODS.get(run.map(({ key }) => key).join(""));
  return values ? [{ key: "http_method", values, type }] : [];
}
