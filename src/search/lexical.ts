// Scores nodes by their best passage, so that a long node neither wins by size nor drowns.
import { at } from "../base/collections.js";
import { PASSAGE } from "./postings.js";
import type { QueryTerm } from "./query.js";
import type { TextIndex } from "./text-index.js";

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

export function scoreLexically(index: TextIndex, query: readonly QueryTerm[]): LexicalScores {
  const table = index.source.passages();
  const { nodeCount } = index.source;
  const scores = new Float32Array(nodeCount);
  const anywhere = new Float32Array(nodeCount);
  const inPassage = new Float32Array(index.passageCount);
  const scratch = new Float32Array(index.passageCount);

  const rarityPower = query.length > LONG_QUERY ? LONG_RARITY_POWER : 1;
  const terms = query.map((term): MatchedTerm => {
    const { idf, passages } = mergeVariants(index, term, scratch);
    const value = term.weight * idf ** rarityPower;
    const strengths = new Float32Array(nodeCount);
    for (let i = 0; i < passages.length; ) {
      const node = at(table, at(passages, i) * PASSAGE.width);
      let head = 0;
      let most = 0;
      // A node's title and facts come before its text.
      for (; i < passages.length && table[at(passages, i) * PASSAGE.width] === node; i++) {
        const passage = at(passages, i);
        const strength = at(scratch, passage);
        scratch[passage] = 0;
        if (at(table, passage * PASSAGE.width + PASSAGE.section) < 0) {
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

  const bestPassages = new Int32Array(nodeCount);
  for (let passage = 0; passage < inPassage.length; passage++) {
    if (inPassage[passage] === 0) continue;
    const node = at(table, passage * PASSAGE.width);
    if (at(inPassage, passage) > at(inPassage, at(bestPassages, node))) bestPassages[node] = passage;
  }
  for (let node = 0; node < nodeCount; node++) {
    const best = at(inPassage, at(bestPassages, node));
    (scores[node] as number) += best + OTHER_PASSAGE_SHARE * (at(anywhere, node) - best);
  }
  return { terms, scores, bestPassages };
}

/** Leaves each passage's strength for its best variant in `strengths`, and lists those passages in order. */
function mergeVariants(
  index: TextIndex,
  { term, variants }: QueryTerm,
  strengths: Float32Array,
): { idf: number; passages: Int32Array } {
  // A word that the graph has only in another form is as rare as that form.
  const own = index.scores(index.has(term) ? term : (variants[0]?.term ?? term));
  const touched: number[] = [];
  for (const variant of variants) {
    const scored = index.scores(variant.term);
    // A common variant of a rare word is worth only what it is worth itself.
    const share = variant.weight * Math.min(1, scored.idf / own.idf);
    scored.passages.forEach((passage, i) => {
      if (strengths[passage] === 0) touched.push(passage);
      strengths[passage] = Math.max(at(strengths, passage), share * at(scored.strengths, i));
    });
  }
  const passages = Int32Array.from(touched);
  return { idf: own.idf, passages: variants.length > 1 ? passages.sort() : passages };
}
