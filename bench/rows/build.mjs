import { folderSize } from "../documents.mjs";
import { atMost, figure, ratioAtMost } from "../figures.mjs";
import { repeat } from "../statistics.mjs";

/** The product's time includes writing its cache. A peer's stops when its index is in memory. */
export function build(session, targets) {
  const results = session.eachEngine("build", (engine) => ({
    ...repeat(session.options.builds, (run) => (run === 0 ? session.built(engine) : engine.build())),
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
