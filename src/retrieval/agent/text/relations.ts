// `traverse`, `impact`, `ownership` and `dedup`.
import { groupBy, unique } from "../../../base/collections.js";
import { someOf } from "../../../base/wording.js";
import type { DedupResult } from "../../../query/analysis/dedup.js";
import type { ImpactRow } from "../../../query/analysis/impact/rows.js";
import type { GroupCounts } from "../../../query/analysis/impact.js";
import type { Hit, WalkedEdge } from "../../../query/tools/results.js";
import type { TraverseResult } from "../../../query/tools/traverse.js";
import type { Impact, Ownership } from "../../freshness/tools.js";
import { addCandidates } from "./candidates.js";
import { addExcerpt, addHit, moreLine } from "./hits.js";
import { flatten, lineOfPlace, type Writer } from "./writer.js";

const NAMES_SHOWN = 8;

/** ` (CALLS cart_total at line 12)`: the edge that leads to a hit, and the node at its other end. */
function edgeNote(out: Writer, hit: Hit, edge: WalkedEdge | undefined, isFirstHop: boolean): string {
  if (!edge) return "";
  const isSource = edge.source === hit.node_id;
  const id = isSource ? edge.target : edge.source;
  const other = isFirstHop ? "it" : flatten(out.home.graph.byId(id)?.title ?? id, 60);
  const line = edge.source_location && lineOfPlace(edge.source_location);
  const how = isSource ? `${edge.type} ${other}` : `${other} ${edge.type} this`;
  return ` (${how}${line ? `, line ${line}` : ""}${edge.observed ? ", observed" : edge.inferred ? ", inferred" : ""})`;
}

export function addWalk(out: Writer, result: TraverseResult): void {
  addHit(out, result.start, "From ");
  for (const row of result.results) addHit(out, row, " ".repeat(row.hop), edgeNote(out, row, row.via, row.hop === 1));
  out.add(result.total || result.paths ? moreLine(result) : "Nothing was reached.");
  out.addWarnings(result);
}

export function addImpact(out: Writer, impact: Impact): void {
  const { subjects, results, counts, mentions, frontier, unindexed, possible, tests_to_run, changed_with } = impact;
  const tally = (of: GroupCounts): string =>
    Object.entries(of)
      .map(([group, count]) => `${group} ${count}`)
      .join(", ");
  const addGroups = (rows: ImpactRow[], suffix: string): void => {
    for (const [group, own] of groupBy(rows, (row) => row.group)) {
      out.add(`${group}${suffix}:`);
      for (const row of own)
        addHit(out, row, " ", edgeNote(out, row, row.path.at(-1), row.hop === 1 && subjects.length === 1));
    }
  };
  const names = someOf(
    subjects.map(({ name }) => flatten(name, 100)),
    NAMES_SHOWN,
  );
  out.hits.push(...subjects.flatMap(({ nodes }) => nodes));
  out.add(
    names
      ? `A change to ${names} affects: ${tally(counts) || "nothing that the graph records"}.`
      : "No changed file is in the graph.",
  );
  addGroups(results, "");
  out.add(moreLine(impact));
  addGroups(mentions.results, ", by mention only");
  out.add(possible.total > 0 && "possible, by name alone:");
  for (const hit of possible.results) {
    addHit(out, hit, " ");
    addExcerpt(out, hit);
  }
  const tests = tests_to_run.results.map(({ path }) => path);
  const changedTogether = changed_with.map(({ path }) => path);
  out.add(
    possible.more && `Possible: ${moreLine(possible)}`,
    tests.length > 0 && `Tests to run: ${tests.join(" ")}${tests_to_run.more ? ` (${moreLine(tests_to_run)})` : ""}`,
    changedTogether.length > 0 && `Usually changed with it: ${someOf(changedTogether, NAMES_SHOWN)}`,
    mentions.more && `Mentions: ${moreLine(mentions)}`,
    frontier.total > 0 && `Incomplete: ${frontier.total} at depth ${impact.depth} lead further.`,
    unindexed.length > 0 && `Changed, but not in the graph: ${someOf(unindexed, NAMES_SHOWN)}`,
    out.isFirstTime(...impact.blind_spots) && `The graph cannot see: ${impact.blind_spots.join(" ")}`,
  );
  out.addWarnings(impact);
}

export function addOwnership(out: Writer, ownership: Ownership): void {
  const { subject, results, total, next_cursor, code_owners } = ownership;
  out.hits.push(...subject.nodes);
  out.add(`${flatten(subject.name, 200)}, ${ownership.evidence_grade}:`, !total && "No contract, handler or consumer.");
  for (const row of results) addHit(out, row, `${row.role}: `);
  const owners = (code_owners ?? []).map(
    ({ path, owners, cite }) => `${owners.join(" ") || "nobody"} owns ${path} (${cite})`,
  );
  out.add(
    ...unique(owners),
    !owners.length && (code_owners ? "No CODEOWNERS entry." : "CODEOWNERS was not read: no checkout is known."),
  );
  if (next_cursor) out.add(`${total} in all. More: cursor ${next_cursor}`);
  out.addWarnings(ownership);
}

export function addDedup(out: Writer, result: DedupResult): void {
  out.add(`${result.verdict} (${result.score}): ${result.reason}`);
  addCandidates(out, { hits: result.candidates, bodies: result.verdict === "new" ? 0 : 1 });
  out.addWarnings(result);
}
