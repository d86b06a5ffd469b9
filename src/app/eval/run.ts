// Runs gold sets through the loop and through one search.

import { someOf } from "../../base/wording.js";
import type { Ontology } from "../../query/tools/ontology.js";
import type { SearchMode } from "../../query/tools/results.js";
import { searchTool } from "../../query/tools/search.js";
import { choosePlanner } from "../../retrieval/library/planner-choice.js";
import { type RetrieveOptions, retrieve } from "../../retrieval/library/retrieve.js";
import { fallbackWarnings } from "../../retrieval/loop/outcome.js";
import type { PlannerName } from "../../retrieval/loop/retrieval.js";
import { defaultGoldFiles, type GoldQuestion, readGoldSet } from "./gold-set.js";
import { RANKING_DEPTH } from "./metrics.js";
import { type Figures, figuresOf, type QuestionResult, scoresOf } from "./scores.js";

export interface GoldOptions extends Omit<RetrieveOptions, "feedback" | "signal"> {
  /** Paths; by default the substrate's own `query-gold-set.yaml`, and the questions of `feedback add`. */
  gold?: readonly string[];
  onProgress?: (done: number, total: number) => void;
}

export interface GoldReport extends Figures {
  repo: string;
  generation: string;
  planner: PlannerName;
  search: SearchMode;
  gold: readonly string[];
  questions: QuestionResult[];
  warnings: string[];
}

const SHOWN_IN_A_WARNING = 3;

export async function runGoldSet(ontology: Ontology, options: GoldOptions = {}): Promise<GoldReport> {
  const { graph, searcher, substrate } = ontology;
  const { gold: named, onProgress, ...settings } = options;
  const planner = choosePlanner(settings.planner);
  const gold = named?.length ? named : defaultGoldFiles(substrate);
  const sets = gold.map((file) => readGoldSet(file));
  const questions = sets.flatMap((set) => set.questions);

  const results: QuestionResult[] = [];
  const cutShort: string[] = [];
  for (const labelled of questions) {
    const { id, question, intent, metric } = labelled;
    const looped = await retrieve(ontology, question, { ...settings, feedback: false });
    const searched = await searchTool.run(ontology, { text: question, limit: RANKING_DEPTH, mode: settings.mode });
    if (looped.stop_reason === "error" || looped.stop_reason === "budget" || looped.planner !== planner)
      cutShort.push(`${id} (${looped.warnings[0] ?? looped.stop_reason})`);
    results.push({
      id,
      question,
      intent,
      metric: metric.name,
      confidence: looped.confidence,
      iterations: looped.iterations,
      loop: scoresOf(labelled, looped.answer, looped.related),
      one_pass: scoresOf(labelled, searched.results, []),
    });
    onProgress?.(results.length, questions.length);
  }

  const { mode: search } = await searcher.chooseMode(settings.mode);
  const warnings = [
    ...sets.flatMap(({ problems }) => problems.map(({ file, line, message }) => `${file}:${line}: ${message}`)),
    ...warningWithCases("Labels that are not in the graph count as missed", unknownLabels(ontology, questions)),
    ...warningWithCases("Retrievals that failed, fell back or ran out of budget were scored as they stood", cutShort),
    ...fallbackWarnings(search),
    ...ontology.warnings,
  ];
  const { repo, generation } = graph;
  return { repo, generation, planner, search, gold, ...figuresOf(results), questions: results, warnings };
}

function unknownLabels({ graph }: Ontology, questions: readonly GoldQuestion[]): string[] {
  const paths = new Set(graph.paths());
  const isNode = (id: string): boolean => graph.byId(id) !== undefined && !graph.byId(id)?.stub;
  return questions.flatMap(({ intent, grades, file, line }) =>
    [...grades.keys()]
      .filter((key) => !(intent === "find-file" ? paths.has(key) : isNode(key)))
      .map((key) => `"${key}" (${file}:${line})`),
  );
}

function warningWithCases(what: string, cases: readonly string[]): string[] {
  return cases.length ? [`${what}: ${someOf(cases, SHOWN_IN_A_WARNING)}.`] : [];
}
