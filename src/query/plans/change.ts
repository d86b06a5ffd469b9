// Questions about a change or an owner: "what breaks if I rename X", "who owns GET /api/orders".
import { unique } from "../../base/collections.js";
import { partsOf } from "../../base/text/terms.js";
import type { Ontology } from "../tools/ontology.js";
import { type Accounting, isFunctionWord } from "./evidence.js";
import { nodesNamed, type Referent, resolveName } from "./sets/referents.js";
import { HTTP_METHOD, type Word, wordsIn } from "./sets/words.js";

export interface SubjectReading extends Accounting {
  /** What the question names. Without any, its `topic` describes the subject. */
  subjects: Referent[];
  topic: string;
}

const CHANGE =
  /^(?:chang|renam|remov|delet|drop|refactor|rewrit|replac|modif|edit|touch|mov|add|bump|upgrad|split|swap|rework|rip|merg|switch|flip|disabl|deprecat|retir|migrat|alter|updat|tweak)(?:e|es|s|ed|y|ies|\w?ing|al|ication)?$|^(?:if|suppose|supposing)$/;
/** These ask for what a change affects even where no change is named. */
const IMPACT =
  /\b(?:blast radius|knock-on effects?|ripple effects?|fallout|impact (?:analysis|of)|(?:what|who|things?|code|files?|anything)(?: \S+){0,3} (?:is|are|be|gets?) (?:affected|impacted)|safe to (?=\w))/;
/** These do so beside a word of change. */
const CONSEQUENCE =
  /\b(?:(?:what|which|who|anything|things?|stuff)(?: \S+){0,6}? (?:affects?|affected|impacts?|breaks?|hits?|could touch|depends? on|at risk|retest)|what else|side effects?|consequences|downstream|watch out)\b/;
const OWNERSHIP =
  /\b(?:who (?:owns|maintains|is responsible for)|(?:code ?)?owners? (?:of|for)|(?:which|what) team(?: owns| maintains)?)\b/;
const KIND =
  /^(?:function|method|class|file|files|endpoint|route|key|setting|flag|constant|code|service|else|stuff|things?|anything|would|signature)$/;

export function readImpact(ontology: Ontology, question: string): SubjectReading | undefined {
  return readWith(ontology, question, (text, words) => {
    const change = words.filter(({ lower, isCode }) => !isCode && CHANGE.test(lower));
    const [outright] = IMPACT.exec(text) ?? [];
    const isAsked =
      outright && (change.length > 0 || words.some(({ isCode }) => isCode) || outright === "blast radius");
    const cue = isAsked ? outright : change.length ? CONSEQUENCE.exec(text)?.[0] : undefined;
    return cue && `${cue} ${change.map(({ lower }) => lower).join(" ")}`;
  });
}

export function readOwnership(ontology: Ontology, question: string): SubjectReading | undefined {
  const reading = readWith(ontology, question, (text) => OWNERSHIP.exec(text)?.[0]);
  return reading?.subjects.length ? reading : undefined;
}

/** `cueIn` gives the words that ask, in lower case. */
function readWith(
  ontology: Ontology,
  question: string,
  cueIn: (text: string, words: Word[]) => string | undefined,
): SubjectReading | undefined {
  const { graph, searcher } = ontology;
  // In a graph of passages alone, "who owns" and "was affected" are words like any others.
  const words = graph.paths().length ? wordsIn(searcher.index, question) : [];
  const cue = cueIn(words.map(({ lower }) => lower).join(" "), words);
  if (!cue) return undefined;
  const asking = cue.split(" ");
  const content = words.filter(
    ({ lower, isCode }) => isCode || !(isFunctionWord(lower) || asking.includes(lower) || KIND.test(lower)),
  );
  const methodBefore = (word: Word): Word | undefined => {
    const before = words[words.indexOf(word) - 1];
    return word.text.startsWith("/") && before && HTTP_METHOD.test(before.text) ? before : undefined;
  };
  const resolve = (word: Word): Referent | undefined => {
    if (word.isCode || word.text.includes("/"))
      return resolveName(ontology, word.text, methodBefore(word)?.text.toUpperCase());
    const referent = content.length === 1 || /^\p{Lu}/u.test(word.text) ? nodesNamed(graph, word.text) : undefined;
    return referent?.kind === "symbol" && (content.length === 1 || (referent.name === word.text && word !== words[0]))
      ? referent
      : undefined;
  };
  const named = new Map(
    content.flatMap((word) => ((referent) => (referent ? [[word, referent] as const] : []))(resolve(word))),
  );
  const methods = [...named.keys()].map(methodBefore);
  const rest = content.filter((word) => !named.has(word) && !methods.includes(word));
  // A name that the graph has never seen is no subject, and nothing else may stand in for it.
  if (!named.size && (!rest.length || rest.some(({ isCode }) => isCode))) return undefined;
  const known = [...named.values()].filter(({ kind }) => kind !== "text");
  return {
    subjects: known.length ? known : [...named.values()],
    // In parts, since prose speaks of "the mail configuration" and seldom of `MailConfiguration`.
    topic: content.flatMap(({ text }) => partsOf(text)).join(" "),
    // The rest of such a question tells what the change is, which takes nothing from the reading.
    evidence: named.size ? 1 : 0.7,
    unaccounted: named.size ? unique(rest.map(({ text }) => text)) : [],
  };
}
