import fc from "fast-check";
import { expect, test } from "vitest";
import { Namesakes } from "../../../src/sources/code/parse/namesakes.js";

test("the locals around a place are those whose scope has it, in their order", () => {
  const spans = fc.array(fc.tuple(fc.nat({ max: 30 }), fc.nat({ max: 12 })), { maxLength: 25 });
  const property = fc.property(spans, fc.nat({ max: 40 }), (added, position) => {
    const [namesakes, locals] = [new Namesakes(), []];
    for (const [start, length] of added) {
      locals.push({ scope: { start, end: start + length }, number: locals.length });
      namesakes.add(locals.at(-1));
      const around = locals.filter(({ scope }) => scope.start <= position && position < scope.end);
      expect(namesakes.around(position)).toEqual(around);
    }
  });
  fc.assert(property, { seed: 3 });
});
