import fc from "fast-check";
import { expect, test } from "vitest";
import { RangeSet } from "../../src/base/range-set.js";
import { blocksInMemory } from "../../src/base/store/blocks.js";
import { Signatures, SignatureWriter } from "../../src/base/store/signatures.js";

const FILLER = fc.sample(fc.stringMatching(/^[a-m ]{900}$/), { seed: 1, numRuns: 80 });

/** The text is row 40, among others that have no letter after m. */
function holdersOf(text) {
  const writer = new SignatureWriter();
  for (const row of FILLER.toSpliced(40, 0, text)) writer.add([row]);
  const signatures = new Signatures(blocksInMemory(writer.blocks("text")), "text");
  return (sought) => RangeSet.ofRanges(signatures.mayHave(sought));
}

test("any part of a text leads to its row", () => {
  const property = fc.property(fc.string({ unit: "binary", maxLength: 30 }), fc.nat(30), fc.nat(6), (text, at, n) => {
    expect(holdersOf(text)([...text].slice(at, at + n).join("")).has(40)).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test.each([
  ["Retry\n   Budget", "ry budg"],
  ["Retry\u00a0budget", "RETRY BUDGET"],
  ["ΟΔΟΣ", "οδος"],
  ["τῷ λόγῳ", "τω λογω"],
  ["Straße, café", "strasse, cafe"],
  ["注文を確定する", "確定"],
  ["written in C#", "c#"],
])("%j is found by %j, and few other rows are", (text, sought) => {
  const holders = holdersOf(text)(sought);
  expect(holders.has(40)).toBe(true);
  expect(holders.length).toBeLessThan(FILLER.length / 2);
});
