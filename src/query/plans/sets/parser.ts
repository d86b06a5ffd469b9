// The state of one parse: the nouns of the question, and which phrases have been given a place.
import type { Phrase } from "./meanings.js";
import { ANY_TYPE } from "./node-types.js";
import { after, before, isConjunction, isObjectPronoun, isPlural, type Of, said, until } from "./sentence.js";
import type { NounGroup } from "./tree.js";

export class Parser {
  readonly phrases: Phrase[];
  readonly headPhrase: Phrase;
  readonly head: NounGroup;
  /** The names and types that the members are tied to. */
  readonly nouns: Phrase[];
  readonly groups = new Map<Phrase, NounGroup>();
  readonly used = new Set<Phrase>();

  constructor(phrases: Phrase[], head: Phrase) {
    this.phrases = phrases;
    this.headPhrase = head;
    this.head = this.groupOf(head);
    this.nouns = phrases.filter((phrase) => phrase.is === "name" || (phrase.is === "type" && this.isOtherType(phrase)));
  }

  groupOf(phrase: Phrase): NounGroup {
    const [type, noun] = phrase.is === "type" ? [phrase.type, said(phrase)] : [ANY_TYPE, ""];
    const isMany = !noun || isPlural(this.phrases, phrase);
    const group = { type, noun, isPlural: isMany, modifiers: [], ties: [], alternatives: [] };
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
  /**
   * What stands between a phrase and the noun before it, nearest first. It ends where "and" or "or" joins two verbs.
   */
  readonly gapBefore = (phrase: Phrase): Phrase[] => {
    const gap = until(before(this.phrases, phrase), this.isNoun);
    const isVerb = (other: Phrase): boolean => other.is === "relation" && other !== this.headPhrase;
    const end = gap.findIndex(
      (other, i) => isConjunction(other) && [phrase, ...gap.slice(0, i)].some(isVerb) && gap.slice(i).some(isVerb),
    );
    return end < 0 ? gap : gap.slice(0, end + 1);
  };
  readonly gapAfter = (phrase: Phrase): Phrase[] => until(after(this.phrases, phrase), this.isNoun);

  take<Is extends Phrase["is"]>(is: Is, phrases: Phrase[]): Of<Is>[] {
    const found = phrases.filter((phrase): phrase is Of<Is> => phrase.is === is && !this.used.has(phrase));
    for (const phrase of found) this.used.add(phrase);
    return found;
  }
}
