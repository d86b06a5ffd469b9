// What to say when the graph lacks the subject, or has only weak leads.
import { unique } from "../../../../base/collections.js";
import { shellCommand } from "../../../../base/shell.js";
import { escapeRegExp } from "../../../../base/text/words.js";
import { plural } from "../../../../base/wording.js";
import type { Graph, GraphNode } from "../../../../index/graph/model.js";
import { configKeyOf } from "../../../../index/graph/names.js";
import { lackedTerms } from "../../../../query/ranking/missing-terms.js";
import { confidenceOf } from "../../../../query/ranking/model.js";
import type { Ranker } from "../../../../query/ranking/ranker.js";
import type { Result } from "../../../../query/ranking/results.js";
import { nearIds } from "../../../../query/tools/lookup.js";
import type { Ontology } from "../../../../query/tools/ontology.js";
import type { Draft, PlannerContext } from "../../../loop/planner.js";
import { nameOf, quoted } from "../wording.js";

const NEAREST = 3;
/** Files that were skipped for these reasons may hold what was asked for. Images and installed packages do not. */
const UNSEARCHED = ["oversized", "generated", "minified", "secret", "unreadable"];

/** `cause` says what is missing, where the caller knows better than the ranker. */
export function absentDraft(
  context: PlannerContext,
  ranker: Ranker,
  results: readonly Result[],
  probability: number,
  cause?: string,
): Draft {
  const { ontology, reading } = context;
  const { unknownNames } = reading;
  const what = cause ?? whatIsMissing(context, ranker, results.length > 0);
  const alike = unknownNames.slice(0, 1).flatMap((name) => namesLike(ontology.graph, name));
  const nearest = unique([...alike, ...results.map(({ node }) => node)].map(nameOf));
  const unsearched = unsearchedIn(ontology);
  const confidence = confidenceOf(probability);
  // A name may be defined in just the file that was too large to read.
  const mayHide = unsearched.length > 0 && (unknownNames.length > 0 || cause !== undefined);
  return {
    answer: [],
    summary: [
      `Not in this graph: ${what}.`,
      nearest.length > 0 && `Nearest: ${nearest.slice(0, NEAREST).join("; ")}.`,
      unsearched.length > 0 && `Not searched: ${unsearched.join(", ")}.`,
      unparsedIn(ontology),
    ]
      .filter(Boolean)
      .join(" "),
    confidence: mayHide && confidence === "HIGH" ? "MEDIUM" : confidence,
    confidence_reason: `${what}${mayHide ? ", but some files were skipped" : ""}`,
    probability,
    next_steps: nextSteps(context, ranker, results),
  };
}

function whatIsMissing({ reading, question }: PlannerContext, ranker: Ranker, hasResults: boolean): string {
  if (reading.unknownNames.length) return `it has never seen ${quoted(reading.unknownNames)}`;
  const lacked = lackedTerms(ranker);
  const unseen = lacked.filter(({ variants }) => !variants.length);
  const words = (unseen.length ? unseen : lacked).map(({ word }) => word);
  const missing = `nothing in it speaks of ${quoted(words.length ? words : [question])}`;
  return hasResults && !unseen.length ? `${missing} together with the rest` : missing;
}

/** What an unknown name may have meant: another key under the same prefix, or a name that is spelled nearly so. */
function namesLike(graph: Graph, name: string): GraphNode[] {
  const prefix = name.slice(0, name.lastIndexOf(".") + 1);
  const siblings = prefix ? graph.withProp("key").filter((node) => configKeyOf(node)?.startsWith(prefix)) : [];
  return [...siblings, ...nearIds(graph, name, NEAREST).flatMap((id) => graph.byId(id) ?? [])];
}

function unsearchedIn({ source: { skipped } }: Ontology): string[] {
  return UNSEARCHED.flatMap((reason) =>
    skipped[reason] ? `${plural(skipped[reason], "file")} skipped as ${reason}` : [],
  );
}

function unparsedIn({ source: { unparsed } }: Ontology): string {
  const counts = Object.entries(unparsed).map(([language, count]) => plural(count, `${language} file`));
  return counts.length ? `Searched as text, and not parsed: ${counts.join(", ")}.` : "";
}

/** Commands to type, each after what it is for. */
export function nextSteps({ ontology, reading }: PlannerContext, ranker: Ranker, [best]: readonly Result[]): string[] {
  const { keyTerms, ranking } = ranker.query;
  const [rarest] = keyTerms.filter(({ variants }) => variants.length).sort((a, b) => b.value - a.value);
  const sought = reading.unknownNames[0] ?? lackedTerms(ranker)[0]?.word;
  const steps: string[] = [];
  const suggest = (purpose: string, ...words: string[]): void => void steps.push(`${purpose}: ${shellCommand(words)}`);
  if (best) suggest("Read the nearest", "graph-retriever", "node", best.node.id);
  if (rarest)
    suggest(
      `See every use of ${quoted([rarest.word])}`,
      "graph-retriever",
      "search",
      "--regex",
      escapeRegExp(rarest.word),
    );
  if (sought && ontology.sourceRoot && unsearchedIn(ontology).length > 0)
    suggest("Look in the skipped files too", "git", "grep", "-iF", sought);
  if (!ranking.similarities && ranking.mode.requested_mode === "auto" && !reading.unknownNames.length)
    suggest("Search by meaning too, which helps when the words differ", "graph-retriever", "build", "--embeddings");
  return steps;
}
