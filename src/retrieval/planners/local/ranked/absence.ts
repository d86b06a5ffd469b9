// What to say when the graph lacks the subject, or has only weak leads.
import { unique } from "../../../../base/collections.js";
import { escapeRegExp } from "../../../../base/text/words.js";
import { plural } from "../../../../base/wording.js";
import type { Graph, GraphNode } from "../../../../index/graph/model.js";
import { configKeyOf } from "../../../../index/graph/names.js";
import { confidenceOf } from "../../../../query/ranking/model.js";
import type { Ranker } from "../../../../query/ranking/ranker.js";
import type { Result } from "../../../../query/ranking/results.js";
import { lackedTerms } from "../../../../query/ranking/signals.js";
import { nearIds } from "../../../../query/tools/lookup.js";
import type { Ontology } from "../../../../query/tools/ontology.js";
import type { Draft, PlannerContext } from "../../../loop/planner.js";
import { nameOf, quoted } from "../wording.js";

const NEAREST = 3;
/** Files that were skipped for these reasons may hold what was asked for. Images and installed packages do not. */
const UNSEARCHED = ["oversized", "generated", "minified", "secret", "unreadable"];

export function absentDraft(
  context: PlannerContext,
  ranker: Ranker,
  results: readonly Result[],
  probability: number,
  cause?: string,
): Draft {
  const { ontology, reading, question } = context;
  const { unknownNames } = reading;
  const lacked = lackedTerms(ranker);
  const unseen = lacked.filter(({ variants }) => !variants.length);
  const words = (unseen.length ? unseen : lacked).map(({ word }) => word);
  const what =
    cause ??
    (unknownNames.length
      ? `it has never seen ${quoted(unknownNames)}`
      : `nothing in it speaks of ${quoted(words.length ? words : [question])}` +
        `${unseen.length || !results.length ? "" : " together with the rest"}`);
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

/** What an unknown name may have meant: another key under the same prefix, or a name one slip away. */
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

const shellQuoted = (text: string): string => `"${text.replace(/["$`]/g, ".")}"`;

/** Commands to type, each after what it is for. */
export function nextSteps({ ontology, reading }: PlannerContext, ranker: Ranker, [best]: readonly Result[]): string[] {
  const { keyTerms, ranking } = ranker.query;
  const [rarest] = keyTerms.filter(({ variants }) => variants.length).sort((a, b) => b.value - a.value);
  const sought = reading.unknownNames[0] ?? lackedTerms(ranker)[0]?.word;
  const steps = [
    best && !/["$`]/.test(best.node.id) && `Read the nearest: graph-retriever node "${best.node.id}"`,
    rarest &&
      `See every use of ${quoted([rarest.word])}: ` +
        `graph-retriever search --regex ${shellQuoted(escapeRegExp(rarest.word))}`,
    sought &&
      ontology.sourceRoot &&
      unsearchedIn(ontology).length > 0 &&
      `Look in the skipped files too: git grep -iF ${shellQuoted(sought)}`,
    !ranking.similarities &&
      ranking.mode.requested_mode === "auto" &&
      !reading.unknownNames.length &&
      "Search by meaning too, which helps when the words differ: graph-retriever build --embeddings",
  ];
  return steps.filter((step) => typeof step === "string" && step !== "") as string[];
}
