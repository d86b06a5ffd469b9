// Whether a question may ask for a set at all. Its English tells, so most questions leave before any node is read.
import { at, groupBy } from "../../../base/collections.js";
import { isFunctionWord } from "../plain-english.js";
import type { Word } from "../words.js";
import { asksOtherwise } from "./asides.js";
import type { Phrase } from "./meanings.js";
import type { NodeType } from "./node-types.js";
import { clauseOf, isPluralNoun, said } from "./sentence.js";
import { OFFERS_VALUE } from "./vocabulary.js";

/** So few words need no word that asks: "unused functions in cart.py". */
const TERSE = 16;
const QUESTION_WORD = /^(?:which|what|whom?|where|many)$/;
const REQUEST = /^(?:list|show|give|gimme|need|want|enumerate|find|tell|count|dump|get|fetch|print|is|are|any)$/;
const REFERS_BACK = /^(?:ones|them|those|these|they|it)$/;

const has = (words: Word[], pattern: RegExp): boolean => words.some(({ lower }) => pattern.test(lower));

/** The words of the clauses that may ask for a set, and of all the others if those refer to them. */
export function askingWords(words: Word[]): Word[] {
  const isRequest = ({ lower }: Word, i: number, clause: Word[]): boolean =>
    REQUEST.test(lower) && (/^(?:is|are)$/.test(lower) ? i === 0 : i === 0 || isFunctionWord(at(clause, i - 1).lower));
  const asking = [...groupBy(words, ({ clause }) => clause).values()]
    .filter((clause) => words.length <= TERSE || has(clause, QUESTION_WORD) || clause.some(isRequest))
    .filter((clause) => !asksOtherwise(clause))
    .flat();
  return has(asking, REFERS_BACK) ? words : asking;
}

/** The types whose members may be wanted. Nothing when no word could pick the members of any. */
export function askedTypes(asking: Word[], english: Phrase[]): NodeType[] | undefined {
  const phrases = english.filter(({ words }) => asking.includes(at(words, 0)));
  const types = phrases.flatMap((phrase) => {
    if (phrase.is !== "type" || phrase.type.family === "any") return [];
    const clause = asking.filter((word) => word.clause === clauseOf(phrase));
    const isRecord = phrase.type.filter.labels?.some((label) => label !== "Test" && label !== "Doc");
    const isPicked = clause.some(({ isCode }) => isCode) || phrases.some(({ is }) => /value|most|fewest/.test(is));
    const isMany = isPluralNoun(said(phrase)) || has(clause, /^(?:every|each|all|any)$/);
    return isRecord || isPicked || (isMany && clause[0]?.lower !== "where") ? phrase.type : [];
  });
  const isPlaced = has(asking, /^\/|^(?:in|under|below|beneath)$/) && asking.some(({ isCode }) => isCode);
  const isRelated = phrases.some(({ is }) => /relation|value|pattern/.test(is));
  return types.length || isPlaced || isRelated || has(asking, OFFERS_VALUE) ? types : undefined;
}
