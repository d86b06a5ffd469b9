// What two texts share, and where they differ.
import { sum } from "../../../base/collections.js";
import type { Name } from "./names.js";
import type { Profile, Vector } from "./profile.js";
import type { Rarity } from "./rarity.js";

/** Two subjects of one kind, such as two classes, where neither text names the other's. */
interface Clash {
  ours: Name;
  theirs: Name;
  /** True when this alone makes them two things. */
  decisive: boolean;
}

/** "Ours" is the draft, and "theirs" the text that it is compared with. Each number runs from 0 to 1. */
export interface Comparison {
  textCosine: number;
  titleCosine: number;
  /** How much of the draft's title is anywhere in the other text, and the reverse. */
  ourTitleFound: number;
  theirTitleFound: number;
  namesCosine: number;
  /** The rarity of the rarest version or ticket that both name. */
  sharedReference: number;
  /** The names that both have, the rarest first. */
  shared: Name[];
  /** The draft's subjects that the other text lacks. */
  unknown: Name[];
  clashes: Clash[];
}

const isReference = ({ kind }: Name): boolean => kind === "version" || kind === "ticket";

/** `hasVariant` says how far the other text has a synonym or another spelling of a term. */
export function compare(
  rarity: Rarity,
  ours: Profile,
  theirs: Profile,
  hasVariant: (term: string) => number = () => 0,
): Comparison {
  const weigh = (names: Iterable<Name>): number => sum([...names].map(({ term }) => rarity(term) ** 2));
  const shared = [...ours.names.values()].filter(({ key }) => theirs.names.has(key));
  shared.sort((a, b) => rarity(b.term) - rarity(a.term));
  const reference = shared.find(isReference);
  return {
    textCosine: cosine(ours.text, theirs.text),
    titleCosine: cosine(ours.title, theirs.title),
    ourTitleFound: found(ours.title, (term) => (theirs.text.has(term) ? 1 : hasVariant(term))),
    theirTitleFound: found(theirs.title, (term) => Number(ours.text.has(term))),
    namesCosine: shared.length && weigh(shared) / Math.sqrt(weigh(ours.names.values()) * weigh(theirs.names.values())),
    sharedReference: reference ? rarity(reference.term) : 0,
    shared,
    unknown: [...ours.titleNames, ...(ours.subjects.get("place") ?? [])].filter(({ key }) => !theirs.names.has(key)),
    clashes: clashesOf(ours, theirs, shared),
  };
}

function clashesOf(ours: Profile, theirs: Profile, shared: Name[]): Clash[] {
  const unknownTo = (other: Profile, names: Name[] = []): Name | undefined =>
    names.some(({ key }) => other.names.has(key)) ? undefined : names[0];
  return [...ours.subjects].flatMap(([kind, names]) => {
    const titled = theirs.titleNames.filter((name) => name.kind === kind);
    const own = unknownTo(theirs, names);
    const inTitles = titled.length > 0 && ours.titleNames.some((name) => name.kind === kind);
    // "From 1.2 to 1.3" names the version in an older report's title, and is still another matter.
    const other = inTitles && kind === "version" ? titled[0] : unknownTo(ours, theirs.subjects.get(kind));
    if (!own || !other) return [];
    // Two reports of one fault may start from different functions or keys, but then they share some other name.
    const elsewhere = kind === "place" || (!isReference(own) && shared.every(isReference));
    return { ours: own, theirs: other, decisive: inTitles || elsewhere };
  });
}

function cosine(a: Vector, b: Vector): number {
  if (a.size > b.size) return cosine(b, a);
  let total = 0;
  for (const [term, weight] of a) total += weight * (b.get(term) ?? 0);
  return total;
}

function found(vector: Vector, presence: (term: string) => number): number {
  return sum([...vector].map(([term, weight]) => weight ** 2 * presence(term)));
}
