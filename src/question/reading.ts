import { type LexicalScores, scoreLexically } from "../search/lexical.js";
import { parseQuery } from "../search/query.js";
import type { Filter } from "../tools/filter.js";
import type { Ontology } from "../tools/ontology.js";

export interface Reading {
  /** The question without the words that only frame it. */
  subject: string;
  /** The subject's terms, and how each node matches them. */
  lexical: LexicalScores;
  /** Identifiers, keys and routes in the question that the graph has never seen. */
  unknownNames: string[];
  /** Present when it asks for every node that passes a filter. */
  set?: { filter: Filter };
}

export function readQuestion({ searcher }: Ontology, question: string): Reading {
  const lexical = scoreLexically(searcher.index, parseQuery(searcher.index, question));
  return { subject: question, lexical, unknownNames: [] };
}
