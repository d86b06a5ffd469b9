// A row of phrases, and what can be told from their order alone.
import { at } from "../../../base/collections.js";
import type { Word } from "../words.js";
import type { Phrase } from "./meanings.js";

export type Of<Is> = Extract<Phrase, { is: Is }>;

export const said = (phrase?: Phrase): string => phrase?.words.map(({ lower }) => lower).join(" ") ?? "";
export const wordsOfPhrases = (phrases: Phrase[]): Word[] => phrases.flatMap(({ words }) => words);
export const clauseOf = ({ words }: Phrase): number => at(words, 0).clause;

export type PhraseTest = (phrase?: Phrase) => boolean;

/** A test for some words: `const isJoining = saysOneOf("and or")`. */
export function saysOneOf(words: string): PhraseTest {
  const wanted = new Set(words.split(" "));
  return (phrase) => wanted.has(said(phrase));
}

export const isBe: PhraseTest = saysOneOf("is are was were be being get gets where");
export const isDo: PhraseTest = saysOneOf("does do did that which");
export const isDeterminer: PhraseTest = saysOneOf("the a an our either");
export const isConjunction: PhraseTest = saysOneOf("and or nor but");
export const isObjectPronoun: PhraseTest = saysOneOf("it them this that these those");
export const isParticiple = ({ words }: Phrase): boolean =>
  /ed$|^(?:read|hit|held|bound|overridden)$/.test(words[0]?.lower ?? "");

/** The phrases in front of the first that `ends` them. */
export function until(phrases: Phrase[], ends: (phrase: Phrase) => boolean): Phrase[] {
  const end = phrases.findIndex(ends);
  return end < 0 ? phrases : phrases.slice(0, end);
}

/** The phrases of its clause that stand before one, nearest first, and those after it. */
export function before(phrases: Phrase[], from: Phrase): Phrase[] {
  return until(phrases.slice(0, phrases.indexOf(from)).reverse(), (phrase) => clauseOf(phrase) !== clauseOf(from));
}

export function after(phrases: Phrase[], from: Phrase): Phrase[] {
  return until(phrases.slice(phrases.indexOf(from) + 1), (phrase) => clauseOf(phrase) !== clauseOf(from));
}

/** "callers", as against "calls X". */
export const isRelationNoun = (phrase: Phrase): boolean =>
  phrase.is === "relation" && /subject|object/.test(phrase.form);

/** A word that has no meaning here, and yet says something. */
export const isTelling = ({ is, words }: Phrase): boolean =>
  is === "unknown" && words.some(({ isEveryday, isCode }) => isCode || !isEveryday);

const isInNounPhrase = saysOneOf(
  "the of all our my its their and or is are other distinct different every " +
    "each any http rest severity sev priority category",
);
const isQuantifier = saysOneOf("every each all any");

/** The phrases in front of a noun that belong to it, nearest first. */
export function modifiersOf(phrases: Phrase[], noun: Phrase): Phrase[] {
  return until(
    before(phrases, noun),
    (phrase) =>
      (phrase.is === "relation" && phrase.form !== "lacking") ||
      (phrase.is === "type" && phrase.type.family !== "test") ||
      (phrase.is === "filler" && !isInNounPhrase(phrase)),
  );
}

/** An API, a backlog and a configuration are many things each. */
export const isPluralNoun = (noun: string): boolean =>
  /[^s]s$|thing$|\b(?:api|code|stuff|config\w*|backlog|debt|surface|depend on)$/.test(noun);

export function isPlural(phrases: Phrase[], noun: Phrase): boolean {
  return isPluralNoun(said(noun)) || modifiersOf(phrases, noun).some(isQuantifier);
}
