// Whether the graph lacks what the question is about.
import { at, sum, unique } from "../../../base/collections.js";
import { isEveryday } from "../../../base/text/everyday-words.js";
import { isUnspaced } from "../../../base/text/terms.js";
import { isCapitalised } from "../../../base/text/words.js";
import type { GraphNode } from "../../../index/graph/model.js";
import { configKeyOf } from "../../../index/graph/names.js";
import type { MatchedTerm } from "../../../index/search/lexical.js";
import { COMMON_SYNONYM } from "../../../index/search/query.js";
import type { Ranking } from "../../../index/search/ranking.js";
import type { TextIndex } from "../../../index/search/text-index.js";
import { isPasted } from "../../../query/plans/intent.js";
import { nearIds } from "../../../query/tools/lookup.js";
import type { Draft, PlannerContext } from "../../loop/planner.js";
import { nameOf, percent, quoted } from "./wording.js";

/**
 * The subject is absent when the share of it that is foreign to the graph exceeds the share that the best
 * node has by this margin, which is set so that about 98 in 100 answerable questions are still answered.
 * A statement needs a wider margin than a question: it says more, and more of that in the writer's own words.
 * So does a question that names a node, and one about source code, which has few of the words that describe it.
 */
const MARGIN = 0.02;
const REPORT_MARGIN = 0.25;
const PASTED_MARGIN = 0.6;
const SURE_MARGIN = 0.35;
/** With embeddings: each step of the best cosine below the usual one for a right answer counts as unseen words do. */
const USUAL_COSINE = 0.42;
const COSINE_WEIGHT = 2;
const NODES_COMPARED = 5;
const UNSEEN_VERB = 0.3;
const NEAREST = 3;

export function absenceOf(
  context: PlannerContext,
  ranking: Ranking,
  ranked: readonly GraphNode[],
): Omit<Draft, "answer"> | undefined {
  const { question, reading } = context;
  const absent = (
    what: string,
    nearest: string[],
    sure: boolean,
    confidence_reason: string,
  ): Omit<Draft, "answer"> => ({
    summary: `Not in this graph: ${what}.${nearest.length ? ` Nearest: ${unique(nearest).slice(0, NEAREST).join("; ")}.` : ""}`,
    confidence: sure ? "HIGH" : "MEDIUM",
    confidence_reason,
  });
  if (!reading.lexical.terms.length) {
    const summary = "The question has no word to search for. Name what it is about.";
    return { summary, confidence: "LOW", confidence_reason: "nothing could be searched" };
  }
  const nearest = ranked.slice(0, NEAREST).map(nameOf);

  const { unknownNames, anchors } = reading;
  const named = anchors.filter(({ deliberate }) => deliberate);
  // With a known name beside it, an unknown one is the subject only when the question is about their combination.
  if (unknownNames.length && (!named.length || (reading.intent !== "impact" && /\w=\w/.test(question)))) {
    const slips = namesLike(context, at(unknownNames, 0));
    return absent(
      `it has never seen ${quoted(unknownNames)}`,
      [...slips.map(nameOf), ...nearest],
      true,
      "no node has that name, and no text has it",
    );
  }

  const topical = reading.lexical.terms.filter(isTopical);
  const unseen = topical.filter(({ variants }) => !variants.length);
  const words = (unseen.length ? unseen : reading.lexical.terms).map(({ word }) => word);
  const what = `nothing in it speaks of ${quoted(words.length ? words : [question])}`;
  if (!ranked.length) return absent(what, [], true, "no node has any of the question's words");

  // An everyday word counts for a node that has it, and against none.
  const everyday = reading.lexical.terms.filter(({ term }) => isEveryday(term));
  const total = sum(topical.map(({ value }) => value)) || 1;
  const held = (terms: readonly MatchedTerm[], { index }: GraphNode): number =>
    sum(terms.map(({ value, uses }) => value * Math.min(1, uses.inNode(index))));
  const shareOf = (node: GraphNode): number =>
    (held(topical, node) + held(everyday, node)) / (total + held(everyday, node));
  const closest = ranked.slice(0, NODES_COMPARED).reduce((a, b) => (shareOf(b) > shareOf(a) ? b : a));
  const best = shareOf(closest);
  const cosine = Math.max(
    ...ranked.slice(0, NODES_COMPARED).map(({ index }) => ranking.similarities?.cosines.get(index) || USUAL_COSINE),
  );
  const farInMeaning = COSINE_WEIGHT * Math.max(0, USUAL_COSINE - cosine);
  const lacking = topical.filter(({ uses }) => !uses.inNode(closest.index));
  const margin = isPasted(question)
    ? PASTED_MARGIN
    : reading.intent === "report" || named.length || isExtracted(closest)
      ? REPORT_MARGIN
      : MARGIN;
  // Counting titles takes time, and most answers are safe even if all that they lack is foreign.
  if (sum(lacking.map(({ value }) => value)) / total + farInMeaning <= best + margin) return undefined;
  const unknown = sum(lacking.map((term) => term.value * foreignness(context.ontology.searcher.index, term))) / total;
  const excess = unknown + farInMeaning - best - margin;
  if (excess <= 0) return undefined;
  const reason = `${percent(unknown)} of the subject is foreign to the graph, and the best node has ${percent(best)} of it`;
  const apart = `no node speaks of ${quoted(lacking.map(({ word }) => word))} together with the rest`;
  return absent(
    unseen.length || !lacking.length ? what : apart,
    nearest,
    excess > SURE_MARGIN && reading.intent !== "report",
    reason,
  );
}

/**
 * From 1 for a word that no title has, towards 0 for one that many have. A large graph has almost any word somewhere
 * in passing, and its titles say what it is about.
 */
function foreignness(index: TextIndex, { word, variants }: MatchedTerm): number {
  // A name that the graph knows may be a later hop.
  if (variants.length && isCapitalised(word)) return 0;
  let titles = 0;
  for (const { term } of variants.filter(({ weight }) => weight > COMMON_SYNONYM))
    for (const field of index.uses(term).fields) if (field < 2) titles++;
  // A verb or an adverb is more often another way to say something than another subject.
  return (/(?:ed|ly)$/.test(word) ? UNSEEN_VERB : 1) / Math.sqrt(1 + titles);
}

function isExtracted({ location, props }: GraphNode): boolean {
  return location?.end_line !== undefined || props.line_count !== undefined;
}

/** In a script without spaces, an unseen pair of characters is most often the join of two words. */
function isTopical({ term, compound, variants }: MatchedTerm): boolean {
  return !compound && !isEveryday(term) && !/^\d/.test(term) && (variants.length > 0 || !isUnspaced(term));
}

/** What an unknown name may have meant: a name one slip away, or another key under the same prefix. */
function namesLike({ ontology: { graph } }: PlannerContext, name: string): GraphNode[] {
  const prefix = name.slice(0, name.lastIndexOf(".") + 1);
  const siblings = prefix ? graph.nodes.filter((node) => configKeyOf(node)?.startsWith(prefix)) : [];
  return [...nearIds(graph, name, NEAREST).flatMap((id) => graph.byId(id) ?? []), ...siblings];
}
