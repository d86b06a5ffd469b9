// missing-node: a hand-kept ontology could not answer.

import { unique } from "../../../base/collections.js";
import type { MatchedTerm } from "../../../index/search/lexical.js";
import { isEveryday } from "../../../index/search/lexicon.js";
import { probabilitiesOf } from "../../../query/ranking/confidence.js";
import { lackedTerms } from "../../../query/ranking/missing-terms.js";
import { wasInterrupted } from "../../loop/outcome.js";
import type { Retrieval } from "../../loop/retrieval.js";
import type { Run } from "../../loop/run.js";
import { conceptFileFor, sidecarFileAt, textFileOf } from "../files.js";
import { subjectId } from "../subject.js";
import type { Detector } from "./context.js";

const SUBJECT_WORDS = 3;
const NEAREST = 3;
/** An answer that is less likely to be right than this is as good as none. */
const MIN_LEAD_PROBABILITY = 0.1;

/** The words for what the ontology lacks. None if it answered, or if it is extracted and has what the source has. */
export async function missingSubject(run: Run, retrieval: Retrieval): Promise<string[]> {
  const { answer, confidence, set, plan } = retrieval;
  const { ontology, reading, text } = run;
  if (ontology.source.extracted || wasInterrupted(retrieval) || (answer.length && confidence !== "LOW")) return [];
  if (reading.unknownNames.length) return reading.unknownNames.slice(0, SUBJECT_WORDS);
  // That nothing passes a filter is an answer.
  if (set || plan) return [];
  const ranker = await run.openRanker();
  const specific = ranker.query.keyTerms.filter(({ term, compound }) => !compound && !isEveryday(term));
  const lacked = lackedTerms(ranker);
  const unseen = lacked.filter(({ variants }) => !variants.length);
  // The subject is the first of these that has any words. Where there are leads, only unseen words can be missing.
  const choices = (await hasLeads(run, retrieval)) ? [unseen] : [unseen, lacked, specific];
  const terms = choices.find(({ length }) => length) ?? [];
  const isBeside = ({ word }: MatchedTerm): boolean =>
    terms.some((term) => text.includes(`${term.word} ${word}`) || text.includes(`${word} ${term.word}`));
  const words = unique([...terms, ...lacked.filter(isBeside)].map(({ word }) => word)).slice(0, SUBJECT_WORDS);
  return words.sort((a, b) => text.indexOf(a) - text.indexOf(b));
}

/** Most weak answers are about something that the ontology has in other words. */
async function hasLeads(run: Run, { answer }: Retrieval): Promise<boolean> {
  if (!answer.length || run.reading.unknownNames.length) return false;
  return probabilitiesOf(await run.openRanker(), []).right >= MIN_LEAD_PROBABILITY;
}

export const missingNodes: Detector = async ({ run, graph, retrieval }) => {
  const { answer, related, source_places: places = [] } = retrieval;
  const words = await missingSubject(run, retrieval);
  if (!words.length) return [];
  // A product or an acronym that the ontology has never seen belongs in it, if only as another name for a lead.
  const hasName = words.some((word) => /\p{Lu}/u.test(word) && !run.text.startsWith(word));
  if (!places.length && !hasName && (await hasLeads(run, retrieval))) return [];
  const subject = `"${words.join(" ")}"`;
  const nearest = [...answer, ...related].slice(0, NEAREST);
  const inSource = places.map(({ title, path, line }) => `${title} (${path}:${line})`).join(", ");
  const [place] = places;
  const file = place ? sidecarFileAt(graph, place) : conceptFileFor(words);
  const lead = answer[0] && graph.byId(answer[0].node_id);
  const otherwise = lead ? ` If ${lead.id} covers it in other words, add these to ${textFileOf(graph, lead)}.` : "";
  return [
    {
      node_id: subjectId(words),
      observed_problem: "missing-node",
      evidence: [
        `The ontology has ${answer.length ? "only weak leads" : "no answer"} on ${subject}.`,
        nearest.length && `Nearest: ${nearest.map(({ node_id, cite }) => `${node_id} (${cite})`).join(", ")}.`,
        inSource && `The source has it: ${inSource}.`,
      ]
        .filter(Boolean)
        .join(" "),
      suggested_refinement: place
        ? `Enrich ${inSource}: write a sidecar that speaks of ${subject}, such as ${file}.`
        : `If the project has ${subject}, describe it in a new concept, ${file}.${otherwise}`,
      file_to_change: file,
      retriever_confidence: place ? "HIGH" : answer.length || retrieval.confidence === "LOW" ? "LOW" : "MEDIUM",
    },
  ];
};
