// weak-embed-text: the best answer lacks the words in which it was asked for.
import { at } from "../../base/collections.js";
import { supportOf } from "../../question/support.js";
import type { Detector } from "./met.js";

/** If the question's own words rank it this high, something other than its text hid it. */
const FOUND_WITHIN = 10;
const WORDS_SHOWN = 8;

export const rewordings: Detector = ({ run, leading: [node], retrieval }) => {
  const entry = node && run.ledger.entry(node.id);
  if (!entry || retrieval.confidence === "LOW" || entry.tool !== "search" || entry.iteration === 1) return [];
  const { query } = at(run.trace, entry.iteration - 1);
  const { scores } = run.reading.lexical;
  const score = at(scores, node.index);
  const wasFindable = score > 0 && scores.filter((other) => other > score).length < FOUND_WITHIN;
  // A search for a name that an earlier hit gave is a hop, not a rewording.
  const wasHop = entry.enumerated;
  const missing = supportOf(run.reading, [node]).missing.slice(0, WORDS_SHOWN).join(", ");
  if (wasFindable || wasHop || !missing) return [];
  return [
    {
      node_id: node.id,
      observed_problem: "weak-embed-text",
      evidence: `It is the best answer, but the question's own words missed it, and iteration ${entry.iteration} found it by rewording. It lacks: ${missing}.`,
      suggested_refinement: `Work these words into its text or aliases, or make them synonyms in retriever.yaml: ${missing}.`,
      returned_for_query: query,
      retriever_confidence: retrieval.confidence,
    },
  ];
};
