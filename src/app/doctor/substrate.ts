// The state of one repo's substrate, its index and its checkout.

import { compareText, sum } from "../../base/collections.js";
import { plural } from "../../base/wording.js";
import { type EmbeddingStatus, embeddingStatus } from "../../index/search/semantic/status.js";
import type { CacheStatus } from "../../index/storage/snapshot.js";
import type { Ontology } from "../../query/tools/ontology.js";
import type { SearchMode } from "../../query/tools/results.js";
import { type FeedbackList, listFeedback } from "../../retrieval/feedback/review.js";
import { freshnessOf } from "../../retrieval/freshness/index.js";
import { isBehindSource } from "../../retrieval/loop/outcome.js";
import type { Freshness } from "../../retrieval/loop/retrieval.js";
import type { Problem } from "../../sources/substrate/records.js";
import { countsOf, type GraphCounts } from "./counts.js";
import { errorIssue, type Issue, warningIf } from "./issue.js";

interface UnresolvedReference {
  reference: string;
  label: string;
  /** Where it is first made. */
  file: string;
  line: number;
  uses: number;
}

export interface SubstrateHealth extends GraphCounts {
  repo: string;
  generation: string;
  cache: CacheStatus;
  embeddings: EmbeddingStatus;
  search: SearchMode;
  source_root: string | null;
  freshness: Freshness;
  /** The source files that extraction left out, by reason. */
  skipped: Record<string, number>;
  /** The files that are searched only as text, by language or extension. */
  unparsed: Record<string, number>;
  /** Skipped and damaged files of the substrate. */
  problems: Problem[];
  unresolved: UnresolvedReference[];
  feedback: FeedbackList["counts"];
}

export async function examineSubstrate(ontology: Ontology): Promise<{ health: SubstrateHealth; issues: Issue[] }> {
  const { graph, searcher } = ontology;
  const feedback = examineFeedback(ontology);
  const freshness = await freshnessOf(ontology);
  const byPlace = (a: Problem | UnresolvedReference, b: Problem | UnresolvedReference): number =>
    compareText(a.file, b.file) || a.line - b.line;
  const unresolved = graph.stubs().map((stub): UnresolvedReference => {
    const uses = graph.edges(stub).filter((edge) => !edge.inferred).length;
    return { reference: stub.id, label: stub.labels[0], file: stub.file, line: stub.line, uses };
  });
  const health: SubstrateHealth = {
    repo: graph.repo,
    generation: graph.generation,
    ...countsOf(graph),
    cache: ontology.cache,
    embeddings: embeddingStatus(searcher.embeddable()),
    search: (await searcher.chooseMode(undefined)).mode,
    source_root: ontology.sourceRoot ?? null,
    // There is no answer here to cite anything.
    freshness: { ...freshness, reason: freshness.reason.replace(/^not cited, but /, "") },
    skipped: ontology.source.skipped,
    problems: [...graph.problems(), ...ontology.observations.problems].sort(byPlace),
    unparsed: ontology.source.unparsed,
    unresolved: unresolved.sort(byPlace),
    feedback: feedback.counts,
  };
  const issues = [...issuesOf(ontology, health), ...feedback.issues];
  return { health, issues: issues.map((issue) => ({ ...issue, repo: graph.repo })) };
}

function examineFeedback(ontology: Ontology): { counts: FeedbackList["counts"]; issues: Issue[] } {
  try {
    const { counts, warnings } = listFeedback(ontology);
    const message = `The feedback files have ${plural(warnings.length, "problem")}.`;
    const remedy = "`graph-retriever feedback list` names each, with its file and line.";
    return { counts, issues: warningIf(warnings.length > 0, message, remedy) };
  } catch (error) {
    return { counts: { open: 0, applied: 0, rejected: 0 }, issues: [{ ...errorIssue(error), severity: "warning" }] };
  }
}

function issuesOf({ source, losses }: Ontology, health: SubstrateHealth): Issue[] {
  const { cache, search, embeddings, freshness, problems, unresolved } = health;
  const rescan = source.extracted
    ? "Run `graph-retriever extract` again."
    : "Scan the source again with whatever wrote the substrate.";
  const damaged = new Set(problems.map(({ file }) => file)).size;
  const uses = sum(unresolved.map((reference) => reference.uses));
  return [
    ...losses.map((loss): Issue => {
      const remedy = source.extracted ? rescan : "`graph-retriever doctor --problems` says what to change.";
      return { severity: source.extracted ? "error" : "warning", message: `The graph is incomplete: ${loss}.`, remedy };
    }),
    ...warningIf(health.nodes === 0, "The substrate has no nodes.", "Run `graph-retriever extract` in the repository."),
    ...warningIf(
      problems.length > 0,
      `${plural(problems.length, "problem")} in ${plural(damaged, "file")}. Each costs only its own file or row.`,
      "`graph-retriever doctor --problems` lists each with its line and what to change.",
    ),
    ...warningIf(
      unresolved.length > 0,
      `${plural(unresolved.length, "unresolved reference")}, in ${plural(uses, "link")}. ` +
        "They can be walked through, but are no answer.",
      "`graph-retriever doctor --problems` lists them. Correct each to an id that `search` gives, or add its node.",
    ),
    ...warningIf(
      cache.write_error !== undefined,
      `Every command indexes afresh: ${cache.write_error}.`,
      "Set GRAPH_RETRIEVER_CACHE to a writable folder.",
    ),
    ...warningIf(
      search.fallback_reason !== undefined,
      search.mode === "lexical"
        ? `Search has fallen back to lexical: ${search.fallback_reason}`
        : `${embeddings.pending} of ${embeddings.eligible} texts are not embedded, and match by their words alone.`,
      "Run `graph-retriever build --embeddings`.",
    ),
    ...warningIf(
      source.extracted && health.source_root === null,
      "The source checkout is not known, so code is searched by its signatures and comments alone.",
      "Pass --source DIR, or set GRAPH_RETRIEVER_SOURCE.",
    ),
    ...warningIf(isBehindSource(freshness), `The substrate is behind its source: ${freshness.reason}`, rescan),
  ];
}
