import fc from "fast-check";
import { expect, test } from "vitest";
import { piecesNear, piecesOfName } from "../../src/base/near.js";

const isFound = (name, typed) => piecesOfName(name).some((piece) => piecesNear(typed).has(piece));

test("a name is found by its pieces after any two edits", () => {
  const name = fc.stringMatching(/^[a-zA-Z._]{1,24}$/);
  const edit = fc.tuple(fc.nat(24), fc.nat(1), fc.constantFrom("", "q", "Z"));
  const property = fc.property(name, fc.array(edit, { maxLength: 2 }), (name, edits) => {
    const typed = edits.reduce((text, [at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut), name);
    expect(isFound(name, typed)).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test("so is one that was given an ending, and no unrelated one", () => {
  expect([isFound("refundOrder", "refundOrderById"), isFound("refundOrder", "shipAParcel")]).toEqual([true, false]);
});
