import { setTimeout as sleep } from "node:timers/promises";
import { expect, it } from "vitest";
import { schedule } from "../../../src/app/jobs/schedule.js";

const ITEMS = Array.from({ length: 12 }, (_, i) => ({ id: String(i), text: "x" }));
const usage = { requests: 1, input_tokens: 70, output_tokens: 10, cache_read_tokens: 15, cache_write_tokens: 5 };

async function observe(limits, fails = () => false) {
  const seen = { kept: [], budgets: [], most: 0, inHand: 0 };
  const execute = async ({ id }, budget) => {
    seen.budgets.push(budget);
    seen.most = Math.max(seen.most, ++seen.inHand);
    await sleep(fails(id) ? 25 : 50);
    seen.inHand--;
    if (fails(id)) throw new Error("stop");
    return { id, usage };
  };
  const end = await schedule(ITEMS, execute, ({ id }) => seen.kept.push(id), limits).catch((error) => error);
  return { ...seen, end };
}

it("never has more in hand than it may", async () => {
  expect(await observe({ concurrency: 3, tokens: Infinity })).toMatchObject({ most: 3, end: 1200 });
});

it("does not let items in hand together overrun the budget, and tells the last what is left", async () => {
  const seen = await observe({ concurrency: 8, tokens: 450 });
  expect(seen).toMatchObject({ most: 3, end: 500 });
  expect(seen.budgets.at(-1)).toBe(50);
});

it("keeps the items in hand when one stops the run", async () => {
  const seen = await observe({ concurrency: 3, tokens: Infinity }, (id) => id === "0");
  expect(seen).toMatchObject({ kept: ["1", "2"], end: new Error("stop") });
});
