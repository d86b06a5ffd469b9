// Which nodes pass a set of conditions. `list`, `search` and `traverse` share it.
import type { z } from "zod";
import { unique } from "../../base/collections.js";
import { InputError } from "../../base/errors.js";
import { nearNames } from "../../base/near.js";
import { fold } from "../../base/text/words.js";
import { type Graph, type GraphNode, nodesAt } from "../../index/graph/model.js";
import { configKeyOf } from "../../index/graph/names.js";
import { memberNameOf } from "../../index/graph/source-lines.js";
import { linkedIndices } from "../../index/graph/walk.js";
import { scoreLexically } from "../../index/search/lexical.js";
import type { Scalar } from "../../sources/substrate/records.js";
import { requireNode } from "./lookup.js";
import type { Ontology } from "./ontology.js";
import { describeRelation, isRelation, relatedToAny, unknownTypesIn } from "./relations.js";
import type { Zod } from "./tool.js";

/** A property and the values that it may have. A `*` at either end of a value stands for any text. */
export type Conditions = Record<string, Scalar | Scalar[]>;

export interface Filter {
  labels?: string[];
  kinds?: string[];
  /** All of these hold. */
  where?: Conditions;
  /** None of these holds. */
  not?: Conditions;
}

export type FilterCondition = [key: string, values: Scalar[]];
type Test = (node: GraphNode) => boolean;
type Values = Scalar | Scalar[] | undefined;

const neighbours = (graph: Graph, node: GraphNode): GraphNode[] => nodesAt(graph, linkedIndices(graph, node));

/** Properties that every node has besides its own. Those that read edges come last, and are tested last. */
const DERIVED: Record<string, (node: GraphNode, graph: Graph) => Values> = {
  id: (node) => node.id,
  label: (node) => node.labels,
  kind: (node) => node.kind,
  title: (node) => node.title,
  short_name: (node) => memberNameOf(node),
  path: (node) => node.location?.path,
  key: (node) => configKeyOf(node),
  edge: (node, graph) => graph.edges(node).flatMap((edge) => (edge.inferred ? [] : [edge.type])),
  linked_label: (node, graph) => neighbours(graph, node).flatMap(({ labels }) => labels),
  linked_kind: (node, graph) => neighbours(graph, node).flatMap(({ kind }) => kind ?? []),
};
const DERIVED_KEYS = Object.keys(DERIVED);

export function filterShape(z: Zod): {
  [Key in keyof Required<Filter>]: z.ZodOptional<z.ZodType<NonNullable<Filter[Key]>>>;
} {
  const scalar = z.union([z.string(), z.number(), z.boolean()]);
  const conditions = z.record(z.string(), z.union([scalar, z.array(scalar)]));
  return {
    labels: z
      .array(z.string())
      .optional()
      .describe("Only nodes with one of these labels, such as Feature or CodeNode."),
    kinds: z.array(z.string()).optional().describe("Only nodes of one of these kinds, such as controller-method."),
    where: conditions
      .optional()
      .describe(
        'Properties that must all hold, as {"severity": ["HIGH", "CRITICAL"], ' +
          '"route": "/api/orders*"}. "*" is any value. ' +
          "Besides a node's own: id, title, path, key, text (has all these words), edge (has an edge of this type), " +
          "linked_label and linked_kind (has such a neighbour). With ids as values: linked_to (by an asserted edge), " +
          "connected_to (by any edge), near (within two asserted edges), " +
          "out:TYPE and in:TYPE (by an edge to or from it; after part:, " +
          "by an edge of something that the node contains).",
      ),
    not: conditions.optional().describe("As `where`, but none may hold."),
  };
}

export function conditionsOf({ labels, kinds, where }: Filter): FilterCondition[] {
  const entries: [string, Values][] = [["label", labels], ["kind", kinds], ...Object.entries(where ?? {})];
  return entries.flatMap(([key, values]): FilterCondition[] => {
    const list = [values ?? []].flat();
    return list.length ? [[key.toLowerCase(), list]] : [];
  });
}

export function negatedConditionsOf({ not }: Filter): FilterCondition[] {
  return conditionsOf({ where: not });
}

export function hasConditions(filter: Filter): boolean {
  return conditionsOf(filter).length + negatedConditionsOf(filter).length > 0;
}

/** Each condition in words: `label is Feature`, `severity is not LOW`. */
export function describeConditions(filter: Filter): string[] {
  const describe = ([key, values]: FilterCondition, negated: boolean): string => {
    if (key === "text") return `text ${negated ? "lacks" : "has"} "${values.join('" or "')}"`;
    const any = values.join(" or ");
    return (
      describeRelation(key, any, negated) ?? `${key} ${negated ? "is not" : "is"} ${values[0] === "*" ? "set" : any}`
    );
  };
  return [
    ...conditionsOf(filter).map((condition) => describe(condition, false)),
    ...negatedConditionsOf(filter).map((condition) => describe(condition, true)),
  ];
}

/** For a filter that comes from outside: a property that no node has is an error. */
export function compileFilter(ontology: Ontology, filter: Filter): Test {
  requireProperties(ontology.graph, filter);
  return filterTest(ontology, filter);
}

/** Stubs pass no filter: they are no answer. */
export function filterTest(ontology: Ontology, filter: Filter): Test {
  const tests = [
    ...conditionsOf(filter).map(([key, values]) => ({ key, test: testOf(ontology, key, values), wanted: true })),
    ...negatedConditionsOf(filter).map(([key, values]) => ({
      key,
      test: testOf(ontology, key, values),
      wanted: false,
    })),
  ].sort((a, b) => DERIVED_KEYS.indexOf(a.key) - DERIVED_KEYS.indexOf(b.key));
  return (node) => !node.stub && tests.every(({ test, wanted }) => test(node) === wanted);
}

function testOf({ graph, searcher }: Ontology, key: string, values: Scalar[]): Test {
  if (key === "text") {
    const matches = values.map((value) => scoreLexically(searcher.index, String(value)).terms);
    return (node) => matches.some((terms) => terms.length > 0 && terms.every(({ uses }) => uses.inNode(node.index)));
  }
  if (isRelation(key)) {
    const related = relatedToAny(graph, key, nodesWithIds(graph, values));
    return (node) => related.has(node);
  }
  if (key === "id") {
    // Ids can differ in case alone, so one that exists means no other.
    const exact = new Set(values.map(String).filter((id) => graph.byId(id)));
    const matches = valueTest(values.filter((id) => !exact.has(String(id))));
    return ({ id }) => exact.has(id) || matches(id);
  }
  const derived = Object.hasOwn(DERIVED, key) ? DERIVED[key] : undefined;
  const matches = valueTest(values);
  return (node) => {
    const held = derived ? derived(node, graph) : node.props[key];
    return Array.isArray(held) ? held.some(matches) : matches(held);
  };
}

export function valueTest(values: readonly Scalar[]): (value: Scalar | undefined) => boolean {
  const matchers = values.map((value) => matcherOf(fold(String(value))));
  return (value) => {
    const text = value === undefined ? "" : fold(String(value));
    return text !== "" && matchers.some((matcher) => matcher(text));
  };
}

function matcherOf(pattern: string): (text: string) => boolean {
  const core = pattern.replace(/^\*|\*$/g, "");
  if (pattern.startsWith("*"))
    return pattern.endsWith("*") ? (text) => text.includes(core) : (text) => text.endsWith(core);
  return pattern.endsWith("*") ? (text) => text.startsWith(core) : (text) => text === core;
}

export function nodesWithIds(graph: Graph, ids: readonly Scalar[]): GraphNode[] {
  return unique(ids.map((id) => requireNode(graph, String(id))));
}

/** Whether a condition's key is that of a node's `props`, rather than something that is worked out. */
function isOwnProperty(key: string): boolean {
  return key !== "text" && !isRelation(key) && !Object.hasOwn(DERIVED, key);
}

export function requireProperties(graph: Graph, filter: Filter): void {
  for (const [key] of [...conditionsOf(filter), ...negatedConditionsOf(filter)])
    if (isOwnProperty(key)) requireProperty(graph, key);
}

function requireProperty(graph: Graph, key: string): void {
  if (graph.props().has(key)) return;
  const known = new Set([...DERIVED_KEYS, "text", ...graph.props().keys()]);
  const [near] = nearNames(key, known);
  const remedy = near ? `Did you mean "${near}"?` : `The properties are: ${[...known].sort().slice(0, 60).join(", ")}.`;
  throw new InputError(`No node in ${graph.repo} has the property "${key}". ${remedy}`);
}

/** Explains an empty result that a label, kind or edge type unknown to this graph caused. */
export function unknownValueWarnings(graph: Graph, { labels = [], kinds = [], where }: Filter): string[] {
  const check = (what: string, asked: string[], counts: () => ReadonlyMap<string, number>): string[] =>
    asked.flatMap((value) => {
      const known = [...counts().keys()];
      if (known.some(valueTest([value]))) return [];
      return [`No node has the ${what} "${value}". The ${what}s are: ${known.sort().join(", ") || "none"}.`];
    });
  return [
    ...check("label", labels, () => graph.labels()),
    ...check("kind", kinds, () => graph.kinds()),
    ...conditionsOf({ where })
      .flatMap(([key, ids]) => unknownTypesIn(graph, key, ids.map(String)))
      .map((type) => `No edge of the type ${type} is known. \`neighbours ID\` shows the types that a node has.`),
  ];
}
