// Which phrase names the members of the set, and which clauses are only said on the way.
import { at, groupBy } from "../../../base/collections.js";
import type { Phrase } from "./phrases.js";

export interface Head {
  /** A type, a noun such as "callers", or a word such as "who". */
  phrase: Phrase;
  /** It is asked for with "which", "who" or the like. */
  isQuestioned: boolean;
  /** The phrases that say something of the members. The rest are asides. */
  said: Phrase[];
}

export const said = (phrase: Phrase | undefined): string => phrase?.words.map(({ lower }) => lower).join(" ") ?? "";
export const clauseOf = ({ words }: Phrase): number => at(words, 0).clause;
export const isNoun = (phrase: Phrase): boolean => phrase.is === "relation" && /subject|object/.test(phrase.form);
export const isTelling = ({ is, words }: Phrase): boolean =>
  is === "unknown" && words.some(({ isEveryday, isCode }) => isCode || !isEveryday);

const WHICH = /^(?:which|what|many)$/;
const WHO = /^(?:who|whoever|what|whatever|where|everywhere|anywhere|anyone|many)$/;
const IN_NOUN_PHRASE =
  /^(?:the|of|all|our|my|its|their|and|or|is|are|other|distinct|different|every|each|any|http|rest)$/;
const QUANTIFIER = /^(?:every|each|all|any)$/;
/** A clause that opens so asks for an explanation or supposes something, whatever plurals it has. */
const ASKS_OTHERWISE = /^(?:why|when|if|because|how (?!many))/;
const FIRST_PERSON = /^(?:i|im|we|my|someone|somebody)$/;

/** The phrases in front of a noun that belong to it, nearest first. */
export function modifiersOf(phrases: Phrase[], noun: Phrase): Phrase[] {
  const before = phrases.slice(0, phrases.indexOf(noun)).reverse();
  const end = before.findIndex(
    (phrase) =>
      clauseOf(phrase) !== clauseOf(noun) ||
      (phrase.is === "relation" && phrase.form !== "lacking") ||
      (phrase.is === "type" && phrase.type.family !== "test") ||
      (phrase.is === "filler" && !IN_NOUN_PHRASE.test(said(phrase)) && !/^(?:sev|prio|categ)/.test(said(phrase))),
  );
  return end < 0 ? before : before.slice(0, end);
}

export function isPlural(phrases: Phrase[], noun: Phrase): boolean {
  const isQuantified = modifiersOf(phrases, noun).some((phrase) => QUANTIFIER.test(said(phrase)));
  return isQuantified || /[^s]s$|thing$|^(?:api|code|stuff|config\w*|backlog)$| (?:api|debt|on)$/.test(said(noun));
}

/** The likeliest first: what is questioned, then the first plural. */
export function headsOf(phrases: Phrase[]): Head[] {
  const clauses = groupBy(phrases, clauseOf);
  const ranked = phrases.flatMap((phrase, i) => {
    const clause = clauses.get(clauseOf(phrase)) ?? [];
    if (
      ASKS_OTHERWISE.test(
        clause
          .map(said)
          .join(" ")
          .replace(/^(?:and|but|so) /, ""),
      )
    )
      return [];
    if (phrase.is === "filler") {
      const isAsked = WHO.test(said(phrase)) || (clause[0] === phrase && /^(?:is|are)$/.test(said(phrase)));
      const next = phrases[i + 1];
      const wantsNoun =
        WHICH.test(said(phrase)) && next && (isNoun(next) || /^(?:type|value)$/.test(next.is) || isTelling(next));
      const hasVerb = clause.some((other) => other.is === "relation" && !isNoun(other));
      return isAsked && hasVerb && !wantsNoun ? { phrase, rank: 2.5, isQuestioned: true } : [];
    }
    if (phrase.is !== "type" && !isNoun(phrase)) return [];
    const opener = phrases[i - modifiersOf(phrases, phrase).length - 1];
    const isQuestioned = !!opener && clauseOf(opener) === clauseOf(phrase) && WHICH.test(said(opener));
    const isVague = phrase.is === "type" && phrase.type.family === "any";
    const rank = isQuestioned ? 3 : 2 * Number(isPlural(phrases, phrase)) - Number(isVague) / 2;
    return { phrase, rank: rank - Number(!isQuestioned && isPersonal(clause)) / 4, isQuestioned };
  });
  return ranked
    .sort((a, b) => b.rank - a.rank)
    .map(({ phrase, isQuestioned }) => ({ phrase, isQuestioned, said: saidOf(phrases, phrase, isQuestioned) }));
}

const adjoining = (phrases: Phrase[]): Phrase[] =>
  phrases.filter((_, i) => phrases.slice(0, i + 1).every(({ is }) => is !== "filler"));
const isPersonal = (clause: Phrase[]): boolean => clause.some((phrase) => FIRST_PERSON.test(said(phrase)));

/**
 * The head's clause counts from its question word on. Another clause is an aside when it is about the asker, or is
 * mostly words that mean nothing here; its names still count, since "it" may stand for one.
 */
function saidOf(phrases: Phrase[], head: Phrase, isQuestioned: boolean): Phrase[] {
  const family = head.is === "type" ? head.type.family : undefined;
  const opening = head.is === "filler" ? head.start : (modifiersOf(phrases, head).at(-1) ?? head).start - 1;
  return [...groupBy(phrases, clauseOf)].flatMap(([number, whole]) => {
    const cut = number === clauseOf(head) && isQuestioned ? whole.findIndex(({ start }) => start >= opening) : 0;
    const [clause, own] = number === clauseOf(head) ? [whole.slice(0, cut), whole.slice(cut)] : [whole, []];
    const meant = clause.filter(({ is }) => is !== "unknown" && is !== "filler");
    const isTalk =
      clause.filter(isTelling).length >= meant.length || clause.some((phrase) => ASKS_OTHERWISE.test(said(phrase)));
    if (!isTalk && !isPersonal(clause)) return [...clause, ...own];
    const restating = clause.filter(
      (phrase) => family === "endpoint" && phrase.is === "type" && phrase.type.family === family,
    );
    const isPlain = !clause.some(isTelling) && !restating.length;
    const kept = [
      ...restating.flatMap((type) => [type, ...adjoining(modifiersOf(phrases, type))]),
      ...meant.filter(
        (phrase) =>
          (phrase.is === "name" && !phrase.plain) ||
          (isPlain &&
            phrase.is === "value" &&
            (!isPersonal(clause) || /^[A-Z]+$|^(?:low|medium|high|critical)$/.test(phrase.words[0]?.text ?? ""))),
      ),
      ...meant.filter((phrase, i) => isPlain && phrase.is === "not" && meant[i + 1]?.is === "value"),
    ];
    return [...clause.filter((phrase) => kept.includes(phrase)), ...own];
  });
}
