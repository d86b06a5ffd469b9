// Whether the graph lacks what the question is about.
import { at, sum, unique } from "../../base/collections.js";
import type { GraphNode } from "../../graph/model.js";
import { configKeyOf } from "../../graph/names.js";
import type { Brief, Draft } from "../../loop/planner.js";
import { isPasted } from "../../question/intent.js";
import type { MatchedTerm } from "../../search/lexical.js";
import type { Ranking } from "../../search/ranking.js";
import { isEveryday } from "../../text/everyday-words.js";
import { isUnspaced } from "../../text/terms.js";
import { nearIds } from "../../tools/lookup.js";
import { nameOf, quoted } from "./wording.js";

/**
 * The subject is absent when the share of it that the graph has never seen exceeds the share that the best
 * node has by this margin, which is set so that about 98 in 100 answerable questions are still answered.
 * A statement needs a wider margin than a question: it says more, and more of that in the writer's own words.
 * So does a question that names a node.
 */
const MARGIN = -0.05;
const REPORT_MARGIN = 0.18;
const PASTED_MARGIN = 0.6;
const SURE_MARGIN = 0.35;
/** With embeddings: each step of the best cosine below the usual one for a right answer counts as unseen words do. */
const USUAL_COSINE = 0.42;
const COSINE_WEIGHT = 2;
const NODES_COMPARED = 5;
const UNSEEN_VERB = 0.3;
const NEAREST = 3;

export function absenceOf(
  brief: Brief,
  ranking: Ranking,
  ranked: readonly GraphNode[],
): Omit<Draft, "answer"> | undefined {
  const { question, reading } = brief;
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
    const slips = namesLike(brief, at(unknownNames, 0));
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
    sum(terms.map(({ value, strengths }) => value * Math.min(1, at(strengths, index))));
  const shareOf = (node: GraphNode): number =>
    (held(topical, node) + held(everyday, node)) / (total + held(everyday, node));
  const best = Math.max(...ranked.slice(0, NODES_COMPARED).map(shareOf));
  const cosine = Math.max(
    ...ranked.slice(0, NODES_COMPARED).map(({ index }) => ranking.similarities?.[index] || USUAL_COSINE),
  );
  const farInMeaning = COSINE_WEIGHT * Math.max(0, USUAL_COSINE - cosine);
  // An unseen verb or adverb is more often another way to say something than another subject.
  const unknown = sum(unseen.map(({ word, value }) => (/(?:ed|ly)$/.test(word) ? value * UNSEEN_VERB : value))) / total;
  const margin = isPasted(question)
    ? PASTED_MARGIN
    : reading.intent === "report" || named.length
      ? REPORT_MARGIN
      : MARGIN;
  const excess = unknown + farInMeaning - best - margin;
  if (excess <= 0) return undefined;
  const reason = `${percent(unknown)} of the subject is unknown to the graph, and the best node has ${percent(best)} of it`;
  return absent(what, nearest, excess > SURE_MARGIN && reading.intent !== "report", reason);
}

/** In a script without spaces, an unseen pair of characters is most often the join of two words. */
function isTopical({ term, compound, variants }: MatchedTerm): boolean {
  return !compound && !isEveryday(term) && !/^\d+$/.test(term) && (variants.length > 0 || !isUnspaced(term));
}

/** What an unknown name may have meant: a name one slip away, or another key under the same prefix. */
function namesLike({ ontology: { graph } }: Brief, name: string): GraphNode[] {
  const prefix = name.slice(0, name.lastIndexOf(".") + 1);
  const siblings = prefix ? graph.nodes.filter((node) => configKeyOf(node)?.startsWith(prefix)) : [];
  return [...nearIds(graph, name, NEAREST).flatMap((id) => graph.byId(id) ?? []), ...siblings];
}

function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}
