// Asks again in the graph's own words: those that stand beside the question's in its docs, strings, tests and commits.
import { sentencesOf } from "../../../base/text/passages.js";
import { termsOfWord } from "../../../base/text/terms.js";
import { wordsOf } from "../../../base/text/words.js";
import type { GraphNode } from "../../../index/graph/model.js";
import { scoreLexically } from "../../../index/search/lexical.js";
import { lexiconEntry } from "../../../index/search/lexicon.js";
import { subjectOf } from "../../../sources/history/message.js";
import type { Ranker } from "../ranker.js";
import { similarCommits } from "./commits.js";
import { bestMatches, type Lead, quote } from "./lead.js";
import { matchingStrings, shareIn } from "./strings.js";

const SOURCES = 5;
const SENTENCES = 8;
const ADDED_WORDS = 8;
/** What the best added word weighs, against 1 for a word of the question. */
const ADDED_WEIGHT = 0.7;
const HITS = 20;
const NUMBER_OR_PATH = /^\d|\//;

export function rewordingLead(ranker: Ranker): Lead | undefined {
  const { query } = ranker;
  const added = addedWords(ranker);
  const [first] = added;
  if (!first) return undefined;
  const words = added.map(({ word }) => word);
  const text = `${query.headline} ${words.join(" ")}`;
  const boosts = Object.fromEntries(
    added.map(({ word, worth }) => [word, ADDED_WEIGHT * Math.sqrt(worth / first.worth)]),
  );
  return {
    query: text,
    why: `where the graph speaks of this, it also says ${words.slice(0, 4).map(quote).join(", ")}`,
    follow: () => {
      const hits = searchFor(ranker, text, boosts);
      for (const { node, score } of hits) {
        const strength = (score / (hits[0]?.score ?? 1)) ** 2;
        ranker.support(node, { channel: "rewording", strength, how: "matches the question in the graph's own words" });
      }
      return { read: [], walked: [], found: hits.map(({ node }) => node) };
    },
  };
}

/** The rare and necessary words of the sentences that are most like the question, the best first. */
function addedWords(ranker: Ranker): { word: string; worth: number }[] {
  const { query } = ranker;
  const asked = new Set(query.whole.terms.flatMap(({ variants }) => variants.map(({ term }) => term)));
  const sentences = [...new Set(sentencesAround(ranker))].map((text) => ({ text, share: shareIn(query, text) }));
  const words = new Map<string, { word: string; worth: number }>();
  for (const { text, share } of sentences.sort((a, b) => b.share - a.share).slice(0, SENTENCES)) {
    for (const word of new Set(wordsOf(text))) {
      const term = termsOfWord(word).at(-1);
      if (!term || asked.has(term) || NUMBER_OR_PATH.test(word)) continue;
      const frequency = query.index.frequency(term);
      // A word that only this sentence has leads nowhere else.
      if (frequency < 2) continue;
      const rarity = Math.log1p(query.graph.nodeCount / frequency);
      const worth = (words.get(term)?.worth ?? 0) + share ** 2 * rarity * lexiconEntry(term).necessity;
      words.set(term, { word, worth });
    }
  }
  return [...words.values()]
    .filter(({ worth }) => worth > 0)
    .sort((a, b) => b.worth - a.worth)
    .slice(0, ADDED_WORDS);
}

/** What people wrote, as against code. */
function sentencesAround(ranker: Ranker): string[] {
  const { query } = ranker;
  const prose = bestMatches(ranker, ({ isProse }) => isProse, SOURCES, 2).flatMap(({ node }) => {
    const text = query.bestPassage(node, query.byRelated) ?? "";
    return [node.title, ...sentencesOf(text).map(({ start, end }) => text.slice(start, end))];
  });
  return [
    ...prose,
    ...bestMatches(ranker, ({ kind }) => kind === "test", SOURCES, 2).map(({ node }) => node.title),
    ...matchingStrings(ranker).map(({ keys, text }) => `${keys.at(-1)} ${text}`),
    ...similarCommits(ranker).map(({ message }) => subjectOf(message)),
  ];
}

/** The nodes that best match a further query, one for each document, with their scores. */
function searchFor(
  { query, candidates }: Ranker,
  text: string,
  boosts: Record<string, number>,
): { node: GraphNode; score: number }[] {
  const { scores, documentOf } = scoreLexically(query.index, text, boosts);
  const seen = new Set<number>();
  const found: { node: GraphNode; score: number }[] = [];
  for (const index of scores.top(10 * HITS)) {
    if (found.length === HITS) break;
    if (seen.has(documentOf(index))) continue;
    seen.add(documentOf(index));
    const { isMain } = candidates.of(query.graph.node(documentOf(index)));
    if (isMain) found.push({ node: query.graph.node(index), score: scores.get(index) });
  }
  return found;
}
