import { unique } from "../../base/collections.js";
import { hitOf } from "../tools/hits.js";
import { exactMatches } from "../tools/lookup.js";
import { mentionsOf } from "../tools/mentions.js";
import type { Ontology } from "../tools/ontology.js";
import { checkedText } from "../tools/question-text.js";
import type { Hit } from "../tools/results.js";
import { searchTool } from "../tools/search.js";
import type { Tool } from "../tools/tool.js";
import { chooseNodes, identifiersIn, RANKED_HITS } from "./bundle/choose.js";
import { type Bundle, BYTES_PER_TOKEN } from "./bundle/model.js";
import { type BundleFormat, packBundle, shortened } from "./bundle/pack.js";
import { piecesOf } from "./bundle/pieces.js";

export const DEFAULT_BUDGET = 8000;
/** Of the budget. Code that would take more is quoted by the part that matches, and not left out. */
const LARGEST_SHARE = 0.25;
const MAX_TASK_SHOWN = 160;
const MAX_NAMES_CHECKED = 20;
const MAX_NAMES_ASKED = 3;
const MAX_OPEN_QUESTION_LENGTH = 240;

export interface BundleInput {
  task: string;
  budget?: number;
  view?: Bundle["view"];
  format?: BundleFormat;
}

/** What a retrieval found for the task, which a bundle then starts from. */
export interface BundleStart {
  answer: string[];
  /** Its answer and its related hits, where it ranked them. */
  ranked?: Hit[];
  gaps: string[];
}

/** A bundle has no room for whole hits, and the ledger needs them. */
const hitsOf = new WeakMap<Bundle, Hit[]>();

export const bundleTool: Tool<BundleInput, Bundle> = {
  name: "bundle",
  description:
    "The evidence for a coding task within a token budget: whole sections and source ranges, cited and without " +
    "repeats, then what was left out and the questions still open.",
  input: (z) =>
    z.strictObject({
      task: z.string().describe("What is to be done, in words."),
      budget: z.int().min(1).optional().describe(`The most tokens that it may take; ${DEFAULT_BUDGET} by default.`),
      view: z.enum(["evidence", "files"]).optional().describe('"files" gives only paths and line ranges.'),
      format: z.enum(["markdown", "json"]).optional().describe("Which form the budget holds for; markdown by default."),
    }),
  query: ({ task }) => task,
  run: (ontology, input) => bundleOf(ontology, input, { answer: [], gaps: [] }, (bundle) => bundle),
  evidence: (bundle) => ({
    outcome: `${bundle.items.length + bundle.files.length} in the bundle, ${bundle.left_out.total} left out`,
    hits: hitsOf.get(bundle) ?? [],
  }),
};

export async function bundleOf<Whole extends Bundle>(
  ontology: Ontology,
  { task: typed, budget = DEFAULT_BUDGET, view = "evidence", format = "markdown" }: BundleInput,
  start: BundleStart,
  complete: (bundle: Bundle) => Whole,
): Promise<Whole> {
  const { graph, settings, warnings } = ontology;
  const task = checkedText(typed, "task");
  const ranking = await ontology.searcher.rank(task);
  // With `boost`, even a task that is only a name is ranked.
  const input = { text: task, boost: {}, limit: RANKED_HITS, excerpts: false };
  const hits = start.ranked ?? (await searchTool.run(ontology, input)).results;
  const choices = chooseNodes(graph, task, ranking, hits, start.answer);
  const mostBytes = view === "files" ? Infinity : budget * BYTES_PER_TOKEN * LARGEST_SHARE;
  const unknown = identifiersIn(task)
    .slice(0, MAX_NAMES_CHECKED)
    .filter((name) => !exactMatches(graph, name).length && !mentionsOf(ontology, name).length)
    .filter((name) => !start.gaps.some((gap) => gap.includes(name)));
  const questions = [
    ...(choices.length ? [] : ["Nothing in the graph matches the task."]),
    ...unknown
      .slice(0, MAX_NAMES_ASKED)
      .map((name) => `The graph has no ${name}: is it new, or called something else?`),
    ...start.gaps,
  ];
  const frame = {
    task: shortened(task, MAX_TASK_SHOWN),
    repo: graph.repo,
    revision: settings.manifest.commit ?? null,
    view,
    budget,
    open_questions: unique(questions).map((question) => shortened(question, MAX_OPEN_QUESTION_LENGTH)),
    warnings,
  };
  const pieces = piecesOf(ontology, ranking, choices, { isFilesView: view === "files", mostBytes });
  const bundle = packBundle(frame, pieces, format, complete);
  const quoted = new Set(bundle.items.map(({ node_id }) => node_id));
  hitsOf.set(
    bundle,
    choices.flatMap(({ node }) => (quoted.has(node.id) ? hitOf(graph, node, ranking.score(node)) : [])),
  );
  return bundle;
}
