// Which drafts of one run say the same thing.
import { at } from "../../../base/collections.js";
import { digest } from "../../../base/digest.js";
import { termsOf } from "../../../base/text/terms.js";
import type { TextIndex } from "../../../index/search/text-index.js";
import { compare } from "../../ranking/likeness/compare.js";
import { draftProfile } from "../../ranking/likeness/profile.js";
import { type Rarity, rarityAmong, rarityIn } from "../../ranking/likeness/rarity.js";
import { isSameDraft } from "./verdict.js";

/** Only a draft's weightiest terms are indexed, and only its nearest drafts compared, so that cost stays linear. */
const KEY_TERMS = 12;
const MAX_DRAFTS_PER_TERM = 50;
const COMPARED = 3;
/** Fewer drafts than this say little about which words are common. */
const MIN_DRAFTS_FOR_RARITY = 30;

interface Draft {
  id: string;
  text: string;
}

/**
 * Gives each draft that is in a group the id of its first. A draft joins a group by resembling that first
 * one, so that a chain of near misses cannot join two subjects, or by duplicating the same node (`nodeOf`).
 */
export function groupDrafts(
  index: TextIndex,
  drafts: readonly Draft[],
  nodeOf: ReadonlyMap<string, string>,
): Map<string, string> {
  const rarity = rarityOfDrafts(rarityIn(index), drafts);
  const groups = new Map<string, string>();
  const firstsByTerm = new Map<string, number[]>();
  const firstByText = new Map<string, string>();
  const firstByNode = new Map<string | undefined, string>();

  drafts.forEach(({ id, text }, position) => {
    if (!text) return;
    const profile = draftProfile(rarity, text);
    const votes = new Map<number, number>();
    for (const [term, weight] of profile.text) {
      for (const other of firstsByTerm.get(term) ?? []) votes.set(other, (votes.get(other) ?? 0) + weight);
    }
    const isTwin = (other: Draft): boolean => isSameDraft(compare(rarity, profile, draftProfile(rarity, other.text)));
    const nearest = heaviest(votes, COMPARED).map((other) => at(drafts, other));
    const node = nodeOf.get(id);
    const first = firstByText.get(digest(text)) ?? nearest.find(isTwin)?.id ?? firstByNode.get(node) ?? id;
    firstByText.set(digest(text), first);
    if (node && !firstByNode.has(node)) firstByNode.set(node, first);
    if (first !== id) groups.set(first, first).set(id, first);
    else {
      for (const term of heaviest(profile.text, KEY_TERMS))
        firstsByTerm.set(term, [...(firstsByTerm.get(term) ?? []), position].slice(-MAX_DRAFTS_PER_TERM));
    }
  });
  return groups;
}

/** The words of a template that all the drafts follow may be rare in the graph, and still say nothing. */
function rarityOfDrafts(inGraph: Rarity, drafts: readonly Draft[]): Rarity {
  const uses = new Map<string, number>();
  for (const { text } of drafts) for (const term of new Set(termsOf(text))) uses.set(term, (uses.get(term) ?? 0) + 1);
  const total = Math.max(drafts.length, MIN_DRAFTS_FOR_RARITY);
  // The two that are being compared do not make their own words common.
  return (term) => Math.min(inGraph(term), rarityAmong(total, Math.max(0, (uses.get(term) ?? 0) - 2)));
}

function heaviest<Key>(weights: ReadonlyMap<Key, number>, count: number): Key[] {
  return [...weights]
    .sort((a, b) => b[1] - a[1])
    .slice(0, count)
    .map(([key]) => key);
}
