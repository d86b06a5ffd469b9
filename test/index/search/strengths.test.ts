import { expect, test } from "vitest";
import { Strengths, shapeOf } from "../../../src/index/search/strengths.js";

const [TITLE, BODY] = [0, 2];
const AVERAGES = [5, 10, 100];

test("a strength is BM25 without its idf, whatever else is scored with it", () => {
  const shapes = Uint32Array.of(shapeOf(BODY, 1, 100), shapeOf(BODY, 127, 400), shapeOf(TITLE, 1, 5));
  const together = new Strengths(AVERAGES).of(shapes);
  expect(together[0]).toBeCloseTo(1, 6);
  expect(together[1]).toBeCloseTo((127 * 2.2) / (127 + 1.2 * (0.25 + 0.75 * 4)), 6);
  expect(together[2]).toBeGreaterThan(1);

  const singly = new Strengths(AVERAGES);
  expect(Float32Array.from(shapes, (shape) => singly.of(Uint32Array.of(shape))[0])).toEqual(together);
  expect(singly.of(shapes)).toEqual(together);
});
