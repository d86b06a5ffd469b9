// The next query, which follows from what the best candidates lack.
import { at } from "../../../base/collections.js";
import { wordsOf } from "../../../base/text/words.js";
import { FINDING_LABELS, roleOf } from "../../../index/graph/roles.js";
import type { Boosts } from "../../../index/search/query.js";
import type { Moves } from "../../loop/planner.js";
import type { Candidate } from "./board.js";
import type { Inquiry } from "./inquiry.js";
import { sharedNameLink } from "./links.js";
import { sharedWords } from "./shared-words.js";
import { nameOf, quoted } from "./wording.js";

/** Both sides of a comparison, and a hop from each. */
const OPEN_PATHS = 4;
const NAMES_SOUGHT = 16;
const HOP_HITS = 40;
/** Against 1 for a word of the question. */
const MISSING_WORD_WEIGHT = 1.5;
const ADDED_WORD_WEIGHT = 0.4;

/** False when there is nothing left to try. */
export async function* pursue(inquiry: Inquiry): Moves<boolean> {
  const { board, context, hopped, leadsOn } = inquiry;
  const ranked = board.ranked().filter(({ node }) => !node.stub);
  const isOnPath = ({ node, via }: Candidate): boolean => via !== undefined || board.isNamed(node);
  // A path goes on from the best hit, from where the question starts it, or from where the last hop arrived.
  const ends = leadsOn ? ranked.slice(0, OPEN_PATHS).filter((lead, i) => i === 0 || isOnPath(lead)) : [];
  for (const lead of ends) {
    if (lead.path && !hopped.has(lead) && (yield* hop(inquiry, lead))) return true;
  }
  // Where a path has been found, the question's own words were not the trouble.
  if (!ranked.length || inquiry.rephrased || ends.some(isOnPath)) return false;
  inquiry.rephrased = true;
  return yield* context.reading.intent === "report" ? narrow(inquiry, ranked) : reword(inquiry, ranked);
}

/** Searches for what a lead lacks, together with the names that its text brings up. */
async function* hop(inquiry: Inquiry, lead: Candidate): Moves<boolean> {
  const { graph, searcher } = inquiry.context.ontology;
  inquiry.hopped.add(lead);
  const missing = inquiry.lacking(lead);
  // Code has edges for the names in it.
  const names =
    lead.node.location || !missing.length ? [] : inquiry.textOf(lead).names(searcher.index).slice(0, NAMES_SOUGHT);
  if (!names.length) return false;

  const said = names.map(({ text }) => text);
  const query = {
    text: [...said, ...missing].join(", "),
    boost: weighted(missing, MISSING_WORD_WEIGHT),
    mode: "lexical" as const,
  };
  const found = yield* inquiry.search(
    { ...query, limit: HOP_HITS },
    `${nameOf(lead.node)} lacks ${quoted(missing)}, and names ${quoted(said)}`,
  );
  const shown = new Set(found?.results.map(({ node_id }) => inquiry.node(node_id)));
  for (const name of names) {
    const holders = searcher.index
      .nodesWithAll(name.terms)
      .map((node) => at(graph.nodes, node))
      .filter((node) => node !== lead.node);
    const link = sharedNameLink(lead, name, holders.length);
    for (const node of holders) if (shown.has(node)) inquiry.board.add(node).links.push(link);
  }
  return true;
}

/** When a report's words pulled in code and concepts, asks again among the findings alone. */
async function* narrow(inquiry: Inquiry, ranked: readonly Candidate[]): Moves<boolean> {
  const { subject, boost } = inquiry.context.reading;
  const others = ranked.filter(({ node }) => roleOf(node) !== "finding").length;
  if (!others || others === ranked.length) return false;
  const why = `${others} of the hits are not findings, and only a finding can already record this`;
  yield* inquiry.search({ text: subject, boost, labels: [...FINDING_LABELS] }, why);
  return true;
}

/** Asks again in the graph's own words: those that the good hits share and the question lacks. */
async function* reword(inquiry: Inquiry, ranked: readonly Candidate[]): Moves<boolean> {
  const { reading, ontology } = inquiry.context;
  const added = sharedWords(ontology, inquiry.ranking, ranked);
  if (!ranked[0] || !added.length) return false;
  const missing = inquiry.lacking(ranked[0]);
  const why = `${missing.length ? `the best hit lacks ${quoted(missing)}; ` : ""}the good hits share ${quoted(added)}`;
  const boost = { ...reading.boost, ...weighted(added, ADDED_WORD_WEIGHT) };
  const found = yield* inquiry.search({ text: `${reading.subject} ${added.join(" ")}`, boost }, why);
  for (const { node_id, score } of found?.results ?? []) inquiry.board.add(inquiry.node(node_id)).reworded = score;
  return true;
}

function weighted(words: readonly string[], weight: number): Boosts {
  return Object.fromEntries(words.flatMap(wordsOf).map((word) => [word, weight]));
}
