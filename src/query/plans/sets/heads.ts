// Which phrase names the members of the set, and which clauses are only said on the way.
import { groupBy } from "../../../base/collections.js";
import type { Phrase } from "./meanings.js";
import {
  after,
  before,
  clauseOf,
  isPlural,
  isRelationNoun,
  isTelling,
  modifiersOf,
  oneOf,
  said,
  until,
} from "./sentence.js";

export interface Head {
  /** A type, a noun such as "callers", or a word such as "who". */
  phrase: Phrase;
  /** It is asked for with "which", "who" or the like. */
  isQuestioned: boolean;
  /** The phrases that say something of the members. The rest are asides. */
  phrases: Phrase[];
}

const isWhich = oneOf("which what many");
const isWho = oneOf("who whom whoever which what whatever where everywhere anywhere anyone many");
const isDo = oneOf("that does do");
const isAnaphor = oneOf("ones them those these");
const isBe = oneOf("is are");
/** "…, tests included" takes nothing away. */
const isAfterthought = (clause: Phrase[]): boolean =>
  clause.length <= 5 && /^including\b|\b(?:included|too|as well)$/.test(clause.map(said).join(" "));
const isFirstPerson = oneOf("i im we my someone somebody");
/** A clause that opens so asks for an explanation or supposes something, whatever plurals it has. */
const asksOtherwise = (clause: Phrase[]): boolean =>
  /^(?:and |but |so )?(?:why|when|if|because|how (?!many))/.test(clause.map(said).join(" "));

/** The likeliest first. */
export function headsOf(phrases: Phrase[]): Head[] {
  const clauses = groupBy(phrases, clauseOf);
  return phrases
    .flatMap((phrase) => {
      const clause = clauses.get(clauseOf(phrase)) ?? [];
      // "Which ones" asks for what was spoken of before.
      const standsForEarlier =
        isAnaphor(phrase) && phrases.some((other) => other.is === "type" && clauseOf(other) < clauseOf(phrase));
      const rank =
        asksOtherwise(clause) || standsForEarlier || isBesideTheQuestion(phrases, clause)
          ? undefined
          : rankOf(clause, phrase);
      return rank === undefined ? [] : { phrase, rank };
    })
    .sort((a, b) => b.rank - a.rank)
    .map(({ phrase, rank }) => {
      const isQuestioned = rank >= RANKS.who;
      return { phrase, isQuestioned, phrases: withoutAsides([...clauses.values()], phrase, isQuestioned) };
    });
}

/** A later clause only adds to one that asks "which". */
function isBesideTheQuestion(phrases: Phrase[], clause: Phrase[]): boolean {
  const earlier = phrases.slice(0, phrases.indexOf(clause[0] as Phrase));
  const asks = (some: Phrase[]): boolean => some.some((phrase) => said(phrase) === "which");
  return earlier.length > 0 && (isAfterthought(clause) || (asks(earlier) && !clause.some(isWhich)));
}

const RANKS = { questioned: 6, who: 5, plural: 4, personal: 3, vague: 2, singular: 1, object: 0 };

function rankOf(clause: Phrase[], phrase: Phrase): number | undefined {
  if (phrase.is === "filler") {
    const [next] = after(clause, phrase);
    const wantsNoun = isWhich(phrase) && next && (/type|value/.test(next.is) || isRelationNoun(next));
    const isAsked = isWho(phrase) || (clause[0] === phrase && isBe(phrase));
    return isAsked && !wantsNoun ? RANKS.who : undefined;
  }
  if (phrase.is !== "type" && !isRelationNoun(phrase)) return undefined;
  const earlier = before(clause, phrase).slice(modifiersOf(clause, phrase).length);
  if (isWhich(earlier[0])) return RANKS.questioned;
  // In "what implements the X interface" and "all that X calls", the noun is no candidate.
  if (
    earlier.some((other) => other.is === "relation" && !other.relation.vague && other.form === "verb") &&
    earlier.some(isWho)
  )
    return undefined;
  if (phrase.is === "relation" && isDo(earlier[0])) return undefined;
  if (earlier.some(({ is }) => is === "type") && earlier.some(({ is }) => is === "relation")) return RANKS.object;
  const [last] = before(clause, phrase);
  // "the Cart class" is one name, and "/orders handler" asks for one.
  const labelsName = phrase.is === "type" && last?.is === "name" && last.referent.kind !== "route";
  if (!isPlural(clause, phrase)) return labelsName ? undefined : RANKS.singular;
  if (phrase.is === "type" && phrase.type.family === "any") return RANKS.vague;
  return clause.some(isFirstPerson) ? RANKS.personal : RANKS.plural;
}

/** The head's clause counts from its question word on, or from its noun if a later clause asks for "them". */
function withoutAsides(clauses: Phrase[][], head: Phrase, isQuestioned: boolean): Phrase[] {
  const refersBack = clauses.slice(1).some((clause) => clause.some(isAnaphor));
  return clauses.flatMap((clause) => {
    // Once the head has a subject of its own, a later word on an API is no second one.
    const hasSubject = clauseOf(head) < clauseOf(clause[0] as Phrase) && after(clauses.flat(), head).some(isTelling);
    if (!clause.includes(head)) return withoutTalk(clause, hasSubject ? undefined : head, refersBack);
    const modifiers = head.is === "filler" ? [] : modifiersOf(clause, head);
    const opening = isQuestioned
      ? modifiers.length + Number(head.is !== "filler")
      : until(modifiers, oneOf("the all our")).length + 1;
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
  if (telling < meant.length && !clause.some(isFirstPerson) && !asksOtherwise(clause)) return clause;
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
