// Scores nodes by their best passage, so that a long node neither wins by size nor drowns.
import { LRUCache } from "lru-cache";
import { perObject } from "../../base/collections.js";
import { PASSAGE } from "./postings.js";
import { type Boosts, parseQuery, type QueryTerm } from "./query.js";
import type { TermScores, TextIndex } from "./text-index.js";

/** What a term earns in the weaker of a node's head and passage, when both have it. */
const SECOND_FIELD_SHARE = 0.4;
/** What a term earns when it is in the node, but not in the node's best passage. */
const OTHER_PASSAGE_SHARE = 0.3;

/** A long text has many common words that match by chance, so its rare ones count for more. */
const LONG_QUERY = 20;
const LONG_RARITY_POWER = 1.3;

export interface MatchedTerm extends QueryTerm {
  /** Its weight times its rarity: what an ordinary use of it adds to a score. */
  value: number;
  /** How strongly each node has it, by node index: 0 for not at all, about 1 for an ordinary use. */
  strengths: Float32Array;
}

export interface LexicalScores {
  terms: MatchedTerm[];
  /** By node index. */
  scores: Float32Array;
  /** By node index: the passage of its text that matched best, or 0 when none did. */
  bestPassages: Int32Array;
}

/** One retrieval asks for the scores of its question several times. */
const recentScores = perObject((_: TextIndex) => new LRUCache<string, LexicalScores>({ max: 8 }));

/** The result is shared between callers, and must not be changed. */
export function scoreLexically(index: TextIndex, text: string, boosts: Boosts = {}): LexicalScores {
  const key = JSON.stringify([text, boosts]);
  const scores = recentScores(index).get(key) ?? scoreAfresh(index, parseQuery(index, text, boosts));
  recentScores(index).set(key, scores);
  return scores;
}

function scoreAfresh(index: TextIndex, query: readonly QueryTerm[]): LexicalScores {
  const table = index.source.passages();
  const { nodeCount } = index.source;
  const scores = new Float32Array(nodeCount);
  const anywhere = new Float32Array(nodeCount);
  const inPassage = new Float32Array(index.passageCount);

  const rarityPower = query.length > LONG_QUERY ? LONG_RARITY_POWER : 1;
  const terms = query.map((term): MatchedTerm => {
    const { idf, passages, strengths: uses } = mergeVariants(index, term);
    const value = term.weight * idf ** rarityPower;
    const strengths = new Float32Array(nodeCount);
    for (let i = 0; i < passages.length; ) {
      const node = table[(passages[i] as number) * PASSAGE.width] as number;
      let head = 0;
      let most = 0;
      // A node's title and facts come before its text.
      for (; i < passages.length; i++) {
        const passage = passages[i] as number;
        if (table[passage * PASSAGE.width] !== node) break;
        const strength = uses[i] as number;
        if ((table[passage * PASSAGE.width + PASSAGE.section] as number) < 0) {
          head = Math.max(head, strength);
          continue;
        }
        const extra = Math.max(head, strength) + SECOND_FIELD_SHARE * Math.min(head, strength) - head;
        (inPassage[passage] as number) += value * extra;
        most = Math.max(most, extra);
      }
      (scores[node] as number) += value * head;
      (anywhere[node] as number) += value * most;
      strengths[node] = head + most;
    }
    return { ...term, value, strengths };
  });

  const bestPassages = bestPassagesOf(table, inPassage, nodeCount);
  addPassageScores(scores, bestPassages, inPassage, anywhere);
  return { terms, scores, bestPassages };
}

function bestPassagesOf(table: Int32Array, inPassage: Float32Array, nodeCount: number): Int32Array {
  const best = new Int32Array(nodeCount);
  for (let passage = 0; passage < inPassage.length; passage++) {
    if (inPassage[passage] === 0) continue;
    const node = table[passage * PASSAGE.width] as number;
    if ((inPassage[passage] as number) > (inPassage[best[node] as number] as number)) best[node] = passage;
  }
  return best;
}

function addPassageScores(
  scores: Float32Array,
  bestPassages: Int32Array,
  inPassage: Float32Array,
  anywhere: Float32Array,
): void {
  for (let node = 0; node < scores.length; node++) {
    const best = inPassage[bestPassages[node] as number] as number;
    (scores[node] as number) += best + OTHER_PASSAGE_SHARE * ((anywhere[node] as number) - best);
  }
}

type Uses = Omit<TermScores, "idf">;

/** The passages that have any variant of the term, each with its strength for the best one. */
function mergeVariants(index: TextIndex, { term, variants }: QueryTerm): TermScores {
  // A word that the graph has only in another form is as rare as that form.
  const own = index.scores(index.has(term) ? term : (variants[0]?.term ?? term));
  let merged: Uses = { passages: new Int32Array(), strengths: new Float32Array() };
  // The rarest first, so that the longest list is copied once.
  const frequency = (variant: { term: string }): number => index.source.frequency(variant.term);
  for (const variant of variants.toSorted((a, b) => frequency(a) - frequency(b))) {
    const scored = index.scores(variant.term);
    // A common variant of a rare word is worth only what it is worth itself.
    const share = variant.weight * Math.min(1, scored.idf / own.idf);
    merged = share === 1 && merged.passages.length === 0 ? scored : strongerOf(merged, scored, share);
  }
  return { ...merged, idf: own.idf };
}

/** Merges two lists in passage order. The second counts for `share` of its strength. */
function strongerOf(first: Uses, second: Uses, share: number): Uses {
  const passages = new Int32Array(first.passages.length + second.passages.length);
  const strengths = new Float32Array(passages.length);
  const END = 2 ** 30;
  let count = 0;
  for (let i = 0, j = 0; i < first.passages.length || j < second.passages.length; count++) {
    const a = i < first.passages.length ? (first.passages[i] as number) : END;
    const b = j < second.passages.length ? (second.passages[j] as number) : END;
    passages[count] = Math.min(a, b);
    strengths[count] = Math.max(
      a <= b ? (first.strengths[i++] as number) : 0,
      b <= a ? share * (second.strengths[j++] as number) : 0,
    );
  }
  return { passages: passages.subarray(0, count), strengths: strengths.subarray(0, count) };
}
