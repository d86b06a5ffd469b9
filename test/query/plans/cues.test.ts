import { expect, test } from "vitest";
import { wordsBesideCues } from "../../../src/query/plans/cues.js";
import { joinWords } from "../../../src/query/plans/words.js";
import { wordsOf } from "./words.js";

const typesOf = (question) =>
  ["flow", "overview", "impact", "ownership"].filter((type) => wordsBesideCues(type, wordsOf(question)));

test.each([
  ["trace a loan from the desk to the ledger", ["flow"]],
  ["What's the call chain behind a renewal?", ["flow"]],
  ["how do fines end up on the card", ["flow"]],
  ["what does a return go through?", ["flow"]],
  ["a renewal's steps, end-to-end", ["flow"]],
  ["what happens when a book is lent?", ["flow"]],
  ["where is the stack trace printed?", []],
  ["how do we get the card's owner?", []],
  ["which route takes a book's id?", []],
  ["where is the path to the config file read from the environment?", []],
  ["how is a fine calculated?", []],
  ["how is the path checked?", []],
  ["how are the modules arranged", ["overview"]],
  ["what breaks if the ledger goes?", ["impact"]],
  ["consequences of renaming it", ["impact"]],
  ["who is affected by `lend`", ["impact"]],
  ["what breaks a title into words?", []],
  ["what calls `impact` or `rename`?", []],
  ["why is there a risk in changing `lend`?", []],
  ["who's the owner of the ledger", ["ownership"]],
])("%j has enough cues for %j", (question, types) => expect(typesOf(question)).toEqual(types));

test("the subject is what is left, with its names and its hyphenated words whole", () => {
  expect(joinWords(wordsBesideCues("flow", wordsOf("how does the read-path reach `chain`?")))).toBe(
    "does the read-path chain",
  );
});
