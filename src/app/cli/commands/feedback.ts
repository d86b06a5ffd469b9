import { Option } from "commander";
import { InputError } from "../../../base/errors.js";
import { plural } from "../../../base/wording.js";
import type {
  FeedbackGroup,
  FeedbackList,
  FeedbackOptions,
  FeedbackSuggestion,
} from "../../../retrieval/feedback/review.js";
import type { AddedFeedback } from "../../../retrieval/library/add-feedback.js";
import { type CommonFlags, defineCommand, examplesText, type Register, show } from "../command.js";
import { repeated } from "../flags.js";
import { withOntology } from "../open.js";
import { listNumber, oneLine, paint, screenWidth } from "../terminal.js";

interface ResolveFlags extends CommonFlags {
  applied?: boolean;
  rejected?: boolean;
  note?: string;
}

const NODE_STATES = {
  unchanged: "",
  unknown: "",
  changed: "the node has changed since",
  missing: "the graph has no such node",
};

export const registerFeedback: Register = (program) => {
  const feedback = program
    .command("feedback")
    .description("review the suggestions that retrievals left for the ontology")
    .helpCommand(false)
    .addHelpText("after", examplesText(["feedback list", "feedback show S-1f0c9a77b2"]));

  defineCommand(feedback, "list", "group suggestions by node and problem, those that most questions raised first", [
    "feedback list",
    "feedback list --status all --json",
  ])
    .addOption(
      new Option("--status <status>", "which to list (default: open)").choices(["open", "applied", "rejected", "all"]),
    )
    .action(async (flags: CommonFlags & FeedbackOptions) => {
      const { listFeedback } = await import("../../../retrieval/feedback/review.js");
      show(flags, await withOntology(flags, (ontology) => listFeedback(ontology, flags)), listLines);
    });

  defineCommand(feedback, "show <id>", "read one suggestion, with each question that raised it", [
    "feedback show S-1f0c9a77b2",
  ]).action(async (id: string, flags: CommonFlags) => {
    const { showFeedback } = await import("../../../retrieval/feedback/review.js");
    show(flags, await withOntology(flags, (ontology) => showFeedback(ontology, id)), suggestionLines);
  });

  defineCommand(feedback, "add <question>", "say what the answer should have been; eval then runs the question", [
    'feedback add "who sends the receipt" --node F-002',
  ])
    .option("--node <id>", "a node that should have been the answer (repeatable)", repeated)
    .action(async (question: string, flags: CommonFlags & { node?: string[] }) => {
      const { addFeedback } = await import("../../../retrieval/library/add-feedback.js");
      const added = await withOntology(flags, (ontology) => addFeedback(ontology, question, flags.node ?? []));
      show(flags, added, addedLines);
    });

  defineCommand(feedback, "resolve <id>", "record your decision on a suggestion", [
    "feedback resolve S-1f0c9a77b2 --applied",
    'feedback resolve S-1f0c9a77b2 --rejected --note "the route is right"',
  ])
    .option("--applied", "you have changed the ontology")
    .option("--rejected", "it is wrong; it is not raised again while its node is unchanged")
    .option("--note <text>", "why")
    .action(async (id: string, flags: ResolveFlags) => {
      if (flags.applied === flags.rejected) throw new InputError("Give one of --applied and --rejected.");
      const { resolveFeedback } = await import("../../../retrieval/feedback/review.js");
      const decision = flags.applied ? "applied" : "rejected";
      const resolved = await withOntology(flags, (ontology) => resolveFeedback(ontology, id, decision, flags.note));
      const subject = oneLine(`${resolved.observed_problem} of ${resolved.node_id}`);
      show(flags, resolved, () => [`${resolved.id} is ${decision}: ${subject}.`]);
    });
};

function addedLines({ suggestions, questions_file }: AddedFeedback): string[] {
  return [
    ...suggestions.map(({ id, suggested_refinement }) => `${paint("cyan", id)}  ${oneLine(suggested_refinement)}`),
    ...(suggestions.length ? [] : ["That is the answer already, so there is nothing to change."]),
    `The question is in ${questions_file}, which \`graph-retriever eval\` runs.`,
  ];
}

function listLines({ groups, counts: { open, applied, rejected } }: FeedbackList): string[] {
  if (open + applied + rejected === 0) return ["No retrieval has left a suggestion."];
  const next = groups.length ? " `feedback show ID` gives the evidence, and `feedback resolve ID` your decision." : "";
  return [...groups.flatMap(groupLines), `${open} open, ${applied} applied, ${rejected} rejected.${next}`];
}

function groupLines({ node_id, observed_problem, questions, suggestions }: FeedbackGroup, i: number): string[] {
  const asked = paint("dim", plural(questions, "question"));
  return [
    `${listNumber(i + 1)} ${paint("bold", oneLine(node_id))}  ` +
      `${paint("yellow", oneLine(observed_problem))}  ${asked}`,
    ...suggestions.map(({ id, status, node_state, suggested_refinement, evidence }) => {
      const remarks = [status === "open" ? "" : status, NODE_STATES[node_state]].filter(Boolean).join("; ");
      const text = `${remarks && `(${remarks}) `}${suggested_refinement || evidence}`;
      return `    ${paint("cyan", id)}  ${oneLine(text, 2 * screenWidth() - id.length - 6)}`;
    }),
    "",
  ];
}

function suggestionLines(suggestion: FeedbackSuggestion): string[] {
  const { id, status, node_state, decision, raised } = suggestion;
  const facts = {
    node: suggestion.node_id,
    problem: suggestion.observed_problem,
    target: suggestion.target,
    status: [status, NODE_STATES[node_state]].filter(Boolean).join("; "),
    decided: decision && [decision.decision, decision.decided_at, decision.note].filter(Boolean).join(", "),
    confidence: suggestion.retriever_confidence,
    file: suggestion.file_to_change,
    refinement: suggestion.suggested_refinement,
  };
  return [
    paint("bold", id),
    ...Object.entries(facts).flatMap(([key, value]) => (value ? `${paint("dim", `${key}:`)} ${oneLine(value)}` : [])),
    ...raised.flatMap(({ question, evidence, cite }) => [
      "",
      paint("cyan", oneLine(cite)),
      ...(question ? [`  ${paint("dim", "question:")} ${oneLine(question)}`] : []),
      `  ${paint("dim", "evidence:")} ${oneLine(evidence)}`,
    ]),
  ];
}
