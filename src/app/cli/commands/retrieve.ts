import { InputError } from "../../../base/errors.js";
import { checkedText } from "../../../query/tools/question-text.js";
import { retrieveAll } from "../../../retrieval/library/all-repos.js";
import { type RetrieveOptions, retrieve } from "../../../retrieval/library/retrieve.js";
import type { Retrieval } from "../../../retrieval/loop/retrieval.js";
import { type CommonFlags, defineCommand, type Register, show } from "../command.js";
import { explainOption, modelOption, modeOption, plannerOption, revisionOption, wholeNumber } from "../flags.js";
import { withAllRepos, withOntology } from "../open.js";
import { retrievalLines } from "../render/retrieval.js";
import { interruption } from "../signals.js";
import { questionFrom } from "../stdin.js";
import { note } from "../terminal.js";

type Flags = CommonFlags & RetrieveOptions & { html?: string };

export const registerRetrieve: Register = (program) => {
  defineCommand(program, "retrieve [question...]", "answer a question, with citations", [
    'retrieve "What endpoints does the order API expose?"',
    "retrieve --json --no-feedback < report.txt",
  ])
    .addOption(plannerOption())
    .addOption(modelOption())
    .option("--token-budget <n>", "stop the Claude planner after this many tokens", wholeNumber(1))
    .addOption(modeOption())
    .option("--max-iterations <n>", "stop sooner than at ten", wholeNumber(1))
    .option("--deadline-ms <n>", "stop after this long, with the best answer so far", wholeNumber(1))
    .addOption(revisionOption())
    .addOption(explainOption())
    .option("--html <file>", "also write a page that shows the answer, the walk and the iterations")
    .option("--no-feedback", "leave no suggestions in retrieval-feedback/")
    .action(async (words: string[], flags: Flags) => {
      const question = checkedText(await questionFrom(words), "question");
      const present = (retrieval: Retrieval): void => {
        show(flags, retrieval, retrievalLines);
        if (retrieval.stop_reason === "error") process.exitCode = 1;
      };
      const merged = await withAllRepos(flags, (repos, warnings) => {
        if (flags.html !== undefined) throw new InputError("The page draws one repo's graph. Name it with --repo.");
        return retrieveAll(repos, warnings, question, { ...flags, signal: interruption() });
      });
      if (merged) return present(merged);
      await withOntology(flags, async (ontology) => {
        const retrieval = await retrieve(ontology, question, { ...flags, signal: interruption() });
        present(retrieval);
        if (flags.html === undefined) return;
        const { writeReport } = await import("../../report/write.js");
        writeReport(flags.html, ontology, retrieval);
        note(`Wrote ${flags.html}`);
      });
    });
};
