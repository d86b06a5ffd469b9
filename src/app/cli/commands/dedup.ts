import { InputError } from "../../../base/errors.js";
import type { Dedup } from "../../../retrieval/library/dedup.js";
import { fallbackWarnings } from "../../../retrieval/loop/outcome.js";
import { defineCommand, type Register, show } from "../command.js";
import { plannerOption, repeated, wholeNumber } from "../flags.js";
import { type JobFlags, runJob, withJobFlags } from "../jobs.js";
import { withOntology } from "../open.js";
import { hitLines, idLines } from "../render/hits.js";
import { pipedText } from "../stdin.js";
import { paint, warn } from "../terminal.js";

const COLOURS = { duplicate: "red", related: "yellow", new: "green" } as const;

interface Flags extends JobFlags {
  out?: string;
  text?: string;
  label?: string[];
  limit?: number;
}

export const registerDedup: Register = (program) => {
  const command = defineCommand(program, "dedup [file]", "check whether the graph already has each of some drafts", [
    'dedup --text "Clicking Pay twice charges the customer twice"',
    "dedup drafts.jsonl --out verdicts.jsonl",
    "dedup jira-export.csv --out verdicts.jsonl",
    "dedup drafts/ --out verdicts.jsonl --label RefactoringScope --planner claude",
  ])
    .option("--out <file>", "where the verdicts go, one JSON line for each draft")
    .option("--text <draft>", "check this one draft, in place of a file; - reads it from stdin")
    .option("--label <label>", "only candidates with this label; repeat for any of several", repeated)
    .option("--limit <n>", "candidates for each draft (default: 5)", wholeNumber(1))
    .addOption(plannerOption("with claude, the doubtful drafts go to Claude"));
  withJobFlags(command).action(async (file: string | undefined, flags: Flags) => {
    const { out, text, limit } = flags;
    const labels = flags.label?.toSorted();
    if (file && out && text === undefined) return runJob(file, out, { command: "dedup", labels, limit }, flags);
    if (file || out || text === undefined)
      throw new InputError('Give either `dedup FILE --out FILE`, or `dedup --text "…"` for one draft.');
    const { dedup } = await import("../../../retrieval/library/dedup.js");
    const input = { text: text === "-" ? await pipedText("draft") : text, labels, limit, mode: flags.mode };
    const result = await withOntology(flags, (ontology) => dedup(ontology, input, flags));
    show(flags, result, verdictLines);
    fallbackWarnings(result.search).forEach(warn);
    if (result.error === undefined) return;
    warn(result.error);
    process.exitCode = 1;
  });
};

function verdictLines({ verdict, score, reason, candidates }: Dedup): string[] {
  return [
    `${paint(COLOURS[verdict], verdict)} ${paint("dim", `(score ${score.toFixed(2)})`)}`,
    reason,
    ...(candidates.length ? [""] : []),
    ...candidates.flatMap((hit, i) => [...hitLines(hit, i + 1, "full"), ...idLines(hit)]),
  ];
}
