// A question, read against the graph. The host and the planner share this reading.
import { perObject } from "../../base/collections.js";
import { termsOf } from "../../base/text/terms.js";
import { isIdentifier, replaceWords, wordsOf } from "../../base/text/words.js";
import type { Graph } from "../../index/graph/model.js";
import { roleOf } from "../../index/graph/roles.js";
import { type LexicalScores, scoreLexically } from "../../index/search/lexical.js";
import type { Boosts } from "../../index/search/query.js";
import type { TextIndex } from "../../index/search/text-index.js";
import type { Ontology } from "../tools/ontology.js";
import { type Intent, intentOf, isFraming, isPasted, questionIn } from "./intent.js";
import { type Anchor, anchorsIn, unknownNamesIn } from "./names.js";
import { readSet, type SetReading } from "./sets/read.js";

/** What the words around the one question in a paragraph weigh, when the question can stand alone. */
const CONTEXT_WEIGHT = 0.5;
const SELF_CONTAINED_TERMS = 3;
/** How much of a plain word's rarity, as a power, a one-sentence report gives up. */
const EVENING = 0.3;
/** What a pasted URL has in front of its route. */
const HOST = /(?:https?:\/\/[\w.-]{1,100}(?::\d+)?|\b[\w.-]{1,100}:\d{2,5})(?=\/\w)/g;

/** In a graph of passages alone, "who owns" and "was affected" are words like any others. */
const ABOUT_CODE: readonly Intent[] = ["impact", "ownership", "report"];
const isPlainProse = perObject((graph: Graph): boolean =>
  graph.nodes.every((node) => !node.location && roleOf(node) === "document"),
);

export interface ParsedQuery {
  intent: Intent;
  /** The question without the words that only frame it. */
  subject: string;
  boost: Boosts | undefined;
  /** The subject's terms, and how each node matches them. */
  lexical: LexicalScores;
  anchors: Anchor[];
  /** Identifiers, keys and routes in the question that the graph has never seen. */
  unknownNames: string[];
  /** Present when it asks for every node that passes a filter. */
  set?: SetReading;
}

export function parseQuestion(ontology: Ontology, typed: string): ParsedQuery {
  const question = isPasted(typed) ? typed : typed.replace(HOST, "");
  const { index } = ontology.searcher;
  const asked = questionIn(question);
  // A pasted report names many things in passing, and is searched as it stands.
  const pasted = isPasted(question) && !asked;
  const cued = intentOf(question);
  const intent = !pasted && ABOUT_CODE.includes(cued) && isPlainProse(ontology.graph) ? "general" : cued;
  const anchors = pasted ? [] : anchorsIn(ontology, question);
  const named = new Set(anchors.flatMap(({ words, deliberate }) => (deliberate || words.length > 1 ? words : [])));
  const unframed = pasted
    ? question
    : replaceWords(question, (word) => (isFraming(word, intent) && !named.has(word) ? "" : word));
  const subject = unframed !== question && termsOf(unframed).length ? tidied(unframed) : question;
  const context = asked === undefined ? undefined : contextWeights(subject, asked);
  const boost = intent === "report" && !pasted ? evenedWeights(index, subject, context) : context;
  const set = pasted || intent === "impact" ? undefined : readSet(ontology, question, anchors);
  return {
    intent,
    subject,
    boost,
    lexical: scoreLexically(index, subject, boost),
    anchors,
    unknownNames: pasted || (intent === "report" && !set) ? [] : unknownNamesIn(ontology, question, anchors),
    set: set?.byWords && (intent === "report" || intent === "locate") ? undefined : set,
  };
}

function contextWeights(subject: string, asked: string): Boosts | undefined {
  const inQuestion = new Set(wordsOf(asked));
  const words = wordsOf(subject);
  if (termsOf(words.filter((word) => inQuestion.has(word)).join(" ")).length < SELF_CONTAINED_TERMS) return undefined;
  return Object.fromEntries(words.filter((word) => !inQuestion.has(word)).map((word) => [word, CONTEXT_WEIGHT]));
}

/** A report in the writer's own words shares rare ones with unrelated nodes by chance, so having many counts for more. */
function evenedWeights(index: TextIndex, subject: string, context: Boosts = {}): Boosts {
  const weightOf = (word: string): number => {
    const rarity = Math.max(1, ...termsOf(word).map((term) => index.idf(term)));
    return (isIdentifier(word) ? 1 : rarity ** -EVENING) * (Object.hasOwn(context, word) ? CONTEXT_WEIGHT : 1);
  };
  return Object.fromEntries(wordsOf(subject).map((word) => [word, weightOf(word)]));
}

/** Taking the framing out of "What breaks if I change X" leaves "What if I X", of which only X is worth keeping. */
function tidied(unframed: string): string {
  const words = unframed.trim().split(/ +/);
  return words.slice(words.findIndex((word) => termsOf(word).length > 0)).join(" ");
}
