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
  const vocabulary = new Vocabulary();
  expect([...vocabulary.encode("lamp oil\nlamp")]).toEqual([1, 2, 0, 1]);
  expect([...vocabulary.encode("oil wick")]).toEqual([2, 3]);
});
