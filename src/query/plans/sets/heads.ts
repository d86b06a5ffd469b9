// Which phrase names the members of the set.
import { groupBy } from "../../../base/collections.js";
import { asksOtherwise, isAfterthought, isAnaphor, isFirstPerson, withoutAsides } from "./asides.js";
import type { Phrase } from "./meanings.js";
import {
  after,
  before,
  clauseOf,
  isDo,
  isPlural,
  isRelationNoun,
  modifiersOf,
  said,
  saysOneOf,
  wordsOfPhrases,
} from "./sentence.js";

export interface Head {
  /** A type, a noun such as "callers", or a word such as "who". */
  phrase: Phrase;
  /** It is asked for with "which", "who" or the like. */
  isQuestioned: boolean;
  /** The phrases that say something of the members. The rest are asides. */
  phrases: Phrase[];
}

const isWhich = saysOneOf("which what many");
const isWho = saysOneOf("who whom whoever which what whatever where everywhere anywhere anyone many");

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
        asksOtherwise(wordsOfPhrases(clause)) || standsForEarlier || isBesideTheQuestion(phrases, clause)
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
    const isAsked = isWho(phrase) || (clause[0] === phrase && /^(?:is|are)$/.test(said(phrase)));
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
  if (last?.is === "not") return undefined;
  // "the Cart class" is one name, and "/orders handler" asks for one.
  const labelsName = phrase.is === "type" && last?.is === "name" && last.referent.kind !== "route";
  if (!isPlural(clause, phrase)) return labelsName ? undefined : RANKS.singular;
  if (phrase.is === "type" && phrase.type.family === "any") return RANKS.vague;
  return clause.some(isFirstPerson) ? RANKS.personal : RANKS.plural;
}
