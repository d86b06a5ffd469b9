import { digest } from "../../base/digest.js";
import { plural } from "../../base/wording.js";
import { withCommits } from "../../index/history/commit-nodes.js";
import { History } from "../../index/history/history.js";
import { Searcher } from "../../index/search/searcher.js";
import type { SourceCoverage } from "../../index/storage/gaps.js";
import type { IndexedFiles } from "../../index/storage/header.js";
import type { CacheStatus, Snapshot } from "../../index/storage/snapshot.js";
import type { StoredGraph } from "../../index/storage/stored-graph.js";
import type { Settings } from "../../sources/substrate/settings.js";
import type { Substrate } from "../../sources/substrate/workspace.js";
import { withObservations } from "../observed/evidence.js";
import { Observations } from "../observed/observations.js";

/** What every tool works on: one generation of one repo's substrate. */
export interface Ontology {
  substrate: Substrate;
  settings: Settings;
  /** The checkout that the code nodes' locations are relative to, when it is known. */
  sourceRoot: string | undefined;
  source: SourceCoverage;
  /** What the graph lost to a limit or to damage. With any, no answer is HIGH and none is an all-clear. */
  losses: string[];
  /** The stamp and digest that each file had when it was indexed. */
  files: IndexedFiles;
  graph: StoredGraph;
  searcher: Searcher;
  /** The checkout's commits; empty where there are none. */
  history: History;
  /** What traces and access logs show. */
  observations: Observations;
  cache: CacheStatus;
  /** What every result about this ontology should say. */
  warnings: string[];
  /** Opens the workspace's other repos for as long as `work` runs. The warnings name those that would not open. */
  withSiblings?<Result>(work: (siblings: Ontology[], warnings: string[]) => Promise<Result>): Promise<Result>;
  /** Opens the graph of the stored rows for as long as `work` runs. Present while this one follows the source. */
  withFrozen?<Result>(work: (frozen: Ontology) => Promise<Result>): Promise<Result>;
  /** Opens a graph of the checkout alone for as long as `work` runs. Present when a hand-kept ontology has one. */
  withSource?<Result>(signal: AbortSignal, work: (source: Ontology) => Promise<Result>): Promise<Result>;
}

export function ontologyOf(substrate: Substrate, snapshot: Snapshot, history: History = new History()): Ontology {
  const { stored, graph, files, sourceRoot, cache } = snapshot;
  const { settings, losses, isLive, behind, skipped, unparsed } = stored.header;
  const extracted = isLive || Object.keys(settings.manifest.files).length > 0;
  const recorded = settings.manifest.files;
  const digestOf = (path: string): string | undefined => {
    if (isLive) return files.source().get(path)?.[2];
    return Object.hasOwn(recorded, path) ? recorded[path] : undefined;
  };
  const has = (path: string): boolean => digestOf(path) !== undefined;
  const source = { extracted, has, digestOf, isLive, behind, skipped, unparsed };
  const observations = new Observations(substrate, settings, graph);
  const searcher = new Searcher(graph, digest(substrate.dir), settings.synonyms);
  return {
    substrate,
    settings,
    sourceRoot,
    source,
    losses,
    files,
    graph: withObservations(withCommits(graph, history), observations),
    searcher,
    history,
    observations,
    cache,
    warnings: warningsAbout(substrate, snapshot, extracted),
  };
}

function warningsAbout(substrate: Substrate, { stored, graph, sourceRoot }: Snapshot, extracted: boolean): string[] {
  const { problemCount, losses } = stored.header;
  const warnings: string[] = [];
  if (!graph.nodeCount)
    warnings.push(
      substrate.unwritten
        ? `${sourceRoot} has no file to index.`
        : `lineage/${substrate.repo}/ holds no nodes. Run \`graph-retriever extract\` in a repository to fill it.`,
    );
  if (problemCount) {
    const problems = plural(problemCount, "problem");
    warnings.push(`The substrate has ${problems} in its files; \`graph-retriever doctor --problems\` lists them.`);
  }
  if (!sourceRoot && extracted) {
    warnings.push(
      "The source checkout is not known, so code is searched by its signatures and comments alone; pass --source DIR.",
    );
  }
  if (losses.length) warnings.push(`The graph is incomplete: ${losses.join("; ")}.`);
  return warnings;
}
