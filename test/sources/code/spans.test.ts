import fc from "fast-check";
import { expect, test } from "vitest";
import { Spans } from "../../../src/sources/code/parse/spans.js";

test("the spans around a place are all those that hold it, even where they do not nest", () => {
  const ranges = fc.array(fc.tuple(fc.nat({ max: 30 }), fc.nat({ max: 12 })), { maxLength: 25 });
  const property = fc.property(ranges, fc.nat({ max: 40 }), (given, position) => {
    const spans = new Spans(given.map(([start, length], number) => ({ start, end: start + length, number })));
    const holding = spans.items.filter(({ start, end }) => start <= position && position < end);
    expect(spans.around(position)).toEqual(holding.toReversed());
  });
  fc.assert(property, { seed: 3, numRuns: 500 });
});
