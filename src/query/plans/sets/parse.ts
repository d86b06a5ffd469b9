// From phrases with their meanings to a tree.
import type { Phrase } from "./meanings.js";
import { addModifiers } from "./modifiers.js";
import { Parser } from "./parser.js";
import { before, isTelling, said } from "./sentence.js";
import { tieTo, tieToAnything } from "./ties.js";
import { type Condition, isExtreme, type NounGroup, type Tie } from "./tree.js";

export interface Parse {
  head: NounGroup;
  /** The phrases that have no place in the tree. */
  loose: Phrase[];
}

/** Nothing when the phrases make no sentence about a set. */
export function parse(phrases: Phrase[], head: Phrase): Parse | undefined {
  const parser = new Parser(phrases, head);
  let tie: Tie | undefined;
  for (const noun of parser.nouns) {
    tie = tieTo(parser, noun, tie);
    if (!tie) return undefined;
  }
  for (const phrase of phrases) if (phrase.is === "relation" && !parser.used.has(phrase)) tieToAnything(parser, phrase);
  addModifiers(parser);
  addTop(parser);
  for (const phrase of phrases) if (said(phrase) === "or") addAlternatives(parser, phrase);
  const loose = phrases.filter((phrase) => !parser.used.has(phrase) && !/filler|both|name|type/.test(phrase.is));
  // A negation or a count that was not understood would give another set than the one that is asked for.
  const changesTheSet = ({ is, start, words }: Phrase): boolean =>
    /^(?:not|most|fewest|indirectly)$/.test(is) || (is === "count" && start > head.start && words.length > 1);
  return loose.some(changesTheSet) ? undefined : { head: parser.head, loose };
}

/** "the three classes with the most methods", "top 5 functions by callers". */
function addTop({ phrases, headPhrase, head, used }: Parser): void {
  const number = before(phrases, headPhrase).find((phrase) => phrase.is === "count");
  if (!number) return;
  const isMeasure = ({ names, count, negated }: Tie): boolean => !names.length && !count && !negated;
  const tie = head.ties.find(isExtreme) ?? (/top|est$/.test(said(number)) ? head.ties.findLast(isMeasure) : undefined);
  if (!tie) return;
  Object.assign(tie, { count: tie.count ?? "most", top: number.count.max });
  used.add(number);
}

/** What an "or" joins, unless that is names, types, topics or one property's values, which are joined already. */
function addAlternatives({ phrases, head }: Parser, or: Phrase): void {
  const modifiers = head.modifiers.filter(({ phrases }) => phrases[0]?.is !== "unknown" || phrases.some(isTelling));
  const conditions = [...modifiers, ...head.ties].sort((a, b) => a.start - b.start);
  const left = conditions.findLast(({ start }) => start < or.start);
  const right = conditions.find(({ start }) => start > or.start);
  if (!left || !right) return;
  const joinsNouns = phrases.some(({ is, start }) => /name|type/.test(is) && or.start < start && start < right.start);
  if (joinsNouns || areOfOneProperty(left, right)) return;
  // "That do not call A or use B" means neither.
  if (left.negated && !right.negated) {
    right.negated = true;
    return;
  }
  // In "that call or import X", both verbs have the object.
  if ("names" in left && "names" in right && !left.negated && before(phrases, or)[0]?.start === left.start)
    if (!left.names.length && !left.group && !left.count)
      Object.assign(left, { names: right.names, group: right.group, outgoing: right.outgoing });
  head.alternatives.push(...[left, right].filter((condition) => !head.alternatives.includes(condition)));
}

function areOfOneProperty(...conditions: Condition[]): boolean {
  const [first, second] = conditions.map((condition) => ("phrases" in condition ? condition.phrases[0] : undefined));
  if (first?.is !== "value" || second?.is !== "value") return first?.is === "unknown" && second?.is === "unknown";
  return first.options.some(({ key }) => second.options.some((other) => other.key === key));
}
