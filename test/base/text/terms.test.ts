import fc from "fast-check";
import { expect, test } from "vitest";
import { passagesOf, sentencesOf } from "../../../src/base/text/passages.js";
import { partsOf, termsOf } from "../../../src/base/text/terms.js";
import { Vocabulary } from "../../../src/base/text/vocabulary.js";
import { wordsOf } from "../../../src/base/text/words.js";

test.each([
  ["getHTTPStatus.v2", ["get", "http", "status", "v2"]],
  ["MAX_FILE_SIZE", ["max", "file", "size"]],
  ["listURLs", ["list", "urls"]],
  ["ÉtatCivil", ["etat", "civil"]],
])("%s has the parts %j", (word, parts) => expect(partsOf(word)).toEqual(parts));

test("a key, a path and a route are one word, without the punctuation around them", () => {
  expect(wordsOf("See `mail.from`, (src/a-b.ts) and /a/{id}/:key.").join(" ")).toBe(
    "See mail.from src/a-b.ts and /a/{id}/:key",
  );
});

test.each([
  ["maxFileSize", "MAX_FILE_SIZE"],
  ["`maxFileSize`", "max-file-size"],
  ["the lanterns", "Lantern"],
  ["Café", "cafe"],
  ["cafe\u0301", "café"],
  ["Straße Łódź", "strasse lodz"],
  ["ＬＡＭＰ", "lamp"],
  ["лампами", "лампа"],
  ["⚠️ lamp", "lamp"],
])("%s and %s give the same terms", (one, other) => {
  expect(termsOf(one)).toEqual(termsOf(other));
  expect(termsOf(one)).not.toEqual([]);
});

test("unspaced scripts give pairs of characters, and Latin among them its words", () => {
  expect(termsOf("注文取消lampOil")).toEqual(["注文", "文取", "取消", "lamp", "oil", "lampoil"]);
});

test("a vocabulary gives each word one id", () => {
  const first = new Vocabulary();
  const ids = first.encode("lamp oil\nlamp");
  expect([...ids]).toEqual([1, 2, 0, 1]);
  expect([...first.encode("oil wick")]).toEqual([2, 3]);
});

test("passages and sentences cover the text, within their lengths, and split no character", () => {
  const run = fc.tuple(
    fc.constantFrom("a", "😀", "Word. ", "\n", "- item\n", "。", " "),
    fc.integer({ min: 1, max: 1500 }),
  );
  const text = fc.array(run).map((runs) => runs.map(([piece, count]) => piece.repeat(count)).join(""));
  const property = fc.property(text, (whole) => {
    for (const [spans, limit] of [
      [passagesOf(whole), 2000],
      [sentencesOf(whole), 280],
    ]) {
      const pieces = spans.map(({ start, end }) => whole.slice(start, end));
      expect(pieces.join("")).toBe(whole);
      expect(pieces.filter((piece) => piece.length > limit || !piece.isWellFormed())).toEqual([]);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});
