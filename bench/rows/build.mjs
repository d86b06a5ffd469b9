import { folderSize } from "../documents.mjs";
import { atMost, figure, ratioAtMost } from "../figures.mjs";
import { repeat } from "../statistics.mjs";

const MOST_BUILDS = 3;

/** The product's time includes writing its cache. A peer's stops when its index is in memory. */
export function build(session, targets) {
  const results = session.eachEngine("build", (engine) => ({
    ...repeat(Math.min(session.options.runs, MOST_BUILDS), (run) =>
      run === 0 ? session.built(engine) : engine.build(),
    ),
    size: folderSize(engine.store).megabytes,
  }));
  return [
    ratioAtMost(
      figure("Cold build", "ms", results, ({ ms }) => ms),
      targets.buildRatio,
    ),
    atMost(
      figure("  peak memory", "MB", results, ({ peakMb }) => peakMb),
      targets.buildMb,
    ),
    figure("  cache size", "MB", results, ({ size }) => size),
  ];
}
