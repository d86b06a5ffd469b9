import type { GoldOptions } from "../../eval/run.js";
import { type CommonFlags, defineCommand, type Register, show } from "../command.js";
import { modelOption, modeOption, plannerOption, repeated } from "../flags.js";
import { withOntology } from "../open.js";
import { missLines, reportLines } from "../render/eval.js";
import { progress } from "../terminal.js";

type Flags = CommonFlags & GoldOptions & { misses?: boolean };

export const registerEval: Register = (program) => {
  defineCommand(program, "eval", "score the loop and one search on a gold set; exits 1 when the gate fails", [
    "eval",
    "eval --gold team.yaml --gold regressions.yaml --mode lexical --misses",
  ])
    .option(
      "--gold <file>",
      "a gold set; repeatable (default: query-gold-set.yaml, and feedback's questions)",
      repeated,
    )
    .addOption(plannerOption())
    .addOption(modelOption())
    .addOption(modeOption())
    .option("--misses", "also list each question on which the loop fell short")
    .action(runEval);
};

export async function runEval(flags: Flags): Promise<void> {
  const { runGoldSet } = await import("../../eval/run.js");
  const scoring = progress("Scoring");
  const report = await withOntology(flags, (ontology) =>
    runGoldSet(ontology, { ...flags, onProgress: scoring.update }).finally(scoring.end),
  );
  show(flags, report, () => [...(flags.misses ? missLines(report.questions) : []), ...reportLines(report)]);
  if (!report.passed) process.exitCode = 1;
}
