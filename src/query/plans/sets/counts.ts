// Numbers and ranks, with their bounds: "more than 10", "medium or above".
import { joinWords, type Word } from "../words.js";
import { phraseTable } from "./vocabulary.js";

export interface Count {
  min?: number;
  max?: number;
}

type Bound = ">" | ">=" | "<" | "<=" | "=";

/** In front of a number or a rank, and after one. */
const BOUNDS_BEFORE: Map<string, Bound> = phraseTable({
  ">": "more than, over, above, greater than, higher than, worse than, exceeding, in excess of",
  ">=": "at least, no fewer than, no less than, a minimum of",
  "<": "fewer than, less than, under, below, lower than",
  "<=": "at most, no more than, up to, a maximum of",
  "=": "exactly, precisely, only, just, only a, just a, a, top",
});
const BOUNDS_AFTER: Map<string, Bound> = phraseTable({
  ">=": "or more, or above, or higher, or worse, or greater, and above, and up, and higher, plus",
  "<=": "or fewer, or less, or below, or lower, and below, and lower",
  "=": "largest, biggest",
});

const NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen".split(
  " ",
);
export const RANKS: string[] = ["LOW", "MEDIUM", "HIGH", "CRITICAL"];

/** A bound and what it bounds. */
function bounded(run: Word[]): [Bound, Word] | [] {
  const words = run.filter(({ lower }) => !/^(?:sev|prio)/.test(lower));
  const [first, last] = [words[0], words.at(-1)];
  const before = BOUNDS_BEFORE.get(joinWords(words.slice(0, -1)).toLowerCase());
  const after = run.length === 1 ? "=" : BOUNDS_AFTER.get(joinWords(words.slice(1)).toLowerCase());
  return before && last ? [before, last] : after && first ? [after, first] : [];
}

function rangeOf(bound: Bound, n: number): Count {
  return { ">": { min: n + 1 }, ">=": { min: n }, "<": { max: n - 1 }, "<=": { max: n }, "=": { min: n, max: n } }[
    bound
  ];
}

export function countIn(run: Word[]): Count | undefined {
  if (/^(?:multiple|several)$/i.test(joinWords(run))) return { min: 2 };
  const [, min, max] = /^between (\d+) and (\d+)$/i.exec(joinWords(run)) ?? [];
  if (max) return { min: Number(min), max: Number(max) };
  const [bound, word] = bounded(run);
  const said = word?.lower.replace(/^(?:single|once)$/, "one").replace("twice", "two") ?? "";
  const n = /^\d{1,4}$/.test(said) ? Number(said) : NUMBERS.indexOf(said);
  return bound && n >= 0 ? rangeOf(bound, n) : undefined;
}

/** The word for a rank, and every rank within its bound. */
export function ranksIn(run: Word[]): { word: Word; values: string[] } | undefined {
  const [bound = "=", word] = bounded(run);
  const rank = RANKS.indexOf(word?.text.toUpperCase() ?? "");
  const { min = 0, max = RANKS.length } = rangeOf(bound, rank);
  return word && rank >= 0 ? { word, values: RANKS.slice(min, max + 1) } : undefined;
}
