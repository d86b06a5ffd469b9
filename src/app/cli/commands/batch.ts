import { defineCommand, type Register } from "../command.js";
import { plannerOption, wholeNumber } from "../flags.js";
import { type JobFlags, runJob, withJobFlags } from "../jobs.js";

interface Flags extends JobFlags {
  out: string;
  maxIterations?: number;
  deadlineMs?: number;
  feedback?: boolean;
}

export const registerBatch: Register = (program) => {
  const command = defineCommand(program, "batch <file>", "answer a file of questions; run it again to resume", [
    "batch questions.txt --out answers.jsonl",
    "batch questions.jsonl --out answers.jsonl --planner claude --token-budget 2000000",
  ])
    .requiredOption("--out <file>", "where the answers go, one JSON line for each question")
    .option("--max-iterations <n>", "stop each question sooner than at ten", wholeNumber(1))
    .option("--deadline-ms <n>", "stop each question after this long", wholeNumber(1))
    .option("--feedback", "leave suggestions in retrieval-feedback/")
    .option("--no-feedback", "leave none (the default)")
    .addOption(plannerOption());
  withJobFlags(command).action((file: string, flags: Flags) => {
    const { maxIterations, deadlineMs, feedback } = flags;
    // Off is pinned as absent, so that a run resumes with or without --no-feedback.
    const task = { command: "batch", maxIterations, deadlineMs, feedback: feedback || undefined } as const;
    return runJob(file, flags.out, task, flags);
  });
};
