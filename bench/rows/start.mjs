import { atMost, figure, timesFaster } from "../figures.mjs";
import { repeat } from "../statistics.mjs";

/** A new process for each question, with the cache already built. The engines take turns, so a slow spell slows all. */
export function start(session, targets) {
  const questions = session.questions(session.options.runs);
  const rounds = questions.map((question) => session.eachEngine("start", (engine) => engine.ask(question)));
  // An engine that fails is left out of the later rounds.
  const finished = Object.keys(rounds.at(-1));
  const results = Object.fromEntries(finished.map((name) => [name, repeat(rounds.length, (run) => rounds[run][name])]));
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
