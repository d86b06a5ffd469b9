import { PRODUCT } from "../engines.mjs";
import { figure, ownFigure, ratioAtMost } from "../figures.mjs";
import { median, percentile } from "../statistics.mjs";

const WARM_UP = 30;

/** The product runs its whole loop; a peer searches once. */
export function warm(session, targets) {
  const questions = session.questions(WARM_UP + session.options.questions);
  const file = session.save(
    "warm.json",
    JSON.stringify({ warmUp: questions.slice(0, WARM_UP), timed: questions.slice(WARM_UP) }),
  );
  const results = session.eachEngine("warm", (engine) => engine.warm(file));
  return [
    ratioAtMost(
      figure("Warm answer, p50", "ms", results, ({ durations }) => median(durations)),
      targets.warmRatio,
    ),
    figure("  p95", "ms", results, ({ durations }) => percentile(durations, 0.95)),
    ownFigure("  check for changed files, not included", "ms", median(results[PRODUCT]?.checks ?? [])),
  ];
}
