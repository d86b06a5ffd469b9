import { atMost, figure, timesFaster } from "../figures.mjs";
import { repeat } from "../statistics.mjs";

/** A new process for each question, with the cache already built. */
export function start(session, targets) {
  const questions = session.questions(session.options.runs);
  const results = session.eachEngine("start", (engine) =>
    repeat(questions.length, (run) => engine.ask(questions[run])),
  );
  return [
    timesFaster(
      figure("Process start to answer", "ms", results, ({ ms }) => ms),
      targets.startSpeedUp,
    ),
    atMost(
      figure("  peak memory", "MB", results, ({ peakMb }) => peakMb),
      targets.askMb,
    ),
  ];
}
