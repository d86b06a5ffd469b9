// Which verb ties a noun to the members, and which of the two does it.
import type { Phrase } from "./meanings.js";
import type { Parser } from "./parser.js";
import {
  after,
  before,
  clauseOf,
  isBe,
  isConjunction,
  isDeterminer,
  isDo,
  isObjectPronoun,
  isParticiple,
  isRelationNoun,
  isTelling,
  modifiersOf,
  type Of,
  said,
  saysOneOf,
  until,
} from "./sentence.js";

const isAgent = saysOneOf("by from in inside within");
const isAlsoVerb = saysOneOf("calls uses reads references");

/** The verb that ties a noun to the members: in front of it, after it where it is the subject, or beside "it". */
export function verbOf(parser: Parser, noun: Phrase): { verb?: Of<"relation">; outgoing: boolean } {
  const own = noun.is === "type" ? modifiersOf(parser.phrases, noun) : [];
  const gap = parser.gapBefore(noun).filter((phrase) => phrase.is === "filler" || !own.includes(phrase));
  // "test callers"
  if (noun.is === "type" && after(parser.phrases, noun)[0] === parser.headPhrase) return { outgoing: true };
  const opener = gap.find((phrase) => !isDeterminer(phrase));
  const isSubject =
    !opener ||
    (opener === parser.headPhrase && opener.is === "filler") ||
    isDo(opener) ||
    isBe(opener) ||
    noun.start < parser.headPhrase.start;
  const rest = after(parser.phrases, noun);
  const listed = until(rest, (phrase) => phrase.is !== "name" && !isConjunction(phrase)).findLast(
    ({ is }) => is === "name",
  );
  const trailing = isSubject ? takeVerb(parser, parser.gapAfter(listed ?? noun)) : undefined;
  if (trailing) return { verb: trailing, outgoing: isDoneTo(parser, trailing) };

  // In "functions with no callers in cart.py", the file is where the functions are.
  const isPlace = said(opener) === "in" && gap.some((phrase) => phrase !== parser.headPhrase && isRelationNoun(phrase));
  const leading = isPlace ? undefined : takeVerb(parser, gap);
  if (leading) {
    const hasAgent = until(gap, (phrase) => phrase === leading).some(isAgent);
    const isPassive = hasAgent && (leading.form === "verb" ? isParticiple(leading) : isAlsoVerb(leading));
    return { verb: leading, outgoing: leading.form !== "object" && !isPassive };
  }
  const isAlone =
    clauseOf(noun) !== clauseOf(parser.headPhrase) && parser.nouns.filter(({ is }) => is === "name").length === 1;
  const free = parser.phrases.filter(
    (phrase) => !parser.nouns.some((other) => parser.gapBefore(other).includes(phrase)),
  );
  const verb = isAlone
    ? takeVerb(
        parser,
        free.filter(({ is }) => is === "relation"),
      )
    : undefined;
  const isNounsDoing = verb && parser.gapBefore(verb).some(saysOneOf("it they")) && !isDoneTo(parser, verb);
  return { verb, outgoing: verb?.form !== "object" && !isNounsDoing };
}

/** For a verb that follows its noun: true for "X is called" and "X usages", and false for "X calls". */
function isDoneTo(parser: Parser, verb: Of<"relation">): boolean {
  if (verb.form !== "verb") return verb.form === "subject" && (verb === parser.headPhrase || !isAlsoVerb(verb));
  const auxiliary = before(parser.phrases, verb).find((phrase) => isBe(phrase) || isDo(phrase));
  const [next, then] = parser.gapAfter(verb);
  return (
    (isParticiple(verb) && isBe(auxiliary)) || (isObjectPronoun(next) && (said(next) !== "that" || then?.is === "type"))
  );
}

/**
 * The nearest verb that says how, or else one such as "have". None is reached across something else that it may be
 * about.
 */
function takeVerb(parser: Parser, phrases: Phrase[]): Of<"relation"> | undefined {
  const isObject = (phrase: Phrase): boolean =>
    isTelling(phrase) || (phrase.is === "unknown" && isDeterminer(before(parser.phrases, phrase)[0]));
  const verbs = until(phrases, isObject).filter(
    (phrase): phrase is Of<"relation"> =>
      phrase.is === "relation" && phrase.form !== "lacking" && !parser.used.has(phrase),
  );
  const verb = verbs.find(({ relation }) => !relation.vague) ?? verbs[0];
  parser.take(
    "relation",
    verbs.filter((other) => other === verb || other.relation.vague),
  );
  return verb;
}
