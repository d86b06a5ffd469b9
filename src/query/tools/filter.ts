// Which nodes pass a set of conditions. `list`, `search` and `traverse` share it.
import type { z } from "zod";
import { InputError } from "../../base/errors.js";
import { nearNames } from "../../base/near.js";
import { fold } from "../../base/text/words.js";
import type { Edge, Graph, GraphNode } from "../../index/graph/model.js";
import { configKeyOf } from "../../index/graph/names.js";
import { otherEnd } from "../../index/graph/walk.js";
import { scoreLexically } from "../../index/search/lexical.js";
import type { Scalar } from "../../sources/substrate/records.js";
import type { Ontology } from "./ontology.js";
import { describeRelation, relatedNodes, unknownTypesIn } from "./relations.js";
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

type Test = (node: GraphNode) => boolean;
type Values = Scalar | Scalar[] | undefined;

const neighbours = (graph: Graph, node: GraphNode): GraphNode[] =>
  graph
    .edges(node)
    .flatMap((edge) => (edge.inferred || edge.source === edge.target ? [] : [otherEnd(graph, edge, node)]));

/** Properties that every node has besides its own. Those that read edges come last, and are tested last. */
const DERIVED: Record<string, (node: GraphNode, graph: Graph) => Values> = {
  id: (node) => node.id,
  label: (node) => node.labels,
  kind: (node) => node.kind,
  title: (node) => node.title,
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
        'Properties that must all hold, as {"severity": ["HIGH", "CRITICAL"], "route": "/api/orders*"}. "*" is any value. ' +
          "Besides a node's own: id, title, path, key, text (has all these words), edge (has an edge of this type), " +
          "linked_label and linked_kind (has such a neighbour). With ids as values: linked_to (by an asserted edge), " +
          "connected_to (by any edge), near (within two asserted edges), out:TYPE and in:TYPE (by an edge to or from it; after part:, by an edge of something that the node contains).",
      ),
    not: conditions.optional().describe("As `where`, but none may hold."),
  };
}

function conditionsOf({ labels, kinds, where }: Filter): [string, Scalar[]][] {
  const entries: [string, Values][] = [["label", labels], ["kind", kinds], ...Object.entries(where ?? {})];
  return entries.flatMap(([key, values]): [string, Scalar[]][] => {
    const list = [values ?? []].flat();
    return list.length ? [[key.toLowerCase(), list]] : [];
  });
}

export function hasConditions(filter: Filter): boolean {
  return conditionsOf(filter).length + conditionsOf({ where: filter.not }).length > 0;
}

/** The filter in words: `label is Feature and severity is not LOW`. */
export function describeFilter(filter: Filter): string {
  const say =
    (verb: string) =>
    ([key, values]: [string, Scalar[]]): string =>
      describeRelation(key, values.join(" or "), verb !== "is") ??
      (key === "text"
        ? `text ${verb === "is" ? "has" : "lacks"} "${values.join('" or "')}"`
        : `${key} ${verb} ${values[0] === "*" ? "set" : values.join(" or ")}`);
  const clauses = [...conditionsOf(filter).map(say("is")), ...conditionsOf({ where: filter.not }).map(say("is not"))];
  return clauses.join(" and ") || "every node";
}

/** Stubs pass no filter: they are no answer. */
export function compileFilter(ontology: Ontology, filter: Filter): Test {
  const tests = [
    ...conditionsOf(filter).map(([key, values]) => ({ key, test: testOf(ontology, key, values), wanted: true })),
    ...conditionsOf({ where: filter.not }).map(([key, values]) => ({
      key,
      test: testOf(ontology, key, values),
      wanted: false,
    })),
  ].sort((a, b) => DERIVED_KEYS.indexOf(a.key) - DERIVED_KEYS.indexOf(b.key));
  return (node) => !node.stub && tests.every(({ test, wanted }) => test(node) === wanted);
}

/** For a node that passes, the edges that join it to the nodes which the filter names. */
export function joiningEdges(graph: Graph, filter: Filter): (node: GraphNode) => Edge[] {
  const relations = conditionsOf(filter).flatMap(([key, ids]) => relatedNodes(graph, key, ids.map(String)) ?? []);
  return (node) => relations.flatMap((related) => related.get(node) ?? []);
}

function testOf({ graph, searcher }: Ontology, key: string, values: Scalar[]): Test {
  if (key === "text") {
    const matches = values.map((value) => scoreLexically(searcher.index, String(value)).terms);
    return (node) => matches.some((terms) => terms.length > 0 && terms.every(({ uses }) => uses.inNode(node.index)));
  }
  const related = relatedNodes(graph, key, values.map(String));
  if (related) return (node) => related.has(node);
  const derived = Object.hasOwn(DERIVED, key) ? DERIVED[key] : undefined;
  if (!derived) requireProperty(graph, key);
  const matchers = values.map((value) => matcherOf(fold(String(value))));
  const matches = (value: Scalar | undefined): boolean => {
    const text = value === undefined ? "" : fold(String(value));
    return text !== "" && matchers.some((matcher) => matcher(text));
  };
  return (node) => {
    const held = derived ? derived(node, graph) : node.props[key];
    return Array.isArray(held) ? held.some(matches) : matches(held);
  };
}

function matcherOf(pattern: string): (text: string) => boolean {
  const core = pattern.replace(/^\*|\*$/g, "");
  if (pattern.startsWith("*"))
    return pattern.endsWith("*") ? (text) => text.includes(core) : (text) => text.endsWith(core);
  return pattern.endsWith("*") ? (text) => text.startsWith(core) : (text) => text === core;
}

function requireProperty(graph: Graph, key: string): void {
  if (graph.nodes.some((node) => Object.hasOwn(node.props, key))) return;
  const known = new Set([...DERIVED_KEYS, "text", ...graph.nodes.flatMap((node) => Object.keys(node.props))]);
  const [near] = nearNames(key, known);
  const remedy = near ? `Did you mean "${near}"?` : `The properties are: ${[...known].sort().slice(0, 60).join(", ")}.`;
  throw new InputError(`No node in ${graph.repo} has the property "${key}". ${remedy}`);
}

/** Explains an empty result that a label, kind or edge type unknown to this graph caused. */
export function unknownValueWarnings(graph: Graph, { labels = [], kinds = [], where }: Filter): string[] {
  const check = (what: string, asked: string[], held: () => string[]): string[] =>
    asked.flatMap((value) => {
      const known = [...new Set(held())].sort();
      if (known.some((name) => matcherOf(fold(value))(fold(name)))) return [];
      return [`No node has the ${what} "${value}". The ${what}s are: ${known.join(", ") || "none"}.`];
    });
  return [
    ...check("label", labels, () => graph.nodes.flatMap((node) => node.labels)),
    ...check("kind", kinds, () => graph.nodes.flatMap((node) => node.kind ?? [])),
    ...conditionsOf({ where })
      .flatMap(([key, ids]) => unknownTypesIn(graph, key, ids.map(String)))
      .map((type) => `No edge of the type ${type} is known. \`neighbours ID\` shows the types that a node has.`),
  ];
}
