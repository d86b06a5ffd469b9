// Code that matches leads to the code that it uses, and to the code that uses it. A test leads to what it tests.
import { groupBy } from "../../../base/collections.js";
import { type Edge, type GraphNode, isExtracted } from "../../../index/graph/model.js";
import { otherEnd } from "../../../index/graph/walk.js";
import type { Channel } from "../candidate.js";
import type { Ranker } from "../ranker.js";
import { bestMatches, type Followed, type Lead, oneOf, quote, type Source } from "./lead.js";

const SOURCES = 8;
/** A node with more edges than this leads everywhere. */
const MAX_DEGREE = 150;

export function codeLead(ranker: Ranker): Lead | undefined {
  const leading = new Set(
    ranker
      .ranked()
      .slice(0, SOURCES)
      .map(({ subject }) => subject),
  );
  const sources = bestMatches(
    ranker,
    (file) => file.isFile && file.kind === "product" && leading.has(file),
    SOURCES,
    2,
  );
  if (!sources.length) return undefined;
  const channelOf = (edge: Edge, { index }: GraphNode): Channel =>
    edge.source === index ? "usedByMatch" : "usesMatch";
  return { why: "the code that matches may hand the work on", follow: () => spread(ranker, sources, channelOf) };
}

export function testLead(ranker: Ranker): Lead | undefined {
  const { graph } = ranker.query;
  const tests = bestMatches(ranker, ({ kind }) => kind === "test", SOURCES, 3);
  const [best] = tests;
  if (!best) return undefined;
  // A test's file is named after what it tests, and imports it.
  const files = [...groupBy(tests, ({ node }) => ranker.candidates.of(node).node)].map(([node, [first]]) => ({
    node,
    weight: first?.weight ?? 0,
  }));
  const sources = [...tests.filter(({ node }) => node.kind !== "file"), ...files];
  if (!sources.some(({ node }) => graph.degree(node) > 0)) return undefined;
  return {
    query: tests
      .slice(0, 3)
      .map(({ node }) => node.title)
      .join(", "),
    why: "tests speak as users do, and these match: what they run may be the answer",
    follow: () => spread(ranker, sources, (edge, { index }) => (edge.source === index ? "runByTest" : undefined)),
  };
}

const HOW: Partial<Record<Channel, string>> = {
  usedByMatch: "is used by",
  usesMatch: "uses",
  runByTest: "is run by the test",
};

function spread(
  ranker: Ranker,
  sources: readonly Source[],
  channelOf: (edge: Edge, source: GraphNode) => Channel | undefined,
): Followed {
  const { graph } = ranker.query;
  const followed: Followed = { read: sources.map(({ node }) => node), walked: [], found: [] };
  for (const { node: source, weight } of sources) {
    const steps = (graph.degree(source) > MAX_DEGREE ? [] : graph.edges(source)).flatMap((edge) => {
      const channel = edge.type === "CONTAINS" ? undefined : channelOf(edge, source);
      const node = channel && otherEnd(graph, edge, source);
      if (!channel || !node || node.stub || !node.location === (node.labels[0] === "CodeNode")) return [];
      const target = ranker.candidates.of(node);
      const isOwn = target.isFile && target.sourcePath === source.location?.path;
      return isOwn || (target.kind ?? "product") !== "product" ? [] : { edge, node, target, channel };
    });
    for (const [channel, alike] of groupBy(steps, (step) => step.channel)) {
      const byTarget = groupBy(alike, ({ target }) => target);
      for (const toTarget of byTarget.values()) {
        for (const { edge, node } of toTarget) {
          // What everything uses says little by being used, and a test file's namesake is one of one.
          const isNamesake = edge.type === "COVERS" && source.kind === "file";
          const share = isNamesake ? 1 : oneOf(byTarget.size) * oneOf(graph.degree(node) / 5);
          const strength = (weight * share) / (isNamesake ? 1 : toTarget.length);
          const how = `${HOW[channel]} ${quote(source.title)}`;
          ranker.support(node, { channel: isExtracted(node) ? channel : "edge", strength, how });
          followed.walked.push(edge);
          followed.found.push(node);
        }
      }
    }
  }
  return followed;
}
