import { Option } from "commander";
import { InputError } from "../../base/errors.js";
import { retrieveAll } from "../../library/all-repos.js";
import { type RetrieveOptions, retrieve } from "../../library/retrieve.js";
import type { Retrieval } from "../../loop/retrieval.js";
import { decodeText } from "../../substrate/decode.js";
import { checkedText, MAX_QUESTION_LENGTH } from "../../tools/question-text.js";
import {
  type CommonFlags,
  defineCommand,
  modeOption,
  type Register,
  revisionOption,
  show,
  wholeNumber,
  withAllRepos,
  withOntology,
} from "../command.js";
import { retrievalLines } from "../render/retrieval.js";
import { interruption, note } from "../terminal.js";

const MAX_CHARACTER_BYTES = 4;

type Flags = CommonFlags & RetrieveOptions & { html?: string };

export const registerRetrieve: Register = (program) => {
  defineCommand(program, "retrieve [question...]", "answer a question, with citations", [
    'retrieve "What endpoints does the orders API expose?"',
    "retrieve --json --no-feedback < report.txt",
  ])
    .addOption(new Option("--planner <name>", "who decides each step (default: local)").choices(["local", "claude"]))
    .option("--model <id>", "the Claude planner's model")
    .option("--token-budget <n>", "stop the Claude planner after this many tokens", wholeNumber(1))
    .addOption(modeOption())
    .option("--max-iterations <n>", "stop sooner than at ten", wholeNumber(1))
    .option("--deadline-ms <n>", "stop after this long, with the best answer so far", wholeNumber(1))
    .addOption(revisionOption())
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

export async function questionFrom(words: string[]): Promise<string> {
  if (words.length && words.join() !== "-") return words.join(" ");
  if (!process.stdin.isTTY) return pipedQuestion();
  const { createInterface } = await import("node:readline");
  const prompt = createInterface({ input: process.stdin, output: process.stderr, prompt: "Question: " });
  prompt.on("SIGINT", () => {
    prompt.close();
    note("");
    process.exit(1);
  });
  prompt.prompt();
  try {
    for await (const line of prompt) return line;
    return "";
  } finally {
    prompt.close();
  }
}

/** Stops reading at the limit, since a pipe may never end. */
async function pipedQuestion(): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MAX_QUESTION_LENGTH * MAX_CHARACTER_BYTES)
      throw new InputError(`The question on stdin is over the limit of ${MAX_QUESTION_LENGTH} characters. Shorten it.`);
  }
  return decodeText(Buffer.concat(chunks)).trim();
}
