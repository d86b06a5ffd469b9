// A question, read against the graph. The host and the planner share this reading.
import type { Ontology } from "../tools/ontology.js";
import { type Anchor, anchorsIn, unknownNamesIn } from "./names.js";
import { isPasted, URL_HOST, type Word, wordsIn } from "./words.js";

export interface ParsedQuery {
  /** None for a text that is too long to be an exact question. */
  words: Word[];
  anchors: Anchor[];
  /** Identifiers, keys and routes in the question that the graph has never seen. */
  unknownNames: string[];
}

export function parseQuestion(ontology: Ontology, typed: string): ParsedQuery {
  // A pasted report names many things in passing, and is searched as it stands.
  if (isPasted(typed)) return { words: [], anchors: [], unknownNames: [] };
  const question = typed.replace(URL_HOST, "");
  const anchors = anchorsIn(ontology, question);
  return { words: wordsIn(ontology, typed), anchors, unknownNames: unknownNamesIn(ontology, question, anchors) };
}
