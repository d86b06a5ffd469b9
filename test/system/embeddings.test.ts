// Downloads and runs the default model.

import { rmSync } from "node:fs";
import { beforeAll, expect, test, vi } from "vitest";
import { buildEmbeddings, openSemanticIndex } from "../../src/index/search/semantic/index.js";
import { DEFAULT_EMBEDDING_MODEL } from "../../src/index/search/semantic/model.js";
import { cacheFiles } from "../index/search/semantic/harness.js";
import { units } from "../index/search/semantic/tiny-model.js";

const TEXTS = [
  "Refunds are issued to the original payment card within five days.",
  "Parcels heavier than thirty kilograms travel by freight.",
  "An account is locked after five wrong passwords.",
  "sendInvoiceEmail",
  `Stock levels are recounted every night. ${"The count covers each warehouse shelf. ".repeat(500)}`,
];
const corpus = { key: "shop", texts: units(TEXTS) };

async function similarities(query) {
  const index = await openSemanticIndex(corpus);
  const cosines = [...(await index.similarities(query))];
  await index.close();
  return cosines;
}

beforeAll(async () => {
  expect(await buildEmbeddings(corpus)).toMatchObject({
    model: DEFAULT_EMBEDDING_MODEL,
    embedded: TEXTS.length,
    pending: 0,
  });
  vi.stubEnv("HF_ENDPOINT", "none");
}, 600_000);

test.each([
  ["how do customers get their money back", 0],
  ["shipping bulky goods", 1],
  ["protection against login guessing", 2],
  ["mail the bill to a buyer", 3],
  ["inventory check", 4],
])("%s finds a text that shares none of its words", async (query, answer) => {
  const cosines = await similarities(query);
  expect(cosines.indexOf(Math.max(...cosines))).toBe(answer);
});

test("a vector does not depend on what was embedded with it, and a later build needs no hub", async () => {
  const together = await similarities("money back");
  for (const path of cacheFiles(/\.vectors$/)) rmSync(path);
  await buildEmbeddings({ key: "shop", texts: corpus.texts.slice(0, 1) });
  await buildEmbeddings({ key: "shop", texts: corpus.texts.toReversed() });
  expect(await similarities("money back")).toEqual(together);
});
