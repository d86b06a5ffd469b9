// Which noun each value, pattern and topic is said of.
import type { Phrase } from "./meanings.js";
import { isSameType } from "./node-types.js";
import type { Parser } from "./parser.js";
import { after, before, clauseOf, modifiersOf, said, saysOneOf, until } from "./sentence.js";
import type { Modifier } from "./tree.js";

const isAbout = saysOneOf("about regarding concerning around related relating dealing");

export function addModifiers(parser: Parser): void {
  let last: Modifier | undefined;
  for (const phrase of parser.phrases.filter(({ is }) => /value|pattern|unknown/.test(is))) {
    parser.used.add(phrase);
    const earlier = before(parser.phrases, phrase);
    if (phrase.is === "unknown" && earlier[0]?.is === "unknown") {
      last?.phrases.push(phrase);
      continue;
    }
    const near = until(earlier, ({ is }) => !/filler|not|relation/.test(is));
    // In "not LOW or MEDIUM", the second value goes with the first.
    const first =
      near.every(saysOneOf("and or nor")) && last?.phrases.at(-1) === earlier[near.length] ? last : undefined;
    const owner = ownerOf(parser, phrase);
    const isMentioned = near.some(
      (other) => isAbout(other) || (other.is === "relation" && other.relation.name === "mention"),
    );
    const offered =
      first?.offered || isMentioned || isAbout(phrase) || modifiersOf(parser.phrases, owner).includes(phrase);
    const negated = first?.negated ?? parser.take("not", near).length > 0;
    last = { start: phrase.start, phrases: [phrase], negated, offered };
    (parser.groups.get(owner) ?? parser.head).modifiers.push(last);
  }
}

/** In "have no DELETE endpoints" it is the having that is negated, and in "have non-GET endpoints" the value. */
export function negatesModifier(parser: Parser, phrase: Phrase): boolean {
  const next = phrase.is === "not" ? after(parser.phrases, phrase).find(({ is }) => is !== "filler") : undefined;
  return (
    next?.is === "pattern" ||
    (next?.is === "value" && (said(phrase) === "not" || !parser.nouns.includes(ownerOf(parser, next))))
  );
}

/** The noun that a modifier stands in front of, or else the last one before it that can have it. */
function ownerOf(parser: Parser, phrase: Phrase): Phrase {
  const canHave = (noun: Phrase): boolean =>
    noun.is === "type" &&
    (phrase.is === "value"
      ? phrase.options.some(({ type }) => isSameType(type, noun.type))
      : clauseOf(noun) === clauseOf(phrase) && (noun === parser.headPhrase || noun.type.family !== "any"));
  const nouns = parser.phrases.filter(canHave);
  const next = nouns.find(({ start }) => start > phrase.start);
  const isInFront = next && until(modifiersOf(parser.phrases, next), saysOneOf("of is are the")).includes(phrase);
  const earlier = nouns.findLast(({ start }) => start < phrase.start);
  return (isInFront ? next : (earlier ?? (phrase.is === "value" ? next : undefined))) ?? parser.headPhrase;
}
