import fc from "fast-check";
import { expect, test } from "vitest";
import { Vocabulary } from "../../src/text/vocabulary.js";
import { wordsOf } from "../../src/text/words.js";

const PIECES = [..."aB7_{}/:.- \t\n,(é́—漢𝒜😀\0\ud800", "id", "/{id}", "/:id", "x".repeat(119)];
const texts = fc.array(fc.constantFrom(...PIECES), { maxLength: 40 }).map((pieces) => pieces.join(""));

const decoded = (vocabulary, text) => Array.from(vocabulary.encode(text), (id) => vocabulary.saved.words[id]);

test("any text is encoded as its words and line ends, whatever was encoded before", () => {
  const vocabulary = new Vocabulary();
  fc.assert(
    fc.property(texts, (text) => {
      const expected = text.split("\n").flatMap((line) => ["\n", ...wordsOf(line)]);
      expect(decoded(vocabulary, text)).toEqual(expected.slice(1));
    }),
    { seed: 1, numRuns: 3000 },
  );
  expect(new Set(vocabulary.saved.words).size).toBe(vocabulary.saved.words.length);
});

test("a saved vocabulary gives its words the same ids", () => {
  const text = Array.from({ length: 5000 }, (_, i) => `wörd${i}`).join(" ");
  const first = new Vocabulary();
  const ids = first.encode(text);
  const reopened = new Vocabulary(structuredClone(first.saved));
  expect(reopened.encode(text)).toEqual(ids);
  expect(reopened.saved.words).toHaveLength(5001);
  expect(reopened.find("wörd5000")).toBeUndefined();
});
