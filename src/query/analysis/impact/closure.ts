// Everything that a change reaches: first by edges, then by mentions.
import { MENTIONS } from "../../../index/graph/mentions.js";
import type { GraphNode } from "../../../index/graph/model.js";
import { edgesTo } from "../../tools/edges.js";
import type { TextMention } from "../../tools/mentions.js";
import type { Ontology } from "../../tools/ontology.js";
import { clientsIn } from "./clients.js";
import { isCode, isContract, isFile } from "./code.js";
import { CrossRepoLinks } from "./cross-repo.js";
import { isMention, isResult } from "./propagation.js";
import { ImpactSearch, stepAfter } from "./search.js";
import type { ImpactStep } from "./step.js";
import { inferredEdge } from "./step.js";
import type { Subject, Use } from "./subject.js";

interface Closure {
  /** One for each node, nearest first. The subject and its members are not among them, but for its endpoints. */
  dependents: ImpactStep[];
  /** Those that only a mention leads to. */
  mentions: ImpactStep[];
  /** Those at the depth limit that lead further. */
  frontier: ImpactStep[];
  /** Every node that is listed, or is a part of the subject. */
  listed: ReadonlySet<GraphNode>;
}

interface Bounds {
  depth: number;
  siblings: readonly Ontology[];
}

export function closureOf(home: Ontology, subjects: readonly Subject[], { depth, siblings }: Bounds): Closure {
  const repos = [home, ...siblings];
  const crossRepo = new CrossRepoLinks(repos);
  const search = new ImpactSearch(depth, crossRepo);
  const certain = search.from(firstSteps(home, subjects));
  const changed = certain.filter(({ effect }) => effect === "changed");
  const endpoints = changed.filter(({ node }) => node.props.route);
  const byMention = search.from([
    ...subjects.flatMap(({ name, mentions = [] }) => mentions.map((mention) => mentionStep(home, mention, name))),
    ...repos.flatMap((repo) =>
      endpoints.flatMap(({ node }) => clientsIn(repo, node).map((client) => mentionStep(repo, client, node.id))),
    ),
    ...certain.flatMap(mentionersOf),
  ]);

  const listed = new Set(changed.map(({ node }) => node));
  const ownEndpoints = endpoints.flatMap((endpoint) => asOwnEndpoint(endpoint, listed));
  const listNew = (steps: ImpactStep[]): ImpactStep[] =>
    steps.filter(({ node, effect }) => {
      if (!isResult(effect) || crossRepo.resolves(node) || listed.has(node)) return false;
      listed.add(node);
      return true;
    });
  const dependents = [...ownEndpoints, ...listNew(certain)];
  return { dependents, mentions: listNew(byMention), frontier: search.frontier(), listed };
}

function firstSteps(ontology: Ontology, subjects: readonly Subject[]): ImpactStep[] {
  // Files go first, so that their members are known to have changed with the whole file.
  const parts = subjects.flatMap(({ nodes }) => nodes).sort((a, b) => Number(isFile(b)) - Number(isFile(a)));
  return [
    ...parts.map((node): ImpactStep => ({ ontology, node, effect: "changed", hop: 0 })),
    ...subjects.flatMap(({ name, readers = [] }) => readers.map((node) => readerStep(ontology, node, name))),
    ...subjects.flatMap(({ name, broken = [] }) => broken.map((use) => brokenUseStep(ontology, use, name))),
  ];
}

function mentionStep(ontology: Ontology, mention: TextMention, target: string): ImpactStep {
  const via = inferredEdge(ontology, mention, MENTIONS, target);
  return { ontology, node: mention.node, effect: "affected", hop: 1, via };
}

/** The key has no node for an edge to lead to, but the reader's own row asserts that it reads it. */
function readerStep(ontology: Ontology, node: GraphNode, key: string): ImpactStep {
  const edge = inferredEdge(ontology, { node, cite: `${node.file}:${node.line}` }, "READS", key);
  return { ontology, node, effect: "affected", hop: 1, via: { ...edge, inferred: false } };
}

/** What was removed has no node, so no edge leads to it. A file that has its name outside any function imports it. */
function brokenUseStep(ontology: Ontology, { node, line }: Use, removed: string): ImpactStep {
  const cite = `${node.location?.path}:${line}`;
  const via = { ...inferredEdge(ontology, { node, cite }, "USES", removed), source_location: cite };
  return { ontology, node, effect: isFile(node) ? "importing" : "affected", hop: 1, via };
}

/** The endpoints of a changed controller are part of it, and yet the first thing that is asked about. */
function asOwnEndpoint({ ontology, node }: ImpactStep, changed: Set<GraphNode>): ImpactStep[] {
  const { graph } = ontology;
  const via = edgesTo(graph, node, "EXPOSES").find(({ source }) => changed.has(graph.node(source)));
  return via ? [{ ontology, node, effect: "affected", hop: 1, via }] : [];
}

/** Records count when they mention the subject or any affected code. Code counts only when it mentions the subject. */
function mentionersOf(step: ImpactStep): ImpactStep[] {
  const { ontology, node, effect } = step;
  if (effect !== "changed" && (effect === "enclosing" || !isCode(node))) return [];
  const takesCode = effect === "changed" && !isContract(node);
  return ontology.graph.edges(node).flatMap((edge) => {
    if (!isMention(edge) || edge.target !== node.index) return [];
    const mentioner = ontology.graph.node(edge.source);
    if (!takesCode && mentioner.labels.join() === "CodeNode") return [];
    return stepAfter(step, { node: mentioner, effect: isCode(mentioner) ? "exposing" : "affected", edge });
  });
}
