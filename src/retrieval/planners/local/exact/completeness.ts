// Before a set is called complete, it is compared with the literal occurrences of the name that picks it.
import { unique } from "../../../../base/collections.js";
import { plural } from "../../../../base/wording.js";
import type { GraphNode } from "../../../../index/graph/model.js";
import { type UnlinkedInput, type UnlinkedRow, unlinkedTool } from "../../../../query/analysis/unlinked.js";
import type { SetReading } from "../../../../query/plans/sets/read.js";
import type { Referent } from "../../../../query/plans/sets/referents.js";
import type { Tie } from "../../../../query/plans/sets/tree.js";
import { filterTest } from "../../../../query/tools/filter.js";
import { listTool } from "../../../../query/tools/list.js";
import type { Ontology } from "../../../../query/tools/ontology.js";
import { alongContainment } from "../../../../query/tools/relations.js";
import { IS, select } from "../../../../query/tools/selection.js";
import { type Claim, call, type Moves, type PlannerContext } from "../../../loop/planner.js";

export interface Completion {
  /** Members that only the source bears out. */
  likely: Claim[];
  /** Occurrences that may mean something else. */
  possible: Claim[];
  doubts: string[];
}

type Wanted = UnlinkedInput["wanted"];

/** An iteration has room for so many names. */
const MAX_NAMES = 6;
const WANTED: Record<string, Wanted> = {
  call: "callers",
  use: "users",
  read: "users",
  import: "importers",
  extend: "subtypes",
  implement: "subtypes",
  cover: "tests",
};

function wantedBy(
  { relation, outgoing, negated }: Tie,
  { kind, name, nodes }: Referent,
  { type }: SetReading,
): Wanted | undefined {
  const verb = relation && !relation.vague ? relation.name : type.family === "test" ? "cover" : "";
  if (negated || !/symbol|text|key/.test(kind) || !WANTED[verb] || type.family === "setting") return undefined;
  if (!outgoing) return /call|use/.test(verb) && nodes.length ? "callees" : undefined;
  if (type.family === "test") return "tests";
  const isSetting = kind === "key" || (/^[A-Z][A-Z\d_]+$/.test(name) && (verb === "read" || !nodes.length));
  return isSetting && WANTED[verb] === "users" ? "readers" : WANTED[verb];
}

export async function* complete(
  { ontology }: PlannerContext,
  set: SetReading,
  members: GraphNode[],
): Moves<Completion> {
  const { graph, source } = ontology;
  const ties = source.extracted ? set.ties : [];
  const doubts = unique(ties.flatMap(doubtsOf));
  const inputs = ties.flatMap((tie) =>
    tie.names.flatMap((referent): UnlinkedInput[] => {
      const wanted = wantedBy(tie, referent, set);
      return wanted ? [{ name: referent.name, ids: referent.nodes.map(({ id }) => id), wanted }] : [];
    }),
  );
  const isReader = set.type.family === "reader";
  const known = new Set(
    members.flatMap((node) => (isReader ? [...alongContainment(graph, node, "target")].slice(0, 2) : node)),
  );
  const found: UnlinkedRow[] = [];
  const holders: string[] = [];
  for (const [i, input] of inputs.entries()) {
    const why = "the source may have uses that the graph has no edge for";
    const reply = i < MAX_NAMES ? yield* call(unlinkedTool, input, why) : undefined;
    if (!reply?.ok || !reply.output.checked) doubts.push(`the source could not be searched for ${input.name}`);
    for (const row of reply?.ok ? reply.output.results : []) {
      const node = memberFor(ontology, set, graph.byId(row.node_id) as GraphNode, input.wanted);
      if (!node || known.has(node)) continue;
      known.add(node);
      if (node.id !== row.node_id) holders.push(node.id);
      // Whether it has the question's other relations too is not known.
      found.push({
        ...row,
        node_id: node.id,
        likely: row.likely && ties.filter(({ relation }) => relation).length < 2,
      });
    }
  }
  if (holders.length)
    yield* call(listTool, { where: { id: holders }, limit: holders.length }, "these hold the occurrences");
  if (found.length) doubts.push(`no edge accounts for the name in ${plural(found.length, "place")}`);
  const claims = (likely: boolean): Claim[] =>
    found
      .filter((row) => row.likely === likely)
      .map(({ node_id, place, why }) => ({
        node_id,
        place,
        why: `possible: ${why} at ${place}`,
        score: likely ? 0.5 : 0.25,
      }));
  return { likely: claims(true), possible: claims(false), doubts };
}

function doubtsOf({ relation, negated, count, names, group, indirectly }: Tie): string[] {
  const isUnchecked =
    relation?.recorded && /call|use|read|cover/.test(relation.name) && (negated || count || group || indirectly);
  const ambiguous = names.flatMap(({ kind, name, nodes }) => {
    const defined = nodes.filter((node) => node.kind !== "constructor");
    const { length } = unique(defined.map(({ location, title }) => `${location?.path} ${title}`));
    return kind === "symbol" && length > 1 ? `${length} definitions are called ${name}, and all were taken` : [];
  });
  return [...(isUnchecked ? ["a use that extraction could not resolve is not counted"] : []), ...ambiguous];
}

/** The node, or what it lies in, if that is of the type that was asked for and passes the other conditions. */
function memberFor(
  ontology: Ontology,
  { type, selection }: SetReading,
  node: GraphNode,
  wanted: Wanted,
): GraphNode | undefined {
  // What reads a setting or tests a function is an answer, though extraction did not know it for one.
  if (type.family === "reader" || type.family === "test")
    return selection.not || selection.links?.some(({ relation }) => relation === IS) ? undefined : node;
  const passes = filterTest(ontology, { ...selection, where: { ...selection.where, bases: [], external_imports: [] } });
  const links = selection.links?.filter(({ relation }) => relation === IS || /contains/.test(relation));
  const around = wanted === "callees" ? [node] : [...alongContainment(ontology.graph, node, "target")];
  return around.find((one) => passes(one) && !select(ontology, { where: { id: one.id }, links }).isEmpty());
}
