import { isEveryday } from "../../../base/text/everyday-words.js";
import { termsOfWord } from "../../../base/text/terms.js";
import { wordsOf } from "../../../base/text/words.js";
import type { Ranking } from "../../../index/search/ranking.js";
import { inverseFrequency } from "../../../index/search/term-uses.js";
import type { Ontology } from "../../../query/tools/ontology.js";
import type { Candidate } from "./board.js";

const GOOD_HITS = 4;
const ADDED_WORDS = 4;
/** What a word in a hit's text counts for, against one in its title. */
const TEXT_SHARE = 0.3;
/** `**Severity**:` and `evidence:` are the form that a record is written on, and not what it says. */
const FIELD_NAME = /\*\*[\w -]{1,40}\*\*:|^[ -]{0,20}\w{1,40}:/gm;

/** The telling words that the best hits share, and that the question does not have. */
export function sharedWords(
  { graph, searcher: { index } }: Ontology,
  ranking: Ranking,
  ranked: readonly Candidate[],
): string[] {
  const asked = new Set(ranking.terms.flatMap(({ variants }) => variants.map(({ term }) => term)));
  const shared = new Map<string, { word: string; weight: number; hits: number }>();
  for (const { node, score } of ranked.slice(0, GOOD_HITS)) {
    const span = ranking.bestSpan(node);
    const passage = (span && graph.sections(node)[span.section]?.text.slice(span.start, span.end)) ?? "";
    const text = passage.replace(FIELD_NAME, "");
    const seen = new Set<string>();
    for (const [words, share] of [
      [wordsOf(node.title), 1],
      [new Set(wordsOf(text)), TEXT_SHARE],
    ] as const) {
      for (const word of words) {
        const term = termsOfWord(word).at(-1);
        if (!term || seen.has(term) || asked.has(term) || isEveryday(term) || /^\d|\//.test(word)) continue;
        seen.add(term);
        const before = shared.get(term) ?? { word, weight: 0, hits: 0 };
        shared.set(term, { word: before.word, weight: before.weight + score * share, hits: before.hits + 1 });
      }
    }
  }
  return [...shared]
    .filter(([, { hits }]) => hits > 1)
    .map(([term, { word, weight }]) => ({
      word,
      worth: weight * inverseFrequency(index.corpus.totals().nodes, index.frequency(term)),
    }))
    .sort((a, b) => b.worth - a.worth)
    .slice(0, ADDED_WORDS)
    .map(({ word }) => word);
}
