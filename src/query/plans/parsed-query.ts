// A question, read against the graph. The host and the planner share this reading.
import type { Ontology } from "../tools/ontology.js";
import { type Anchor, anchorsIn, unknownNamesIn } from "./names.js";
import { isPasted } from "./pasted.js";

/** What a pasted URL has in front of its route. */
const HOST = /(?:https?:\/\/[\w.-]{1,100}(?::\d+)?|\b[\w.-]{1,100}:\d{2,5})(?=\/\w)/g;

export interface ParsedQuery {
  anchors: Anchor[];
  /** Identifiers, keys and routes in the question that the graph has never seen. */
  unknownNames: string[];
}

export function parseQuestion(ontology: Ontology, typed: string): ParsedQuery {
  // A pasted report names many things in passing, and is searched as it stands.
  if (isPasted(typed)) return { anchors: [], unknownNames: [] };
  const question = typed.replace(HOST, "");
  const anchors = anchorsIn(ontology, question);
  return {
    anchors,
    unknownNames: unknownNamesIn(ontology, question, anchors),
  };
}
