import fc from "fast-check";
import { expect, test } from "vitest";
import { Vocabulary } from "../../../src/base/text/vocabulary.js";
import { WordIds } from "../../../src/base/text/word-ids.js";
import { wordsOf } from "../../../src/base/text/words.js";

const PIECES = [..."aB7_{}/:.- \t\n,(é́—漢𝒜😀\0\ud800", "id", "/{id}", "/:id", "x".repeat(119)];
const texts = fc.array(fc.constantFrom(...PIECES), { maxLength: 40 }).map((pieces) => pieces.join(""));

const decoded = (vocabulary, text) => Array.from(vocabulary.encode(text), (id) => vocabulary.words.word(id));

test("any text is encoded as its words and line ends, whatever was encoded before", () => {
  const vocabulary = new Vocabulary();
  fc.assert(
    fc.property(texts, (text) => {
      const expected = text.split("\n").flatMap((line) => ["\n", ...wordsOf(line)]);
      expect(decoded(vocabulary, text)).toEqual(expected.slice(1));
    }),
    { seed: 1, numRuns: 3000 },
  );
  const { words } = vocabulary;
  expect(new Set(Array.from({ length: words.size }, (_, id) => words.word(id))).size).toBe(words.size);
});

test("words keep their ids as the table grows", () => {
  const words = Array.from({ length: 5000 }, (_, i) => `wörd${i}`);
  const ids = new WordIds();
  for (const word of words) ids.add(word);
  expect(words.map((word) => ids.find(word))).toEqual(words.map((_, id) => id));
  expect(ids.find("wörd5000")).toBeUndefined();
});
