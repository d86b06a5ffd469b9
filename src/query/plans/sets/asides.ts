// The clauses that are only said on the way to a question, and take nothing from its set.
import { at } from "../../../base/collections.js";
import { joinWords, OPENS_CLAUSE, type Word } from "../words.js";
import type { Phrase } from "./meanings.js";
import {
  after,
  clauseOf,
  isTelling,
  modifiersOf,
  type PhraseTest,
  said,
  saysOneOf,
  until,
  wordsOfPhrases,
} from "./sentence.js";

export const isAnaphor: PhraseTest = saysOneOf("ones them those these");
export const isFirstPerson: PhraseTest = saysOneOf("i im we my someone somebody");
/** "…, tests included" takes nothing away. */
export const isAfterthought = (clause: Phrase[]): boolean =>
  clause.length <= 5 && /^including\b|\b(?:included|too|as well)$/.test(clause.map(said).join(" "));
/** A clause that opens so asks for an explanation or supposes something, whatever plurals it has. */
export const asksOtherwise = (clause: Word[]): boolean =>
  /^(?:and |but |so )?(?:why|when|if|because|how(?! many))\b/i.test(joinWords(clause));

const isSubordinate = ([first]: Phrase[]): boolean => said(first) !== "so" && OPENS_CLAUSE.test(said(first));

/** The head's clause counts from its question word on, or from its noun if a later clause asks for "them". */
export function withoutAsides(clauses: Phrase[][], head: Phrase, isQuestioned: boolean): Phrase[] {
  const refersBack = clauses.slice(1).some((clause) => clause.some(isAnaphor));
  const isNamed = clauses.some((clause) => clause.includes(head) && clause.some(({ is }) => is === "name"));
  return clauses.flatMap((clause) => {
    // No filter can say "before B runs". But "the callers, before I drop B" are those of B.
    const isLater = clauseOf(head) < clauseOf(at(clause, 0));
    if (isLater && isSubordinate(clause) && (isNamed || !clause.some(isFirstPerson))) return [];
    // Once the head has a subject of its own, a later word on an API is no second one.
    const hasSubject = isLater && after(clauses.flat(), head).some(isTelling);
    if (!clause.includes(head)) return withoutTalk(clause, hasSubject ? undefined : head, refersBack);
    const modifiers = head.is === "filler" ? [] : modifiersOf(clause, head);
    const opening = isQuestioned
      ? modifiers.length + Number(head.is !== "filler")
      : until(modifiers, saysOneOf("the all our")).length + 1;
    const start = isQuestioned || refersBack ? Math.max(0, clause.indexOf(head) - opening) : 0;
    return [...withoutTalk(clause.slice(0, start), head, false), ...clause.slice(start)];
  });
}

/**
 * A clause is talk when it is about the asker, or is mostly words that mean nothing here. Its names still count, since
 * "it" may stand for one, and so do a value that can be nothing else and the name of an API.
 */
function withoutTalk(clause: Phrase[], head: Phrase | undefined, isReferredTo: boolean): Phrase[] {
  if (isAfterthought(clause)) return [];
  // A type that a value only implies has no weight of its own.
  const meant = clause.filter(({ is, weight }) => weight > 0 && is !== "filler");
  const telling = clause.filter(isTelling).length;
  if (telling < meant.length && !clause.some(isFirstPerson) && !asksOtherwise(wordsOfPhrases(clause))) return clause;
  const isEndpoint = (phrase: Phrase): boolean => phrase.is === "type" && phrase.type.family === "endpoint";
  const isValue = (phrase?: Phrase): boolean =>
    (!telling || isReferredTo) &&
    phrase?.is === "value" &&
    /^(?:[A-Z]+|low|medium|high|critical)$/.test(phrase.words[0]?.text ?? "");
  const kept = meant.flatMap((phrase, i) => {
    if (head && isEndpoint(phrase) && isEndpoint(head))
      return [phrase, ...until(modifiersOf(clause, phrase), ({ is }) => is === "filler")];
    const counts =
      (phrase.is === "name" && (!phrase.plain || (phrase.words.length > 1 && phrase.referent.kind === "symbol"))) ||
      isValue(phrase.is === "not" ? meant[i + 1] : phrase);
    return counts ? phrase : [];
  });
  return clause.filter((phrase) => kept.includes(phrase));
}
