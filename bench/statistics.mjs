import { times } from "./random.mjs";

/** By nearest rank, so the figure is one that was measured. */
export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];

export const median = (values) => percentile(values, 0.5);

/** The median time and the highest peak of several processes. */
export function repeat(runs, measure) {
  const results = times(runs, measure);
  return { ms: median(results.map(({ ms }) => ms)), peakMb: Math.max(...results.map(({ peakMb }) => peakMb)) };
}

/** Times `work` on each item. The warm-up has items of its own, so that nothing timed was seen before. */
export async function timeEach({ timed, warmUp }, work) {
  for (const item of warmUp) await work(item);
  const durations = [];
  for (const item of timed) {
    const started = performance.now();
    await work(item);
    durations.push(performance.now() - started);
  }
  return durations;
}
