// Questions about a change or an owner: "what breaks if I rename X", "who owns GET /api/orders".
import { unique } from "../../base/collections.js";
import { partsOf } from "../../base/text/terms.js";
import type { Ontology } from "../tools/ontology.js";
import { wordsBesideCues } from "./cues.js";
import type { Accounting } from "./evidence.js";
import { isFunctionWord } from "./plain-english.js";
import { nodesNamed, type Referent, resolveName } from "./sets/referents.js";
import { HTTP_METHOD, type Word } from "./words.js";

export interface SubjectReading extends Accounting {
  /** What the question names. Without any, its `topic` describes the subject. */
  subjects: Referent[];
  topic: string;
  ofTests: boolean;
}

export function readSubject(
  ontology: Ontology,
  words: Word[],
  type: "impact" | "ownership",
): SubjectReading | undefined {
  const { graph } = ontology;
  const content = wordsBesideCues(type, words)?.filter(({ lower, isCode }) => isCode || !isFunctionWord(lower));
  // In a graph of passages alone, "who owns" and "was affected" are words like any others.
  if (!content || !graph.paths().length) return undefined;
  const methodBefore = (word: Word): Word | undefined => {
    const before = words[words.indexOf(word) - 1];
    return word.text.startsWith("/") && before && HTTP_METHOD.test(before.text) ? before : undefined;
  };
  const resolve = (word: Word): Referent | undefined => {
    if (word.isCode || word.text.includes("/"))
      return resolveName(ontology, word.text, methodBefore(word)?.text.toUpperCase());
    // "A basket" is any basket, and not the class of that name.
    const isAlone = content.length === 1 && !/^an?$/.test(words[words.indexOf(word) - 1]?.lower ?? "");
    const isCapital = /^\p{Lu}/u.test(word.text) && word !== words[0];
    const referent = isAlone || isCapital ? nodesNamed(graph, word.text) : undefined;
    return referent?.kind === "symbol" && (isAlone || referent.name === word.text) ? referent : undefined;
  };
  const named = new Map(content.map((word) => [word, resolve(word)] as const).filter(([, referent]) => referent));
  const referents = [...named.values()].flatMap((referent) => referent ?? []);
  const methods = [...named.keys()].map(methodBefore);
  const rest = content.filter((word) => !named.has(word) && !methods.includes(word));
  // A name that the graph has never seen is no subject, and nothing else may stand in for it.
  if (!named.size && (!rest.length || rest.some(({ isCode }) => isCode))) return undefined;
  const known = referents.filter(({ kind }) => kind !== "text");
  return {
    subjects: known.length ? known : referents,
    // In parts, since prose speaks of "the mail configuration" and seldom of `MailConfiguration`.
    topic: content.flatMap(({ text }) => partsOf(text)).join(" "),
    ofTests: wordsBesideCues("tests", words) !== undefined,
    // The rest of such a question tells what the change is, which takes nothing from the reading.
    evidence: named.size ? 1 : 0.7,
    unaccounted: named.size ? unique(rest.map(({ text }) => text)) : [],
  };
}
