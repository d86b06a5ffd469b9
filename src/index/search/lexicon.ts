// What is known of a word before any repository is read. `npm run fit -- lexicon` writes the data.
import { lazy, remembering } from "../../base/collections.js";
import { readData } from "../../base/data.js";
import { isAscii } from "../../base/text/words.js";
import type { Variant } from "./text-index.js";

export interface LexiconEntry {
  /** How often a word that is used to describe some code is also in that code, beyond chance. */
  necessity: number;
  /** The share of repositories whose code has it. */
  prevalence: number;
  /** Words of code that mean much the same, each with its cosine. */
  related: Variant[];
}

/** A word that is neither English nor common in code is a name, and people write names as the code does. */
const NAME: LexiconEntry = { necessity: 0.6, prevalence: 0, related: [] };
/** A very short one is as likely chat, as in "ppl". */
const SHORT: LexiconEntry = { ...NAME, necessity: 0.24 };
const SHORT_LENGTH = 3;
/** Below this necessity, a word is one of many ways to say something. */
const EVERYDAY_BELOW = 0.25;

const rows = lazy(() => readData("lexicon.tsv"));

export const lexiconEntry: (term: string) => LexiconEntry = remembering((term) => {
  const [, necessity, prevalence, related] = findRow(rows(), term) ?? [];
  if (!necessity) return term.length <= SHORT_LENGTH && isAscii(term) ? SHORT : NAME;
  const variants = (related?.match(/\S+/g) ?? []).map((pair) => pair.split(":"));
  return {
    necessity: Number(necessity) / 100,
    prevalence: Number(prevalence) / 100,
    related: variants.map(([other = "", cosine]) => ({ term: other, weight: Number(cosine) / 100 })),
  };
});

/** When a graph lacks such a word, the asker has merely chosen another. */
export function isEveryday(term: string): boolean {
  return lexiconEntry(term).necessity < EVERYDAY_BELOW;
}

/** The rows are sorted, so the file is searched as it is, and never parsed whole. */
function findRow(file: Buffer, term: string): string[] | undefined {
  let [low, high] = [0, file.length];
  while (low < high) {
    const start = file.lastIndexOf("\n", ((low + high) >>> 1) - 1) + 1;
    const end = file.indexOf("\n", start);
    const cells = file.toString("latin1", start, end).trimEnd().split("\t");
    if (cells[0] === term) return cells;
    if ((cells[0] as string) < term) low = end + 1;
    else high = start;
  }
  return undefined;
}
