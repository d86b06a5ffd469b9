// From phrases with their meanings to a tree: the members, what is said of them, and what they are tied to.

import type { Count, Phrase } from "./meanings.js";
import { ANY_TYPE, type NodeType } from "./node-types.js";
import type { Referent } from "./referents.js";
import {
  after,
  before,
  clauseOf,
  isPlural,
  isRelationNoun,
  isTelling,
  modifiersOf,
  type Of,
  oneOf,
  said,
  until,
} from "./sentence.js";
import type { Relation } from "./vocabulary.js";

export interface Group {
  type: NodeType;
  noun: string;
  isPlural: boolean;
  modifiers: Modifier[];
  ties: Tie[];
}

/** A value, a pattern, or a run of unknown words that may be a topic. */
export interface Modifier {
  phrases: Phrase[];
  negated: boolean;
  /** It stands in front of the noun, or after a word such as "about". */
  offered: boolean;
}

export interface Tie {
  /** Without one, the graph says how the two are tied. */
  relation?: Relation;
  /** True when the members call, and false when they are called. */
  outgoing: boolean;
  /** Any of these named things, or of this group. With neither, anything. */
  names: Referent[];
  group?: Group;
  count?: Count | "most" | "fewest";
  /** With it, "most" is more than this has. */
  than?: Referent;
  negated: boolean;
  indirectly: boolean;
  /** They have the relation to nothing else. */
  only?: boolean;
  preposition: string;
}

export interface Parse {
  head: Group;
  /** The phrases that have no place in the tree. */
  loose: Phrase[];
}

const isPreposition = oneOf("in inside within of on at for from by under below beneath to about across via through");
const isAgent = oneOf("by from in inside within");
const isDeterminer = oneOf("the a an our either");
const isConjunction = oneOf("and or nor but");
const isRelative = oneOf("that which");
const isBe = oneOf("is are was were be being get gets where");
const isDo = oneOf("does do did that which");
const isObjectPronoun = oneOf("it them this that these those");
const isAlsoVerb = oneOf("calls uses reads references");
const isNothing = (phrase?: Phrase): boolean => /^(?:nothing|nobody|no one)$/.test(said(phrase));
const isAbout = oneOf("about regarding concerning around related relating dealing");
const isParticiple = ({ words }: Phrase): boolean =>
  /ed$|^(?:read|hit|held|bound|overridden)$/.test(words[0]?.lower ?? "");

/** Nothing when the phrases make no sentence about a set. */
export function parse(phrases: Phrase[], head: Phrase): Parse | undefined {
  return new Parser(phrases, head).parse();
}

class Parser {
  private readonly phrases: Phrase[];
  private readonly headPhrase: Phrase;
  private readonly head: Group;
  /** The names and types that the members are tied to. */
  private readonly nouns: Phrase[];
  private readonly groups = new Map<Phrase, Group>();
  private readonly used = new Set<Phrase>();

  constructor(phrases: Phrase[], head: Phrase) {
    this.phrases = phrases;
    this.headPhrase = head;
    this.head = this.groupOf(head);
    this.nouns = phrases.filter((phrase) => phrase.is === "name" || (phrase.is === "type" && this.isOtherType(phrase)));
  }

  parse(): Parse | undefined {
    let tie: Tie | undefined;
    for (const noun of this.nouns) {
      tie = this.tieTo(noun, tie);
      if (!tie) return undefined;
    }
    for (const phrase of this.phrases)
      if (phrase.is === "relation" && !this.used.has(phrase)) this.tieToAnything(phrase);
    this.addModifiers();
    const loose = this.phrases.filter((phrase) => !this.used.has(phrase) && !/filler|both|name|type/.test(phrase.is));
    // A negation or a count that was not understood would give another set than the one that is asked for.
    const changesTheSet = ({ is, start, words }: Phrase): boolean =>
      /^(?:not|most|fewest|indirectly)$/.test(is) ||
      (is === "count" && start > this.headPhrase.start && words.length > 1);
    return loose.some(changesTheSet) ? undefined : { head: this.head, loose };
  }

  private groupOf(phrase: Phrase): Group {
    const [type, noun] = phrase.is === "type" ? [phrase.type, said(phrase)] : [ANY_TYPE, ""];
    const group = { type, noun, isPlural: !noun || isPlural(this.phrases, phrase), modifiers: [], ties: [] };
    this.groups.set(phrase, group);
    return group;
  }

  /** Not so when it says the head again ("the endpoints of the order API"), or is "anything" or "that function". */
  private isOtherType(phrase: Of<"type">): boolean {
    const { family, filter } = phrase.type;
    if (phrase === this.headPhrase || (family === this.head.type.family && /endpoint|setting/.test(family ?? ""))) {
      this.groups.set(phrase, this.head);
      return false;
    }
    // "functions or classes"
    const [joining, first] = before(this.phrases, phrase);
    const { kinds } = this.head.type.loosely ?? this.head.type.filter;
    if (first === this.headPhrase && isConjunction(joining) && kinds && filter.kinds && !family && !filter.where) {
      const name = `${this.head.type.name} or ${phrase.type.name}`;
      this.head.type = { name, filter: { kinds: [...kinds, ...filter.kinds] } };
      return false;
    }
    const isPronoun = isObjectPronoun(before(this.phrases, phrase)[0]) && !isPlural(this.phrases, phrase);
    return !isPronoun && (family !== "any" || !!filter.not);
  }

  private readonly isNoun = (phrase: Phrase): boolean =>
    this.nouns.includes(phrase) || (this.groups.has(phrase) && phrase.is === "type");
  private readonly gapBefore = (phrase: Phrase): Phrase[] => until(before(this.phrases, phrase), this.isNoun);
  private readonly gapAfter = (phrase: Phrase): Phrase[] => until(after(this.phrases, phrase), this.isNoun);

  private take<Is extends Phrase["is"]>(is: Is, phrases: Phrase[]): Of<Is>[] {
    const found = phrases.filter((phrase): phrase is Of<Is> => phrase.is === is && !this.used.has(phrase));
    for (const phrase of found) this.used.add(phrase);
    return found;
  }

  private tieTo(noun: Phrase, previous: Tie | undefined): Tie | undefined {
    const earlier = this.nouns[this.nouns.indexOf(noun) - 1];
    const gap = this.gapBefore(noun);
    if (said(gap.find((phrase) => !isDeterminer(phrase))) === "than") {
      const compares = noun.is === "name" && typeof previous?.count === "string";
      return compares ? Object.assign(previous, { than: noun.referent }) : undefined;
    }
    const followsName = noun.is === "name" && earlier?.is === "name" && previous !== undefined;
    const isListed = gap.every((phrase) => isDeterminer(phrase) || (isConjunction(phrase) && said(phrase) !== "but"));
    if (followsName && isListed && !(gap.some(oneOf("and")) && this.isEachMeant(previous))) {
      previous.names.push(noun.referent);
      return noun.plain && !this.wantsName(noun, previous) ? undefined : previous;
    }
    // "/orders and everything under it"
    const isOfIt = (phrase: Phrase): boolean => isPreposition(phrase) && said(after(this.phrases, phrase)[0]) === "it";
    const preposition = said(gap.find(isPreposition) ?? this.phrases.find(isOfIt));
    const { verb, outgoing } = this.verbOf(noun);
    const own = verb ? gap : until(gap, isRelationNoun);
    const near = verb && !gap.includes(verb) ? [...gap, ...this.gapBefore(verb), ...this.gapAfter(verb)] : own;
    // "calls A but not B"
    const { relation, outgoing: asBefore } =
      previous && !verb && !preposition && (followsName || (earlier?.is === noun.is && gap.some(isConjunction)))
        ? previous
        : ({} as Partial<Tie>);
    const tie: Tie = {
      ...this.operatorsAmong(near, verb),
      relation: relation ?? verb?.relation,
      outgoing: asBefore ?? outgoing,
      names: noun.is === "name" ? [noun.referent] : [],
      group: noun.is === "type" ? this.groupOf(noun) : undefined,
      only: near.some((phrase) => said(phrase) === "only" && phrase.start > this.headPhrase.start),
      preposition,
    };
    if (noun.is === "name" && noun.plain && !this.wantsName(noun, tie)) return undefined;
    // In "tests that cover functions in cart.py", the file is said of the functions.
    const isOfEarlier =
      earlier?.is === "type" &&
      earlier.start > this.headPhrase.start &&
      clauseOf(earlier) === clauseOf(noun) &&
      !gap.some(isConjunction) &&
      (!verb || gap.some(isRelative) || /^\w+(?:ed|ing)\b|^with$/.test(said(verb)));
    ((isOfEarlier && this.groups.get(earlier)) || this.head).ties.push(tie);
    return tie;
  }

  /** "both A and B", and "functions that call A and B", but not "the callers of A and B". */
  private isEachMeant({ relation, outgoing, negated }: Tie): boolean {
    const isVerb = outgoing && !negated && relation?.recorded && relation.name !== "read" && this.head.noun !== "";
    return !!isVerb || this.phrases.some(({ is }) => is === "both");
  }

  /** Whether an ordinary word stands where a name must. */
  private wantsName(name: Of<"name">, { relation, preposition }: Tie): boolean {
    const { referent, words } = name;
    const { family } = this.head.type;
    const isCapital = /^\p{Lu}/u.test(words[0]?.text ?? "");
    const hasVerb = !!relation && !relation.vague;
    if (referent.kind === "text") return hasVerb && (!!relation.property || /^[A-Z\d]+$/.test(referent.name));
    if (referent.kind === "record")
      return family !== "endpoint" && (isCapital || words.length > 1) && after(this.phrases, name)[0]?.is !== "type";
    if (referent.kind === "folder") return /^(?:in|inside|under|within)$/.test(preposition);
    if (isCapital || words.length > 1 || (referent.kind === "key" && family !== "endpoint")) return true;
    return (hasVerb || (family === "test" && preposition !== "")) && !isDeterminer(this.gapBefore(name)[0]);
  }

  /** The verb that ties a noun to the members: in front of it, after it where it is the subject, or beside "it". */
  private verbOf(noun: Phrase): { verb?: Of<"relation">; outgoing: boolean } {
    const own = noun.is === "type" ? modifiersOf(this.phrases, noun) : [];
    const gap = this.gapBefore(noun).filter((phrase) => phrase.is === "filler" || !own.includes(phrase));
    // "test callers"
    if (noun.is === "type" && after(this.phrases, noun)[0] === this.headPhrase) return { outgoing: true };
    const opener = gap.find((phrase) => !isDeterminer(phrase));
    const isSubject =
      !opener ||
      (opener === this.headPhrase && opener.is === "filler") ||
      isDo(opener) ||
      isBe(opener) ||
      noun.start < this.headPhrase.start;
    const rest = after(this.phrases, noun);
    const listed = until(rest, (phrase) => phrase.is !== "name" && !isConjunction(phrase)).findLast(
      ({ is }) => is === "name",
    );
    const trailing = isSubject ? this.takeVerb(this.gapAfter(listed ?? noun)) : undefined;
    if (trailing) return { verb: trailing, outgoing: this.isDoneTo(trailing) };

    // In "functions with no callers in cart.py", the file is where the functions are.
    const isPlace = said(opener) === "in" && gap.some((phrase) => phrase !== this.headPhrase && isRelationNoun(phrase));
    const leading = isPlace ? undefined : this.takeVerb(gap);
    if (leading) {
      const hasAgent = until(gap, (phrase) => phrase === leading).some(isAgent);
      const isPassive = hasAgent && (leading.form === "verb" ? isParticiple(leading) : isAlsoVerb(leading));
      return { verb: leading, outgoing: leading.form !== "object" && !isPassive };
    }
    const isAlone =
      clauseOf(noun) !== clauseOf(this.headPhrase) && this.nouns.filter(({ is }) => is === "name").length === 1;
    const free = this.phrases.filter((phrase) => !this.nouns.some((other) => this.gapBefore(other).includes(phrase)));
    const verb = isAlone ? this.takeVerb(free.filter(({ is }) => is === "relation")) : undefined;
    const isNounsDoing = verb && this.gapBefore(verb).some(oneOf("it they")) && !this.isDoneTo(verb);
    return { verb, outgoing: verb?.form !== "object" && !isNounsDoing };
  }

  /** For a verb that follows its noun: true for "X is called" and "X usages", and false for "X calls". */
  private isDoneTo(verb: Of<"relation">): boolean {
    if (verb.form !== "verb") return verb.form === "subject" && (verb === this.headPhrase || !isAlsoVerb(verb));
    const auxiliary = before(this.phrases, verb).find((phrase) => isBe(phrase) || isDo(phrase));
    const [next, then] = this.gapAfter(verb);
    return (
      (isParticiple(verb) && isBe(auxiliary)) ||
      (isObjectPronoun(next) && (said(next) !== "that" || then?.is === "type"))
    );
  }

  /** The nearest verb that says how, or else one such as "have". None is reached across something else that it may be about. */
  private takeVerb(phrases: Phrase[]): Of<"relation"> | undefined {
    const isObject = (phrase: Phrase): boolean =>
      isTelling(phrase) || (phrase.is === "unknown" && isDeterminer(before(this.phrases, phrase)[0]));
    const verbs = until(phrases, isObject).filter(
      (phrase): phrase is Of<"relation"> =>
        phrase.is === "relation" && phrase.form !== "lacking" && !this.used.has(phrase),
    );
    const verb = verbs.find(({ relation }) => !relation.vague) ?? verbs[0];
    this.take(
      "relation",
      verbs.filter((other) => other === verb || other.relation.vague),
    );
    return verb;
  }

  private operatorsAmong(phrases: Phrase[], verb?: Phrase): Pick<Tie, "count" | "negated" | "indirectly"> {
    // What follows "that" or "and" after the verb belongs to the next thing that is said.
    const isNext = (phrase: Phrase): boolean =>
      phrase.start > (verb?.start ?? Infinity) && (isRelative(phrase) || isConjunction(phrase));
    const near = until(phrases, isNext).filter((phrase) => !this.negatesModifier(phrase));
    const counts = this.take(
      "count",
      near.filter(({ start }) => start > this.headPhrase.start),
    ).map(({ count }) => count);
    const extreme = (["most", "fewest"] as const).find((end) => this.take(end, near).length);
    return {
      count: extreme ?? (counts.length ? Object.assign({}, ...counts) : undefined),
      negated: this.take("not", near).length % 2 === 1,
      indirectly: this.take("indirectly", this.phrases).length > 0,
    };
  }

  /** In "have no DELETE endpoints" it is the having that is negated, and in "have non-GET endpoints" the value. */
  private negatesModifier(phrase: Phrase): boolean {
    const next = phrase.is === "not" ? after(this.phrases, phrase).find(({ is }) => is !== "filler") : undefined;
    return (
      next?.is === "pattern" ||
      (next?.is === "value" && (said(phrase) === "not" || !this.nouns.includes(this.ownerOf(next))))
    );
  }

  /** "never called", "with more than three callers", "unused". */
  private tieToAnything(verb: Of<"relation">): void {
    const { relation, form } = verb;
    const rest = until(this.gapAfter(verb), ({ is }) => is === "relation");
    const object = rest.find(({ is }) => is !== "filler");
    if (form === "verb" && !relation.vague && object?.is === "unknown" && !isPreposition(rest[0])) return;
    this.used.add(verb);
    // "that use DELETE" is said by the value alone.
    if ((relation.vague && form === "verb") || object?.is === "value" || object?.is === "pattern") return;
    const operators = this.operatorsAmong([...this.gapBefore(verb), ...rest], verb);
    const negated = operators.negated !== (form === "lacking");
    const isDoneByNothing = isNothing(this.gapBefore(verb).find(({ is }) => is !== "filler"));
    const outgoing = form === "verb" ? !isParticiple(verb) && !isDoneByNothing : form === "object";
    const isRepeated = !negated && !operators.count && this.head.ties.some((tie) => tie.relation === relation);
    if (!isRepeated) this.head.ties.push({ ...operators, relation, outgoing, negated, names: [], preposition: "" });
  }

  /** The noun that a modifier stands in front of, or else the last one before it that can have it. */
  private ownerOf(phrase: Phrase): Phrase {
    const canHave = (noun: Phrase): boolean =>
      noun.is === "type" &&
      (phrase.is === "value"
        ? phrase.options.some(({ type }) => isSameType(type, noun.type))
        : clauseOf(noun) === clauseOf(phrase) && (noun === this.headPhrase || noun.type.family !== "any"));
    const nouns = this.phrases.filter(canHave);
    const next = nouns.find(({ start }) => start > phrase.start);
    const isInFront = next && until(modifiersOf(this.phrases, next), oneOf("of is are the")).includes(phrase);
    const earlier = nouns.findLast(({ start }) => start < phrase.start);
    return (isInFront ? next : (earlier ?? (phrase.is === "value" ? next : undefined))) ?? this.headPhrase;
  }

  private addModifiers(): void {
    let last: Modifier | undefined;
    for (const phrase of this.phrases.filter(({ is }) => /value|pattern|unknown/.test(is))) {
      this.used.add(phrase);
      const earlier = before(this.phrases, phrase);
      if (phrase.is === "unknown" && earlier[0]?.is === "unknown") {
        last?.phrases.push(phrase);
        continue;
      }
      const near = until(earlier, ({ is }) => !/filler|not|relation/.test(is));
      // In "not LOW or MEDIUM", the second value goes with the first.
      const first = near.every(oneOf("and or nor")) && last?.phrases.at(-1) === earlier[near.length] ? last : undefined;
      const owner = this.ownerOf(phrase);
      const isMentioned = near.some(
        (other) => isAbout(other) || (other.is === "relation" && other.relation.name === "mention"),
      );
      const offered =
        first?.offered || isMentioned || isAbout(phrase) || modifiersOf(this.phrases, owner).includes(phrase);
      last = { phrases: [phrase], negated: first?.negated ?? this.take("not", near).length > 0, offered };
      (this.groups.get(owner) ?? this.head).modifiers.push(last);
    }
  }
}

export function isSameType(a: NodeType, b: NodeType): boolean {
  return a === b || (a.family !== undefined && a.family === b.family);
}
