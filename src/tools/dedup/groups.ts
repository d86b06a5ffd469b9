// Which drafts of one run say the same thing.
import { append, at } from "../../base/collections.js";
import type { TextIndex } from "../../search/text-index.js";
import { compare } from "./compare.js";
import { isSameDraft } from "./model.js";
import { draftProfile } from "./profile.js";

/** Only a draft's weightiest terms are indexed, and only its nearest drafts compared, so cost grows with their number. */
const KEY_TERMS = 12;
const MAX_DRAFTS_PER_TERM = 50;
const MIN_SHARED_KEYS = 3;
const COMPARED = 3;

/**
 * Gives each draft that has company the id of its group's first. A draft joins a group by resembling that first
 * one, so that a chain of near misses cannot join two subjects, or by duplicating the same node (`repeats`).
 */
export function groupDrafts(
  index: TextIndex,
  drafts: readonly { id: string; text: string }[],
  repeats: ReadonlyMap<string, string>,
): Map<string, string> {
  const groups = new Map<string, string>();
  const firstsByTerm = new Map<string, number[]>();
  const firstByNode = new Map<string | undefined, string>();
  drafts.forEach(({ id, text }, position) => {
    const profile = draftProfile(index, text);
    const keys = [...profile.text].sort((a, b) => b[1] - a[1]).slice(0, KEY_TERMS);
    const votes = new Map<number, number>();
    for (const term of profile.text.keys()) {
      for (const other of firstsByTerm.get(term) ?? []) votes.set(other, (votes.get(other) ?? 0) + 1);
    }
    const twin = [...votes]
      .filter(([, shared]) => shared >= Math.min(MIN_SHARED_KEYS, keys.length))
      .sort((a, b) => b[1] - a[1] || a[0] - b[0])
      .slice(0, COMPARED)
      .map(([other]) => at(drafts, other))
      .find((other) => isSameDraft(compare(index, profile, draftProfile(index, other.text))));
    const node = repeats.get(id);
    const first = twin?.id ?? firstByNode.get(node);
    if (node && !firstByNode.has(node)) firstByNode.set(node, first ?? id);
    if (first !== undefined) groups.set(first, first).set(id, first);
    else {
      for (const [term] of keys) {
        append(firstsByTerm, term, position);
        firstsByTerm.get(term)?.splice(0, (firstsByTerm.get(term)?.length ?? 0) - MAX_DRAFTS_PER_TERM);
      }
    }
  });
  return groups;
}
