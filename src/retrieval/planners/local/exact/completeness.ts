// Before a set is called complete, it is compared with the literal occurrences of the name that picks it.
import { plural } from "../../../../base/wording.js";
import { type GraphNode, isExtracted } from "../../../../index/graph/model.js";
import { memberNameOf } from "../../../../index/graph/source-lines.js";
import { type UnlinkedInput, type UnlinkedRow, unlinkedTool } from "../../../../query/analysis/unlinked.js";
import type { Tie } from "../../../../query/plans/sets/parse.js";
import type { SetReading } from "../../../../query/plans/sets/read.js";
import type { Referent } from "../../../../query/plans/sets/referents.js";
import { filterTest } from "../../../../query/tools/filter.js";
import { listTool } from "../../../../query/tools/list.js";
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

/** An iteration has room for so many names. */
const MAX_NAMES = 6;
const WANTED: Record<string, UnlinkedInput["wanted"]> = {
  call: "callers",
  use: "users",
  read: "users",
  import: "importers",
  extend: "subtypes",
  implement: "subtypes",
  cover: "tests",
};

function wantedBy(
  { relation, outgoing }: Tie,
  { kind, name, nodes }: Referent,
  { type }: SetReading,
): UnlinkedInput["wanted"] | undefined {
  const verb = relation?.name ?? (type.family === "test" ? "cover" : "");
  if (!/^(?:symbol|text|key)$/.test(kind) || type.filter.kinds?.includes("dependency")) return undefined;
  if (!outgoing)
    return /^(?:call|use)$/.test(verb) && nodes.length && type.family !== "setting" ? "callees" : undefined;
  if (type.family === "test" && WANTED[verb]) return "tests";
  const isSetting = kind === "key" || (/^[A-Z][A-Z\d_]+$/.test(name) && (verb === "read" || !nodes.length));
  return isSetting && WANTED[verb] === "users" ? "readers" : WANTED[verb];
}

export async function* complete(
  { ontology }: PlannerContext,
  reading: SetReading,
  members: GraphNode[],
): Moves<Completion> {
  const { graph, source } = ontology;
  const { ties, selection } = reading;
  const doubts: string[] = [];
  if (!source.extracted) return { likely: [], possible: [], doubts };
  const tied = ties.filter(({ relation, to }) => relation?.recorded || Array.isArray(to));
  if (tied.some(({ relation, negated, count }) => relation?.recorded && (negated || count)))
    doubts.push("a use that extraction could not resolve is not counted");
  const named = tied.flatMap((tie) =>
    (Array.isArray(tie.to) && !tie.negated ? tie.to : []).flatMap((referent) => {
      const wanted = wantedBy(tie, referent, reading);
      return wanted ? { referent, wanted } : [];
    }),
  );
  const rows: UnlinkedRow[] = [];
  for (const { referent, wanted } of named.slice(0, MAX_NAMES)) {
    const { name, nodes, kind } = referent;
    const input = { name, ids: nodes.map(({ id }) => id), wanted };
    const reply = yield* call(unlinkedTool, input, "the source may have uses that the graph has no edge for");
    if (reply.ok) rows.push(...reply.output.results);
    if (!reply.ok || !reply.output.checked) doubts.push(`the source could not be searched for ${name}`);
    const places = new Set(nodes.filter(isExtracted).map((node) => `${node.location?.path} ${node.title}`));
    if (
      kind === "symbol" &&
      new Set(nodes.filter((node) => node.kind !== "constructor").map((node) => `${node.location?.path} ${node.title}`))
        .size > 1
    )
      doubts.push(`${places.size} definitions are called ${memberNameOf(nodes[0] as GraphNode)}, and all were taken`);
  }

  // A finding is of the type that was asked for, or lies in something that is, and passes the other conditions.
  const isReader = reading.type.family === "reader";
  const isTest = reading.type.family === "test";
  const passes = filterTest(
    ontology,
    isReader || isTest ? { where: selection.where, not: selection.not, ...(isReader && { where: {} }) } : selection,
  );
  const narrowing = (selection.links ?? []).filter(({ relation }) => relation === IS);
  const isMember = (node: GraphNode): boolean =>
    passes(node) &&
    select(ontology, {
      where: { id: node.id },
      links: named.some(({ referent }) => referent.kind === "text") ? [] : narrowing,
    }).nodes.length > 0;
  const known = new Set(
    members.flatMap((node) => (isReader ? [...alongContainment(graph, node, "target")].slice(0, 2) : node)),
  );
  const found = rows.flatMap((row) => {
    const node = [...alongContainment(graph, graph.byId(row.node_id) as GraphNode, "target")]
      .slice(0, named[0]?.wanted === "callees" ? 1 : undefined)
      .find(isMember);
    return node && !known.has(node) && known.add(node)
      ? { ...row, node_id: node.id, likely: row.likely && tied.filter(({ relation }) => relation).length < 2 }
      : [];
  });
  const lifted = found.filter(({ node_id }) => !rows.some((row) => row.node_id === node_id));
  if (lifted.length)
    yield* call(
      listTool,
      { where: { id: lifted.map(({ node_id }) => node_id) }, limit: lifted.length },
      "these hold the occurrences",
    );
  if (found.length) doubts.push(`no edge accounts for the name in ${plural(found.length, "place")}`);
  const claimOf = ({ node_id, place, why, likely }: UnlinkedRow): Claim => ({
    node_id,
    place,
    why: `possible: ${why} at ${place}`,
    score: likely ? 0.5 : 0.25,
  });
  return {
    likely: found.filter(({ likely }) => likely).map(claimOf),
    possible: found.filter(({ likely }) => !likely).map(claimOf),
    doubts,
  };
}
