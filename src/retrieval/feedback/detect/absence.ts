// missing-node: a hand-kept ontology could not answer.
import { unique } from "../../../base/collections.js";
import { isEveryday } from "../../../index/search/lexicon.js";
import { lackedTerms } from "../../../query/ranking/signals.js";
import type { Retrieval } from "../../loop/retrieval.js";
import type { Run } from "../../loop/run.js";
import { sidecarFileFor, textFileOf } from "../files.js";
import { subjectId } from "../subject.js";
import type { Detector } from "./met.js";

const SUBJECT_WORDS = 3;
const NEAREST = 3;

/** The words for what the ontology lacks. None if it answered, or if it is extracted, and so has what the source has. */
export async function missingSubject(run: Run, retrieval: Retrieval): Promise<string[]> {
  const { answer, confidence, set, plan, stop_reason } = retrieval;
  const { ontology, reading, text } = run;
  const hasFinished = stop_reason !== "cancelled" && stop_reason !== "error" && stop_reason !== "budget";
  if (ontology.source.extracted || !hasFinished || (answer.length && confidence !== "LOW")) return [];
  if (reading.unknownNames.length) return reading.unknownNames.slice(0, SUBJECT_WORDS);
  // That nothing passes a filter is an answer.
  if (set || plan) return [];
  const ranker = await run.openRanker();
  const lacked = lackedTerms(ranker);
  const unseen = lacked.filter(({ variants }) => !variants.length);
  // Weak leads show a gap only if the graph has never seen a word of the question.
  const telling = ranker.query.keyTerms.filter(({ term, compound }) => !compound && !isEveryday(term));
  const terms = (answer.length ? [unseen] : [unseen, lacked, telling]).find(({ length }) => length) ?? [];
  const words = unique(terms.map(({ word }) => word)).slice(0, SUBJECT_WORDS);
  return words.sort((a, b) => text.indexOf(a) - text.indexOf(b));
}

export const missingNodes: Detector = async ({ run, graph, retrieval }) => {
  const words = await missingSubject(run, retrieval);
  if (!words.length) return [];
  const subject = `"${words.join(" ")}"`;
  const { answer, related, source_places: places = [], confidence } = retrieval;
  const nearest = [...answer, ...related].slice(0, NEAREST);
  const closest = nearest[0] && graph.byId(nearest[0].node_id);
  const inSource = places.map(({ title, path, line }) => `${title} (${path}:${line})`).join(", ");
  const file = sidecarFileFor(places[0]?.title ?? words.join("-").toLowerCase());
  const otherwise = closest
    ? ` If ${closest.id} covers it in other words, add these to ${textFileOf(graph, closest)}.`
    : "";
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
      suggested_refinement: inSource
        ? `Enrich ${inSource}: write a sidecar that speaks of ${subject}, such as ${file}.`
        : `If the project has ${subject}, describe it in a new sidecar, ${file}.${otherwise}`,
      file_to_change: file,
      retriever_confidence: inSource ? "HIGH" : answer.length || confidence === "LOW" ? "LOW" : "MEDIUM",
    },
  ];
};
