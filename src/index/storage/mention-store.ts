// Each passage's mentions. An update scans the new passages, and those that may hold a name that has come or gone.
import { at, type Lists, lazy } from "../../base/collections.js";
import type { WordIds } from "../../base/text/word-ids.js";
import { referentsAmong } from "../graph/mention-edges.js";
import { MENTION, MentionFinder, telltaleWords } from "../graph/mentions.js";
import type { Blocks } from "./blocks.js";
import { type Outline, readNames } from "./outline.js";
import type { Passage, PassageList } from "./passage-list.js";
import { listAt, readLists } from "./table.js";

interface Mentions extends Lists {
  /** By the name's number. */
  referents: number[][];
}

export function findMentions(outline: Outline, list: PassageList, words: WordIds, earlier?: Blocks): Mentions {
  const { referents, keys } = soughtNames(outline.names);
  const finder = lazy(() => new MentionFinder(keys, words));
  const found: number[] = [];
  const carry = earlier && carrier(earlier, outline, keys, list, words);
  const starts = new Uint32Array(list.passages.length + 1);
  list.passages.forEach((passage, p) => {
    if (passage.file && !carry?.(passage, found)) finder().scan(list.wordsOf(passage), found);
    starts[p + 1] = found.length;
  });
  return { starts, values: new Uint32Array(found), referents };
}

type SoughtKeys = (string | undefined)[];

function soughtNames(names: Outline["names"]): { referents: number[][]; keys: SoughtKeys } {
  const referents = Array.from({ length: names.keys.size }, (_, name) => referentsAmong(listAt(names, name)));
  return { referents, keys: referents.map(({ length }, name) => (length ? names.keys.word(name) : undefined)) };
}

/** Gives a function that adds a passage's earlier mentions to `found`, if they still hold, and says whether they do. */
function carrier(
  earlier: Blocks,
  outline: Outline,
  keys: SoughtKeys,
  list: PassageList,
  words: WordIds,
): (passage: Passage, found: number[]) => boolean {
  const { starts, values } = readLists(earlier, "mentions");
  const keysBefore = outline.kept ? undefined : soughtNames(readNames(earlier)).keys;
  const renumbered = keysBefore?.map((key) => key && outline.names.keys.find(key));
  const changed = keysBefore ? inOneOnly(keysBefore, keys) : [];
  const telltale = changed.length ? telltaleWords(changed, words) : undefined;
  return (passage, found) => {
    if (passage.before < 0 || (telltale && hasAny(list.wordsOf(passage), telltale))) return false;
    for (let i = at(starts, passage.before); i < at(starts, passage.before + 1); i += MENTION.width) {
      const name = values[i + MENTION.name] as number;
      const now = renumbered ? (renumbered[name] as number) : name;
      found.push(now, values[i + MENTION.meaning] as number, values[i + MENTION.line] as number);
    }
    return true;
  };
}

function inOneOnly(before: SoughtKeys, after: SoughtKeys): string[] {
  const keys = new Set(before);
  for (const key of after) if (!keys.delete(key)) keys.add(key);
  return [...keys].filter((key) => key !== undefined);
}

function hasAny(text: Uint32Array, wanted: Uint8Array): boolean {
  for (let i = 0; i < text.length; i++) if (wanted[text[i] as number]) return true;
  return false;
}
