// What the members are tied to, by which relation, how often, and whether that is negated.
import type { Phrase } from "./meanings.js";
import { negatesModifier } from "./modifiers.js";
import type { Parser } from "./parser.js";
import {
  after,
  before,
  clauseOf,
  isConjunction,
  isDeterminer,
  isParticiple,
  isRelationNoun,
  type Of,
  said,
  saysOneOf,
  until,
} from "./sentence.js";
import type { Tie } from "./tree.js";
import { verbOf } from "./verbs.js";

const isPreposition = saysOneOf(
  "in inside within of on at for from by under below beneath to about across via through",
);
const isRelative = saysOneOf("that which");
const isExcepting = (phrase: Phrase): boolean => /^(?:exc|besides|other than|apart from|aside from)/.test(said(phrase));
const isNothing = (phrase?: Phrase): boolean => /^(?:nothing|nobody|no one)$/.test(said(phrase));

/** Nothing when the noun has no place in a sentence about the members. */
export function tieTo(parser: Parser, noun: Phrase, previous: Tie | undefined): Tie | undefined {
  const earlier = parser.nouns[parser.nouns.indexOf(noun) - 1];
  const gap = parser.gapBefore(noun);
  if (said(gap.find((phrase) => !isDeterminer(phrase))) === "than") {
    const compares = noun.is === "name" && typeof previous?.count === "string";
    return compares ? Object.assign(previous, { than: noun.referent }) : undefined;
  }
  const followsName = noun.is === "name" && earlier?.is === "name" && previous !== undefined;
  const isListed = gap.every((phrase) => isDeterminer(phrase) || (isConjunction(phrase) && said(phrase) !== "but"));
  // Two names of a list have a word or a comma between them.
  if (followsName && !gap.length && clauseOf(earlier) === clauseOf(noun) && (noun.plain || earlier.plain))
    return undefined;
  if (followsName && isListed && !(gap.some(saysOneOf("and")) && isEachMeant(parser, previous))) {
    previous.names.push(noun.referent);
    return noun.plain && !wantsName(parser, noun, previous) ? undefined : previous;
  }
  // "/orders and everything under it"
  const isOfIt = (phrase: Phrase): boolean => isPreposition(phrase) && said(after(parser.phrases, phrase)[0]) === "it";
  const preposition = said(gap.find(isPreposition) ?? parser.phrases.find(isOfIt));
  const { verb, outgoing } = verbOf(parser, noun);
  const own = verb ? gap : until(gap, isRelationNoun);
  // In "is X used outside tests", the negation is the next noun's.
  const isFollowed = verb && after(parser.phrases, verb).some((phrase) => parser.nouns.includes(phrase));
  const trailing = verb && !isFollowed ? parser.gapAfter(verb) : [];
  const near = verb && !gap.includes(verb) ? [...gap, ...parser.gapBefore(verb), ...trailing] : own;
  // "Used outside the tests" asks for a user that is no test, and not for the lack of one that is.
  const afterVerb = verb && gap.includes(verb) ? gap.slice(0, gap.indexOf(verb)) : [];
  const isOutside = parser.take("not", afterVerb.filter(saysOneOf("outside"))).length > 0;
  const isException = !verb && !preposition && gap.some((phrase) => phrase.is === "not" && isExcepting(phrase));
  // In "calls A but not B", the verb is meant again.
  const isJoined = gap.some((phrase) => isConjunction(phrase) || (followsName && phrase.is === "not"));
  const repeated = !verb && !preposition && !isException && isJoined && earlier?.is === noun.is ? previous : undefined;
  const rest = after(parser.phrases, noun);
  const isOnly = (phrase: Phrase): boolean => said(phrase) === "only" && phrase.start > parser.headPhrase.start;
  const tie: Tie = {
    start: noun.start,
    ...operatorsAmong(parser, near, verb),
    relation: (repeated ?? verb)?.relation,
    outgoing: verb && isOutside ? !isParticiple(verb) : (repeated?.outgoing ?? outgoing),
    names: noun.is === "name" ? [noun.referent] : [],
    group: noun.is === "type" ? parser.groupOf(noun) : undefined,
    only: near.some(isOnly) || (rest.length === 1 && rest.every(isOnly)),
    isOutside,
    isException,
    preposition,
  };
  if (noun.is === "name" && noun.plain && !wantsName(parser, noun, tie)) return undefined;
  // In "tests that cover functions in cart.py", the file is said of the functions.
  const isOfEarlier =
    earlier?.is === "type" &&
    earlier.start > parser.headPhrase.start &&
    clauseOf(earlier) === clauseOf(noun) &&
    !gap.some(isConjunction) &&
    (!verb || gap.some(isRelative) || /^\w+(?:ed|ing)\b|^with$/.test(said(verb)));
  ((isOfEarlier && parser.groups.get(earlier)) || parser.head).ties.push(tie);
  return tie;
}

/** "both A and B", and "functions that call A and B", but not "the callers of A and B". */
function isEachMeant(parser: Parser, { relation, outgoing, negated }: Tie): boolean {
  const isVerb = outgoing && !negated && relation?.recorded && relation.name !== "read" && parser.head.noun !== "";
  return !!isVerb || parser.phrases.some(({ is }) => is === "both");
}

/** Whether an ordinary word stands where a name must. */
function wantsName(parser: Parser, name: Of<"name">, { relation, preposition, isException }: Tie): boolean {
  const { referent, words } = name;
  const { family } = parser.head.type;
  const isCapital = /^\p{Lu}/u.test(words[0]?.text ?? "");
  const hasVerb = !!relation && !relation.vague;
  if (referent.kind === "text") return hasVerb && (!!relation.property || /^[A-Z\d]+$/.test(referent.name));
  if (referent.kind === "record")
    return family !== "endpoint" && (isCapital || words.length > 1) && after(parser.phrases, name)[0]?.is !== "type";
  if (referent.kind === "folder") return /^(?:in|inside|under|within)$/.test(preposition);
  if (isException && referent.kind === "symbol") return true;
  if (isCapital || words.length > 1 || (referent.kind === "key" && family !== "endpoint")) return true;
  return (hasVerb || (family === "test" && preposition !== "")) && !isDeterminer(parser.gapBefore(name)[0]);
}

function operatorsAmong(
  parser: Parser,
  phrases: Phrase[],
  verb?: Phrase,
): Pick<Tie, "count" | "negated" | "indirectly"> {
  // What follows "that" or "and" after the verb belongs to the next thing that is said.
  const isNext = (phrase: Phrase): boolean =>
    phrase.start > (verb?.start ?? Infinity) && (isRelative(phrase) || isConjunction(phrase));
  const near = until(phrases, isNext).filter((phrase) => !negatesModifier(parser, phrase));
  const counts = parser
    .take(
      "count",
      near.filter(({ start }) => start > parser.headPhrase.start),
    )
    .map(({ count }) => count);
  const extreme = (["most", "fewest"] as const).find((end) => parser.take(end, near).length);
  // Two seldom cancel. The second is left for another tie, and without one there is no parse.
  const negations = near.filter((phrase) => phrase.is === "not" && !parser.used.has(phrase));
  return {
    count: extreme ?? (counts.length ? Object.assign({}, ...counts) : undefined),
    negated: parser.take("not", negations.slice(0, 1)).length > 0,
    indirectly: parser.take("indirectly", parser.phrases).length > 0,
  };
}

/** "never called", "with more than three callers", "unused". */
export function tieToAnything(parser: Parser, verb: Of<"relation">): void {
  const { relation, form } = verb;
  const rest = until(parser.gapAfter(verb), ({ is }) => is === "relation");
  const object = rest.find(({ is }) => is !== "filler");
  if (form === "verb" && !relation.vague && object?.is === "unknown" && !isPreposition(rest[0])) return;
  // "Used to call" and "the callers of the callers" have a second relation, which no tie stands for.
  const [next] = after(parser.phrases, verb);
  const isChained = isRelationNoun(verb)
    ? said(before(parser.phrases, verb)[0]) === "s" ||
      (said(next) === "of" && rest.length < parser.gapAfter(verb).length)
    : said(verb) === "used" && said(next) === "to";
  if (isChained) return;
  parser.used.add(verb);
  // "Pull up the findings" is a request.
  if (form === "verb" && verb.start === 0 && !isParticiple(verb)) return;
  // "that use DELETE" is said by the value alone.
  if ((relation.vague && form === "verb") || object?.is === "value" || object?.is === "pattern") return;
  const operators = operatorsAmong(parser, [...parser.gapBefore(verb), ...rest], verb);
  const negated = operators.negated !== (form === "lacking");
  const isDoneByNothing = isNothing(parser.gapBefore(verb).find(({ is }) => is !== "filler"));
  const outgoing = form === "verb" ? !isParticiple(verb) && !isDoneByNothing : form === "object";
  const isRepeated = !negated && !operators.count && parser.head.ties.some((tie) => tie.relation === relation);
  // "that import A but do not use it"
  const names = said(next) === "it" ? (parser.head.ties.findLast((tie) => tie.names.length)?.names ?? []) : [];
  if (!isRepeated)
    parser.head.ties.push({ ...operators, start: verb.start, relation, outgoing, negated, names, preposition: "" });
}
