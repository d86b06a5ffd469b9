import { expect, onTestFinished, test, vi } from "vitest";
import { eachOf, inTurns, stretch } from "../../src/base/pace.js";

/** Steps that each take a second, by the clock that the pacer reads. */
function slowSteps(items, done) {
  const clock = vi.spyOn(performance, "now").mockImplementation(() => done.length * 1000);
  onTestFinished(() => clock.mockRestore());
  return eachOf(items, (item) => done.push(item));
}

test("slow steps report their share of the whole work, and give its result", async () => {
  const [done, shares] = [[], []];
  const steps = slowSteps([..."abcd"], done);
  function* work() {
    yield* stretch(0.5, 1, steps);
    return done.join("");
  }
  expect(await inTurns(work(), { onProgress: (share, total) => shares.push(share / total) })).toBe("abcd");
  expect(shares).toEqual([0.625, 0.75, 0.875]);
});

test("a signal that the event loop delivers stops the steps", async () => {
  const [done, stopping] = [[], new AbortController()];
  setImmediate(() => stopping.abort(new Error("stopped")));
  await expect(inTurns(slowSteps([..."abcd"], done), { signal: stopping.signal })).rejects.toThrow("stopped");
  expect(done.length).toBeLessThan(2);
});
