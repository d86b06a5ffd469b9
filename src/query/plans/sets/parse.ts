// From phrases with their meanings to a tree: the members, what is said of them, and what they are tied to.
import type { Head } from "./heads.js";
import { clauseOf, isPlural, isTelling, modifiersOf, said } from "./heads.js";
import { ANY_TYPE, type NodeType } from "./node-types.js";
import type { Count, Phrase } from "./phrases.js";
import type { Referent } from "./referents.js";
import type { Relation } from "./vocabulary.js";

type Of<Is> = Extract<Phrase, { is: Is }>;

export interface Group {
  type: NodeType;
  isPlural: boolean;
  /** Values, patterns and the runs of unknown words that may be its topic. */
  modifiers: Modifier[];
  ties: Tie[];
}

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
  /** Any of some named things, or another group. Without it, anything. */
  to?: Referent[] | Group;
  count?: Count | "most" | "fewest";
  negated: boolean;
  indirectly: boolean;
  preposition: string;
}

export interface Parse {
  head: Group;
  /** The phrases that have no place in the tree. */
  loose: Phrase[];
}

const PRONOUN = /^(?:it|them|its|this|that|these|those)$/;
const PREPOSITION = /^(?:in|inside|within|of|on|at|for|from|by|under|below|beneath|to|about|across|via|through)$/;
const AGENT = /^(?:by|from|in|inside|within)$/;
const ABOUT = /^(?:about|regarding|concerning|around|related|relating|dealing)$/;
const IRREGULAR_PARTICIPLE = /^(?:read|hit|held|bound|overridden)$/;
/** Verbs that add nothing where they have no object: "the endpoints that are exposed". */
const EMPTY_VERBS = ["have", "expose", "link", "concern", "mention"];

/** Nothing when the phrases make no sentence about a set. `fits` says whether a named thing is of a type. */
export function parse(
  head: Head,
  fits: (referent: Referent, type: NodeType) => Referent | undefined,
): Parse | undefined {
  const phrases = withWholeNames(head, fits);
  return phrases && new Parser(phrases, head.phrase).parse();
}

/** "the function lazy" and "serve() in app.go" are each one name. */
function withWholeNames(
  { said: phrases, phrase: head }: Head,
  fits: Parameters<typeof parse>[1],
): Phrase[] | undefined {
  const whole: Phrase[] = [];
  for (const phrase of phrases) {
    const gap =
      whole.length - 1 - whole.findLastIndex((other) => !/^(?:in|from|of|on|the|defined|named)$/.test(said(other)));
    const last = whole.at(-1 - gap);
    const join = (referent: Referent | undefined): unknown =>
      referent &&
      last &&
      whole.splice(-1 - gap, gap + 1, {
        ...last,
        is: "name",
        referent,
        plain: false,
        words: [...last.words, ...phrase.words],
      });
    const isLabel = (type: Phrase): type is Of<"type"> =>
      type.is === "type" && type !== head && !/[^s]s$/.test(said(type));
    const joined =
      last &&
      clauseOf(last) === clauseOf(phrase) &&
      ((phrase.is === "name" &&
        isLabel(last) &&
        (!gap || said(whole.at(-1)) === "named") &&
        join(fits(phrase.referent, last.type))) ||
        (last.is === "name" && isLabel(phrase) && !gap && join(fits(last.referent, phrase.type))) ||
        (last.is === "name" && phrase.is === "name" && gap > 0 && join(within(last.referent, phrase.referent))));
    if (!joined) whole.push(phrase);
  }
  return whole.includes(head) ? whole : undefined;
}

function within(member: Referent, holder: Referent): Referent | undefined {
  const paths = holder.nodes.map(({ location }) => location?.path);
  const nodes = member.nodes.filter(({ location }) =>
    holder.kind === "folder" ? `/${location?.path}`.includes(`/${holder.name}/`) : paths.includes(location?.path),
  );
  // Where all of that name are there anyway, a folder says where the members are.
  const narrows = holder.kind !== "folder" || nodes.length < member.nodes.length;
  return member.kind === "symbol" && nodes.length && narrows ? { ...member, nodes } : undefined;
}

class Parser {
  private readonly phrases: Phrase[];
  private readonly headPhrase: Phrase;
  private readonly head: Group;
  private readonly groups = new Map<Phrase, Group>();
  private readonly used = new Set<Phrase>();

  constructor(phrases: Phrase[], head: Phrase) {
    this.phrases = phrases;
    this.headPhrase = head;
    this.head = this.groupOf(head);
  }

  parse(): Parse | undefined {
    const { phrases, used } = this;
    const nouns = phrases.filter((phrase) => this.isArgument(phrase));
    let previous: Tie | undefined;
    for (const noun of nouns) {
      previous = this.tie(noun, nouns, previous);
      if (!previous) return undefined;
    }
    for (const phrase of phrases) if (phrase.is === "relation" && !used.has(phrase)) this.tieToAnything(phrase);
    this.addModifiers();
    const loose = phrases.filter((phrase) => !used.has(phrase) && phrase.is !== "filler" && phrase.is !== "both");
    // A negation or a count that was not understood would give another set than the one that is asked for.
    const changesTheSet = (phrase: Phrase): boolean =>
      /^(?:not|most|fewest|indirectly)$/.test(phrase.is) ||
      (phrase.is === "count" && phrase.start > this.headPhrase.start && phrase.words.length > 1);
    return loose.some(changesTheSet) ? undefined : { head: this.head, loose };
  }

  private groupOf(phrase: Phrase): Group {
    const type = phrase.is === "type" ? phrase.type : ANY_TYPE;
    const group = { type, isPlural: phrase.is !== "type" || isPlural(this.phrases, phrase), modifiers: [], ties: [] };
    this.groups.set(phrase, group);
    if (phrase.is !== "relation") this.used.add(phrase);
    return group;
  }

  /** A name or a second type is one, unless it only says the head again: "the endpoints of the order API". */
  private isArgument(phrase: Phrase): boolean {
    if (phrase.is !== "type" || phrase === this.headPhrase) return phrase.is === "name";
    const [last] = this.before(phrase);
    const { family, filter } = phrase.type;
    const isAgain = family === this.head.type.family && /^(?:endpoint|setting)$/.test(family ?? "");
    const isEmpty = family === "any" && !filter.not;
    const isPronoun =
      /^(?:this|that)$/.test(said(last)) &&
      !isPlural(this.phrases, phrase) &&
      this.phrases.some(({ is }) => is === "name");
    if (isAgain) this.groups.set(phrase, this.head);
    if (isAgain || isEmpty || isPronoun) this.used.add(phrase);
    return !this.used.has(phrase);
  }

  /** What stands between a phrase and the name or type before it in its clause, nearest first. */
  private before(phrase: Phrase): Phrase[] {
    return this.upToNoun(phrase, this.phrases.slice(0, this.phrases.indexOf(phrase)).reverse());
  }

  private after(phrase: Phrase): Phrase[] {
    return this.upToNoun(phrase, this.phrases.slice(this.phrases.indexOf(phrase) + 1));
  }

  private upToNoun(from: Phrase, others: Phrase[]): Phrase[] {
    const isNamed = (phrase: Phrase): boolean =>
      phrase.is === "name" || (phrase.is === "type" && (!this.used.has(phrase) || this.groups.has(phrase)));
    const end = others.findIndex((phrase) => clauseOf(phrase) !== clauseOf(from) || isNamed(phrase));
    return end < 0 ? others : others.slice(0, end);
  }

  /** Takes the phrases that mean `is`. */
  private take<Is extends Phrase["is"]>(is: Is, phrases: Phrase[]): Of<Is>[] {
    const found = phrases.filter((phrase): phrase is Of<Is> => phrase.is === is && !this.used.has(phrase));
    for (const phrase of found) this.used.add(phrase);
    return found;
  }

  private tie(noun: Phrase, nouns: Phrase[], previous: Tie | undefined): Tie | undefined {
    const own = noun.is === "type" ? modifiersOf(this.phrases, noun) : [];
    const lead = this.before(noun);
    const earlier = nouns[nouns.indexOf(noun) - 1];
    const joining = lead
      .filter((phrase) => phrase.is !== "filler" || !/^(?:the|either|a)$/.test(said(phrase)))
      .map(said)
      .join(" ");
    const isListed = noun.is === "name" && earlier?.is === "name" && /^(?:and|or|nor|)$/.test(joining);
    this.used.add(noun);
    if (isListed && Array.isArray(previous?.to) && !(joining === "and" && this.isEachMeant(previous))) {
      previous.to.push(noun.referent);
      return previous;
    }

    const preposition = said(lead.find((phrase) => PREPOSITION.test(said(phrase))));
    const ownsNot = (phrase: Phrase, i: number): boolean =>
      !own.includes(phrase) || lead[i - 1]?.is !== "value" || said(phrase) !== "not";
    const { verb, outgoing } = this.verbFor(
      noun,
      nouns,
      lead.filter((phrase) => !own.includes(phrase) || phrase.is === "filler"),
      preposition,
    );
    const around = [
      ...lead.filter(ownsNot),
      ...(verb && !lead.includes(verb) ? [...this.before(verb), ...this.after(verb)] : []),
    ];
    const inherits = !verb && !preposition && previous?.relation && noun.is === "name" && earlier?.is === "name";
    const tie: Tie = {
      ...this.operators(around, verb),
      relation: inherits ? previous.relation : verb?.relation,
      outgoing: inherits ? previous.outgoing : outgoing,
      to: noun.is === "name" ? [noun.referent] : this.groupOf(noun),
      preposition,
    };
    if (noun.is === "name" && noun.plain && !this.wantsName(noun, tie, lead)) return undefined;
    // In "tests that cover functions in cart.py", the file is said of the functions.
    const isOfEarlier =
      earlier?.is === "type" &&
      clauseOf(earlier) === clauseOf(noun) &&
      earlier.start > this.headPhrase.start &&
      !lead.some((phrase) => /^(?:and|but|or)$/.test(said(phrase))) &&
      (!verb ||
        (lead.includes(verb) &&
          (previous?.relation !== undefined ||
            lead.some((phrase) => /^(?:that|which)$/.test(said(phrase))) ||
            /ed$|ing$/.test(said(verb)))));
    (isOfEarlier ? (this.groups.get(earlier) as Group) : this.head).ties.push(tie);
    return tie;
  }

  /** "both A and B", and "call A and B", but not "the callers of A and B". */
  private isEachMeant({ relation, outgoing, negated }: Tie): boolean {
    const isVerb =
      outgoing && !negated && relation?.recorded && relation.name !== "read" && this.headPhrase.is === "type";
    return !!isVerb || this.phrases.some(({ is }) => is === "both");
  }

  private wantsName({ referent, words }: Of<"name">, { relation }: Tie, lead: Phrase[]): boolean {
    const isSpecific = relation !== undefined && !EMPTY_VERBS.includes(relation.name);
    const isCapital = /^\p{Lu}/u.test(words[0]?.text ?? "");
    if (referent.kind === "text") return isSpecific && (!!relation.property || /^[A-Z\d]+$/.test(referent.name));
    if (referent.kind === "record") return this.head.type.family !== "endpoint" && (isCapital || words.length > 1);
    if (referent.kind === "folder") return /^(?:in|inside|under|within|outside)$/.test(said(lead[0]));
    if (isCapital || (referent.kind === "key" && this.head.type.family !== "endpoint")) return true;
    return (
      (isSpecific || (/^(?:for|of)$/.test(said(lead[0])) && this.head.type.family === "test")) &&
      !/^(?:the|a|an|our)$/.test(said(lead[0]))
    );
  }

  /** The verb in front of a noun, or else the one after it that has no object, or that has "it" for one. */
  private verbFor(
    noun: Phrase,
    nouns: Phrase[],
    lead: Phrase[],
    preposition: string,
  ): { verb?: Of<"relation">; outgoing: boolean } {
    const pick = (phrases: Phrase[]): Of<"relation"> | undefined => {
      const end = phrases.findIndex(isTelling);
      const verbs = (end < 0 ? phrases : phrases.slice(0, end)).filter(
        (p): p is Of<"relation"> => p.is === "relation" && p.form !== "lacking" && !this.used.has(p),
      );
      const verb = verbs.find(({ relation }) => !EMPTY_VERBS.includes(relation.name)) ?? verbs[0];
      for (const other of verbs) if (other === verb || EMPTY_VERBS.includes(other.relation.name)) this.used.add(other);
      return verb;
    };
    const leading = pick(lead);
    if (leading) {
      const agent = lead.slice(0, lead.indexOf(leading)).some((phrase) => AGENT.test(said(phrase)));
      const isPassive =
        leading.form === "verb"
          ? agent && isParticiple(leading)
          : leading.form === "object" || (agent && /^(?:calls|uses|reads)$/.test(said(leading)));
      return { verb: leading, outgoing: !isPassive };
    }
    const next = nouns[nouns.indexOf(noun) + 1];
    const listed = next?.is === "name" && /^(?:and|or)$/.test(this.after(noun).map(said).join()) ? next : noun;
    const trailing = this.after(listed);
    const hasObject = nouns.some(
      (other) =>
        other.start > listed.start &&
        this.before(other).some((phrase) => trailing.includes(phrase) && phrase.is === "relation") &&
        !this.before(other).some(
          (phrase) =>
            /^(?:that|which|and|but|outside|excluding|except)$/.test(said(phrase)) ||
            (phrase.is === "not" && this.before(other)[0] === phrase),
        ),
    );
    const isOwned =
      preposition !== "" && clauseOf(noun) === clauseOf(this.headPhrase) && noun.start > this.headPhrase.start;
    const elsewhere = this.phrases.filter(
      (phrase) =>
        clauseOf(phrase) !== clauseOf(noun) &&
        phrase.is === "relation" &&
        !nouns.some((other) => this.before(other).includes(phrase)),
    );
    const verb =
      (hasObject || isOwned ? undefined : pick(trailing)) ??
      (nouns.filter(({ is }) => is === "name").length === 1 && clauseOf(noun) !== clauseOf(this.headPhrase)
        ? pick(elsewhere)
        : undefined);
    if (!verb) return { outgoing: true };
    if (verb.form !== "verb") return { verb, outgoing: verb.form === "subject" };
    const clause = this.phrases
      .filter((phrase) => clauseOf(phrase) === clauseOf(verb) && phrase.start < verb.start)
      .map(said);
    const isObject = !trailing.includes(verb) && !clause.some((word) => /^(?:it|they|does|do)$/.test(word));
    const isPassive =
      isParticiple(verb) &&
      clause.findLastIndex((word) => /^(?:is|are|was|were|be|being|gets?|where)$/.test(word)) >
        clause.findLastIndex((word) => /^(?:does|do|did|that)$/.test(word));
    return {
      verb,
      outgoing:
        isPassive ||
        isObject ||
        this.after(verb).some(
          (phrase) =>
            PRONOUN.test(said(phrase)) && said(phrase) !== "that" && phrase.start === verb.start + verb.words.length,
        ),
    };
  }

  private operators(around: Phrase[], verb: Phrase | undefined): Pick<Tie, "count" | "negated" | "indirectly"> {
    // What follows "that" or "and" after the verb belongs to the next thing that is said.
    const end = around.findIndex(
      (phrase) => phrase.start > (verb?.start ?? Infinity) && /^(?:that|which|and|but)$/.test(said(phrase)),
    );
    const near = (end < 0 ? around : around.slice(0, end)).filter(
      (phrase) => !(phrase.is === "not" && this.negatesModifier(phrase)),
    );
    const counts = this.take(
      "count",
      near.filter(({ start }) => start > this.headPhrase.start),
    );
    const extreme = (["most", "fewest"] as const).find((end) => this.take(end, near).length);
    return {
      count: extreme ?? (counts.length ? Object.assign({}, ...counts.map(({ count }) => count)) : undefined),
      negated: this.take("not", near).length % 2 === 1,
      indirectly: this.take("indirectly", this.phrases).length > 0,
    };
  }

  private negatesModifier(negation: Phrase): boolean {
    const next = this.phrases.slice(this.phrases.indexOf(negation) + 1).find(({ is }) => is !== "filler");
    const isOfGroup =
      next?.is === "value" && this.groups.get(this.ownerOf(next)) !== this.head && said(negation) !== "not";
    return (next?.is === "value" && !isOfGroup) || next?.is === "pattern";
  }

  /** "never called", "with more than three callers", "unused". */
  private tieToAnything(verb: Of<"relation">): void {
    const [before, after] = [this.before(verb), this.after(verb)];
    const object = after.find(({ is }) => is !== "filler");
    const nextVerb = after.findIndex(({ is }) => is === "relation");
    const isEmpty = EMPTY_VERBS.includes(verb.relation.name) && verb.form === "verb";
    // "that use DELETE" is said by the value alone.
    if (isEmpty || object?.is === "value" || object?.is === "pattern") return void this.used.add(verb);
    if (object?.is === "unknown" && verb.form === "verb" && isTelling(object)) return;
    const operators = this.operators([...before, ...(nextVerb < 0 ? after : after.slice(0, nextVerb))], verb);
    const negated = operators.negated !== (verb.form === "lacking");
    const isPassive = verb.form === "verb" ? isParticiple(verb) : verb.form !== "object";
    const isRepeated =
      this.head.ties.some(({ relation }) => relation === verb.relation) && !negated && !operators.count;
    this.used.add(verb);
    if (!isRepeated)
      this.head.ties.push({ ...operators, relation: verb.relation, outgoing: !isPassive, negated, preposition: "" });
  }

  /** The noun that a modifier stands in front of, or else the last one before it. */
  private ownerOf(phrase: Phrase): Phrase {
    const nouns = this.phrases.filter(
      (other) => other === this.headPhrase || (other.is === "type" && other.type.family !== "any"),
    );
    const holds = (noun: Phrase): boolean =>
      phrase.is !== "value" ||
      (noun.is === "type" &&
        phrase.options.some(({ type }) => type === noun.type || (!!type.family && type.family === noun.type.family)));
    const next = nouns.find((noun) => noun.start >= phrase.start && holds(noun));
    const between = next && modifiersOf(this.phrases, next);
    const isInFront =
      between?.includes(phrase) &&
      !between.slice(0, between.indexOf(phrase)).some((other) => /^(?:of|is|are|the)$/.test(said(other)));
    const earlier = nouns.findLast(
      (noun) =>
        noun.start < phrase.start && holds(noun) && (phrase.is === "value" || clauseOf(noun) === clauseOf(phrase)),
    );
    return (isInFront ? next : (earlier ?? (phrase.is === "value" ? next : undefined))) ?? this.headPhrase;
  }

  private addModifiers(): void {
    let last: Modifier | undefined;
    for (const [i, phrase] of this.phrases.entries()) {
      if (!/^(?:value|pattern|unknown)$/.test(phrase.is)) continue;
      const previous = this.phrases[i - 1];
      if (phrase.is === "unknown" && previous?.is === "unknown" && clauseOf(previous) === clauseOf(phrase)) {
        last?.phrases.push(phrase);
        continue;
      }
      const owner = this.ownerOf(phrase);
      const lead = this.phrases
        .slice(0, i)
        .filter((other) => clauseOf(other) === clauseOf(phrase))
        .reverse();
      const reach = lead.findIndex((other) => !/^(?:filler|not|relation)$/.test(other.is));
      const near = reach < 0 ? lead : lead.slice(0, reach);
      // In "not LOW or MEDIUM", the second value goes with the first.
      const continues =
        last?.phrases.includes(lead[reach] ?? (previous as Phrase)) && /^(?:n?or|and|)$/.test(near.map(said).join());
      const negated = continues ? !!last?.negated : this.take("not", near).length > 0;
      const offered =
        owner.start > phrase.start
          ? modifiersOf(this.phrases, owner).includes(phrase)
          : ABOUT.test(said(phrase)) ||
            near.some(
              (other) => ABOUT.test(said(other)) || (other.is === "relation" && other.relation.name === "mention"),
            );
      last = { phrases: [phrase], negated, offered: offered || (!!continues && !!last?.offered) };
      (this.groups.get(owner) ?? this.head).modifiers.push(last);
    }
    for (const { modifiers } of this.groups.values())
      for (const { phrases } of modifiers) for (const phrase of phrases) this.used.add(phrase);
  }
}

function isParticiple({ words: [word] }: Phrase): boolean {
  return !!word && (word.lower.endsWith("ed") || IRREGULAR_PARTICIPLE.test(word.lower));
}
