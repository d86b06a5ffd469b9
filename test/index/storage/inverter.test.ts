import { expect, onTestFinished, test } from "vitest";
import { Vocabulary } from "../../../src/base/text/vocabulary.js";
import { Inverter } from "../../../src/index/storage/inverter.js";

const unit = (n) => ({
  documents: [0, 0],
  verbatim: [["lamp.py"], ["lightLamp", "Pours the oil"]],
  withVectors: [0],
  texts: [`lamp${n}.py`, "file", "lightLamp", "function", `Pours the oil into lantern ${n}.\nSee trimWick.`],
  nodes: [0, 0, 1, 1, 1],
  fields: [0, 1, 0, 1, 2],
});

/** Two segments of twenty units each. */
async function segmentsBy(inverter, afterUnit = () => {}) {
  onTestFinished(() => inverter.close());
  const segments = [];
  for (let n = 0; n < 40; n++) {
    inverter.add(unit(n));
    await afterUnit(n);
    if (n % 20 === 19) segments.push(await inverter.finish());
  }
  return segments.map(({ blocks, terms }) => [
    terms,
    Object.entries(blocks).map(([name, bytes]) => [name, [...bytes]]),
  ]);
}

test("a thread writes the same bytes, and does the stemming", async () => {
  const [used, unused] = [new Vocabulary(), new Vocabulary()];
  expect(await segmentsBy(new Inverter(unused, 200))).toEqual(await segmentsBy(new Inverter(used, Infinity)));
  expect([used.terms.includes("lantern"), unused.terms]).toEqual([true, []]);
});

test("a thread that ends in the middle of a segment loses nothing", async () => {
  const inverter = new Inverter(new Vocabulary(), 0);
  const segments = await segmentsBy(inverter, (n) => n === 30 && inverter.close());
  expect(segments).toEqual(await segmentsBy(new Inverter(new Vocabulary(), Infinity)));
});
