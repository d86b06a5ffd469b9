import fc from "fast-check";
import { expect, test } from "vitest";
import { emptyPostings } from "../../../src/index/search/corpus.js";
import { scoreNodes } from "../../../src/index/search/node-scores.js";
import { ScoreMap } from "../../../src/index/search/score-map.js";
import { mergedUses, TermUses } from "../../../src/index/search/term-uses.js";

const PER_NODE = 5;
const corpus = { totals: () => ({ passageLengths: [3, 5, 20] }) };
/** Clusters, so that terms meet in a node, and far apart, so that they span several windows. */
const passage = fc
  .tuple(fc.constantFrom(0, 1020, 1030, 5000), fc.nat(40))
  .map(([node, more]) => node * PER_NODE + more);
const passageLists = fc.array(fc.uniqueArray(passage, { maxLength: 30 }), { minLength: 1, maxLength: 4 });

function postingsAt(passages, count = 1) {
  const postings = emptyPostings(passages.length);
  for (const [i, number] of passages.toSorted((a, b) => a - b).entries()) {
    const node = Math.floor(number / PER_NODE);
    const row = { passages: number, nodes: node, documents: node, fields: Math.min(2, number % PER_NODE) };
    for (const [list, value] of Object.entries({ ...row, counts: count, lengths: 10 })) postings[list][i] = value;
  }
  return postings;
}

const scoresOf = (lists) =>
  scoreNodes(lists.map((list, i) => ({ value: i + 1, uses: new TermUses(corpus, { postings: postingsAt(list) }) })))
    .scores;

test("a node scores the same among others as it does alone", () => {
  const property = fc.property(passageLists, (lists) => {
    const together = scoresOf(lists);
    const nodeOf = (number) => Math.floor(number / PER_NODE);
    expect(new Set(together.keys)).toEqual(new Set(lists.flat().map(nodeOf)));
    for (const node of together.keys)
      expect(together.get(node)).toBe(scoresOf(lists.map((list) => list.filter((p) => nodeOf(p) === node))).get(node));
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});

test("merged spellings have each passage once, from the weightiest", () => {
  const property = fc.property(passageLists, (lists) => {
    const { postings, weights } = mergedUses(lists.map((list, i) => ({ postings: postingsAt(list, i), weight: i })));
    const passages = [...new Set(lists.flat())].sort((a, b) => a - b);
    const weightiest = passages.map((number) => lists.findLastIndex((list) => list.includes(number)));
    expect([[...postings.passages], [...postings.counts]]).toEqual([passages, weightiest]);
    expect([...weights.subarray(0, passages.length)]).toEqual(weightiest);
  });
  fc.assert(property, { seed: 1 });
});

test("the top scores are those of a whole sort, with ties by key", () => {
  const property = fc.property(
    fc.array(fc.integer({ min: 1, max: 9 }), { size: "medium" }),
    fc.nat(12),
    (all, count) => {
      const scores = new ScoreMap();
      for (const [key, score] of [...all.entries()].reverse()) scores.add(key, score);
      expect(scores.top(count)).toEqual([...all.keys()].sort((a, b) => all[b] - all[a] || a - b).slice(0, count));
    },
  );
  fc.assert(property, { seed: 1 });
});
