import { InvalidArgumentError } from "commander";
import { checkedText } from "../../../query/tools/question-text.js";
import type { Mode } from "../../../query/tools/results.js";
import { retrieve } from "../../../retrieval/library/retrieve.js";
import { type CoverageOptions, coverageSettings, OUTCOME_STATUSES } from "../../../retrieval/loop/coverage-options.js";
import type { Retrieval } from "../../../retrieval/loop/retrieval.js";
import { type CommonFlags, defineCommand, type Register, show } from "../command.js";
import { modeOption, repeated, wholeNumber } from "../flags.js";
import { withOntology } from "../open.js";
import { hitLines } from "../render/hits.js";
import { coverageLines } from "../render/retrieval.js";
import { interruption } from "../signals.js";
import { questionFrom } from "../stdin.js";
import { warn } from "../terminal.js";

type Outcomes = NonNullable<CoverageOptions["outcomes"]>;

interface Flags extends CommonFlags, Pick<CoverageOptions, "weights" | "thresholds"> {
  mode?: Mode;
  topK?: number;
  minContextNodes?: number;
  freshnessHalfLifeHours?: number;
  graphSupportTarget?: number;
  outcome?: Outcomes;
  knownGap?: string[];
}

const ANSWERS_SHOWN = 3;

export const registerCoverage: Register = (program) => {
  defineCommand(program, "coverage [question...]", "say whether the graph knows enough: act, learn or escalate", [
    'coverage "How are refunds approved?"',
    'coverage "How are refunds approved?" --thresholds act=0.8 --outcome "failure:the patch broke the build"',
  ])
    .option("--top-k <n>", "how many of the best nodes are the context (default: 8)", wholeNumber(1))
    .option("--min-context-nodes <n>", "never act on fewer relevant nodes (default: 1)", wholeNumber(0))
    .option("--freshness-half-life-hours <hours>", "a node this much older than the newest counts for half", amount)
    .option("--graph-support-target <n>", "edges within the context that are full support (default: 2)", amount)
    .option(
      "--weights <name=n,...>",
      "of the measures (default: coverage=0.4, confidence=0.3, freshness=0.2, support=0.1)",
      namedAmounts,
    )
    .option(
      "--thresholds <name=n,...>",
      "the score that each decision needs (default: act=0.7,learn=0.4)",
      namedAmounts,
    )
    .option("--outcome <status[:note]>", `of an earlier action: ${OUTCOME_STATUSES.join(", ")}; repeatable`, outcome)
    .option("--known-gap <text>", "something that you know to be missing; repeatable", repeated)
    .addOption(modeOption())
    .action(async (words: string[], flags: Flags) => {
      const coverage = optionsOf(flags);
      // Bad flags are refused before anyone is asked for a question.
      coverageSettings(coverage);
      const question = checkedText(await questionFrom(words), "question");
      const retrieval = await withOntology(flags, (ontology) =>
        retrieve(ontology, question, { planner: "local", mode: flags.mode, coverage, signal: interruption() }),
      );
      show(flags, retrieval.coverage, (review) => [...coverageLines(review), ...answerLines(retrieval)]);
      retrieval.warnings.forEach(warn);
      if (retrieval.stop_reason === "error") process.exitCode = 1;
    });
};

function optionsOf(flags: Flags): CoverageOptions {
  return {
    top_k: flags.topK,
    min_context_nodes: flags.minContextNodes,
    freshness_half_life_hours: flags.freshnessHalfLifeHours,
    graph_support_target: flags.graphSupportTarget,
    weights: flags.weights,
    thresholds: flags.thresholds,
    outcomes: flags.outcome,
    known_gaps: flags.knownGap,
  };
}

function answerLines({ answer, summary }: Retrieval): string[] {
  if (!answer.length) return ["", summary];
  const more = answer.length > ANSWERS_SHOWN ? [`${answer.length - ANSWERS_SHOWN} more: ask \`retrieve\`.`] : [];
  const hits = answer.slice(0, ANSWERS_SHOWN).flatMap((hit, i) => hitLines(hit, i + 1, "brief"));
  return ["", "The answer that was reviewed:", ...hits, ...more];
}

function amount(text: string): number {
  if (!/^(?:\d+(?:\.\d*)?|\.\d+)$/.test(text.trim())) throw new InvalidArgumentError("Give a number, 0 or more.");
  return Number(text);
}

function namedAmounts(text: string, earlier: Record<string, number> = {}): Record<string, number> {
  const pairs = text.split(",").map((pair) => {
    const [name, value, extra] = pair.split("=");
    if (!name || value === undefined || extra !== undefined)
      throw new InvalidArgumentError("Write each as name=number, with commas between them.");
    return [name.trim().toLowerCase(), amount(value)];
  });
  return { ...earlier, ...Object.fromEntries(pairs) };
}

function outcome(text: string, earlier: Outcomes = []): Outcomes {
  const [word = "", ...rest] = text.split(":");
  const status = OUTCOME_STATUSES.find((known) => known === word.trim().toLowerCase());
  if (!status) throw new InvalidArgumentError(`Start it with one of ${OUTCOME_STATUSES.join(", ")}.`);
  return [...earlier, { status, note: rest.join(":").trim() || undefined }];
}
