// What two texts share, and where they differ.
import { sum } from "../../base/collections.js";
import type { TextIndex } from "../../search/text-index.js";
import type { Name } from "./names.js";
import { containment, cosine, type Profile, rarityOf } from "./profile.js";

/** Each names its own subject of one kind, and never the other's. */
export interface Clash {
  ours: Name;
  theirs: Name;
}

export interface Comparison {
  /** These run from 0 to 1. */
  title: number;
  text: number;
  titleCover: number;
  names: number;
  /** The rarest first. */
  shared: Name[];
  clashes: Clash[];
}

export function compare(index: TextIndex, ours: Profile, theirs: Profile): Comparison {
  const rarity = (name: Name): number => rarityOf(index, name.term);
  const shared = [...ours.names.values()].filter(({ key }) => theirs.names.has(key));
  const weigh = (names: Iterable<Name>): number => sum([...names].map((name) => rarity(name) ** 2));
  return {
    title: cosine(ours.title, theirs.title),
    text: cosine(ours.text, theirs.text),
    titleCover: (containment(ours.title, theirs.text) + containment(theirs.title, ours.text)) / 2,
    names: weigh(shared) / (Math.sqrt(weigh(ours.names.values()) * weigh(theirs.names.values())) || 1),
    shared: shared.sort((a, b) => rarity(b) - rarity(a)),
    clashes: clashesOf(ours, theirs),
  };
}

function clashesOf(ours: Profile, theirs: Profile): Clash[] {
  const unknownTo = (other: Profile, names: Name[] = []): Name | undefined =>
    names.some(({ key }) => other.names.has(key)) ? undefined : names[0];
  return [...ours.subjects].flatMap(([kind, names]) => {
    const [own, other] = [unknownTo(theirs, names), unknownTo(ours, theirs.subjects.get(kind))];
    return own && other ? [{ ours: own, theirs: other }] : [];
  });
}
