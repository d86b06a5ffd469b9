// Code that matches leads to the code that it uses, and to the code that uses it. A test leads to what it tests.
import { groupBy, uniqueBy } from "../../../base/collections.js";
import { type Edge, type GraphNode, isExtracted } from "../../../index/graph/model.js";
import { otherEnd } from "../../../index/graph/walk.js";
import type { Candidate, Channel } from "../candidate.js";
import type { Ranker } from "../ranker.js";
import { bestMatches, type Followed, type Lead, linkShare, quote, type Source } from "./lead.js";

const SOURCES = 8;
/** A node with more edges than this leads everywhere. */
const MAX_DEGREE = 150;

export function codeLead(ranker: Ranker): Lead | undefined {
  const leading = ranker.ranked().slice(0, SOURCES);
  const isLeadingSource = (file: Candidate): boolean =>
    file.isFile && file.kind === "product" && leading.some(({ subject }) => subject === file);
  const sources = bestMatches(ranker, isLeadingSource, SOURCES, 2);
  if (!sources.length) return undefined;
  const channelOf = (edge: Edge, { index }: GraphNode): Channel =>
    edge.source === index ? "usedByMatch" : "usesMatch";
  return { why: "the code that matches may hand the work on", follow: () => followEdges(ranker, sources, channelOf) };
}

export function testLead(ranker: Ranker): Lead | undefined {
  const { graph } = ranker.query;
  const tests = bestMatches(ranker, ({ kind }) => kind === "test", SOURCES, 3);
  const [best] = tests;
  if (!best) return undefined;
  // A test's file is named after what it tests, and imports it.
  const inFiles = tests.map(({ node, weight }) => ({ node: ranker.candidates.of(node).node, weight }));
  const files = uniqueBy(inFiles, ({ node }) => node);
  const sources = [...tests.filter(({ node }) => node.kind !== "file"), ...files];
  if (!sources.some(({ node }) => graph.degree(node) > 0)) return undefined;
  return {
    query: tests
      .slice(0, 3)
      .map(({ node }) => node.title)
      .join(", "),
    why: "tests speak as users do, and these match: what they run may be the answer",
    follow: () => followEdges(ranker, sources, (edge, { index }) => (edge.source === index ? "runByTest" : undefined)),
  };
}

const HOW: Partial<Record<Channel, string>> = {
  usedByMatch: "is used by",
  usesMatch: "uses",
  runByTest: "is run by the test",
};

/** The channel by which an edge is followed from its source. Nothing if it is not followed. */
type ChannelOf = (edge: Edge, source: GraphNode) => Channel | undefined;

interface Step {
  edge: Edge;
  node: GraphNode;
  target: Candidate;
  channel: Channel;
}

function followEdges(ranker: Ranker, sources: readonly Source[], channelOf: ChannelOf): Followed {
  const { graph } = ranker.query;
  const followed: Followed = { read: sources.map(({ node }) => node), walked: [], found: [] };
  for (const { node: source, weight } of sources) {
    for (const [channel, steps] of groupBy(stepsFrom(ranker, source, channelOf), (step) => step.channel)) {
      const how = `${HOW[channel]} ${quote(source.title)}`;
      const byTarget = groupBy(steps, ({ target }) => target);
      for (const toTarget of byTarget.values()) {
        for (const { edge, node } of toTarget) {
          // A link says less the more files the source leads to, and the more code uses the same node.
          const share = linkShare(byTarget.size) * linkShare(graph.degree(node) / 5);
          const isTestedFile = edge.type === "COVERS" && source.kind === "file";
          const strength = isTestedFile ? weight : (weight * share) / toTarget.length;
          ranker.support(node, { channel: isExtracted(node) ? channel : "edge", strength, how });
          followed.walked.push(edge);
          followed.found.push(node);
        }
      }
    }
  }
  return followed;
}

/** The edges that lead to a note, or to the product's code in another file. */
function stepsFrom({ query: { graph }, candidates }: Ranker, source: GraphNode, channelOf: ChannelOf): Step[] {
  if (graph.degree(source) > MAX_DEGREE) return [];
  return graph.edges(source).flatMap((edge) => {
    const channel = edge.type === "CONTAINS" ? undefined : channelOf(edge, source);
    if (!channel) return [];
    const node = otherEnd(graph, edge, source);
    // Code must have a place. Anything else that has one is a test, a document or a finding about that place.
    const isCodeOrNote = node.labels[0] === "CodeNode" ? Boolean(node.location) : !node.location;
    if (node.stub || !isCodeOrNote) return [];
    const target = candidates.of(node);
    const isSameFile = target.isFile && target.sourcePath === source.location?.path;
    return target.isMain && !isSameFile ? { edge, node, target, channel } : [];
  });
}
