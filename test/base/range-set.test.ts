import fc from "fast-check";
import { expect, test } from "vitest";
import { RangeSet } from "../../src/base/range-set.js";

const ALL = Array.from({ length: 20 }, (_, number) => number);
const numbers = fc.array(fc.constantFrom(...ALL), { maxLength: 30 });

test("it holds what a plain list would, after any operation", () => {
  const property = fc.property(numbers, numbers, fc.nat(12), fc.nat(12), (a, b, from, count) => {
    const [ours, theirs] = [RangeSet.of(a), RangeSet.of(b)];
    for (const [set, holds] of [
      [ours.and(theirs), (n) => a.includes(n) && b.includes(n)],
      [ours.without(theirs), (n) => a.includes(n) && !b.includes(n)],
      [RangeSet.union([ours, theirs]), (n) => a.includes(n) || b.includes(n)],
      [ours.filter((n) => n % 3 > 0), (n) => a.includes(n) && n % 3 > 0],
    ]) {
      const expected = ALL.filter(holds);
      expect([[...set], set.length, ALL.filter((n) => set.has(n))]).toEqual([expected, expected.length, expected]);
      expect(set.slice(from, from + count)).toEqual(expected.slice(from, from + count));
    }
  });
  fc.assert(property, { seed: 1 });
});

test("a page of all but a few is found without going through the rest", () => {
  const set = RangeSet.ofRanges([[0, 2 ** 30]]).without(RangeSet.of([5, 2 ** 30 - 2]));
  expect([set.length, set.slice(2 ** 30 - 4, 2 ** 30)]).toEqual([2 ** 30 - 2, [2 ** 30 - 3, 2 ** 30 - 1]]);
});
