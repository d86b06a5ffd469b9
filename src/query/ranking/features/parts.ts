// The features by which a file's parts are ranked.
import { sum } from "../../../base/collections.js";
import type { GraphNode } from "../../../index/graph/model.js";
import type { Candidate, Channel } from "../candidate.js";
import type { Mention } from "../mentions.js";
import type { Query } from "../query.js";
import { COSINE_SCALE, similarityOf, similarityOfText } from "../similarity.js";
import type { Feature } from "./feature.js";
import { CALLABLE, logScaled } from "./kinds.js";
import { ownTerms, shareAsked, titleScore } from "./names.js";

interface Part {
  node: GraphNode;
  file: Candidate;
}

const VALUE = /^(?:variable|constant|field|config-key-consumer)$/;

/** These depend on the query alone, and are worked out once. */
export const FIXED_PART_FEATURES: Feature<Part>[] = [
  { name: "passage", relative: true, value: ({ node }, { whole }) => whole.scores.get(node.index) },
  { name: "headlinePassage", relative: true, value: ({ node }, { byHeadline }) => byHeadline.scores.get(node.index) },
  { name: "relatedPassage", relative: true, value: ({ node }, { byRelated }) => byRelated.scores.get(node.index) },
  { name: "vector", value: ({ node, file }, query) => COSINE_SCALE * similarityOf(file, query).ofNode(node.index) },
  { name: "titleVector", value: ({ node }, query) => COSINE_SCALE * similarityOfText(query, node.title) },
  { name: "coverage", value: ({ node }, query) => query.coverage(node.index) },
  { name: "title", relative: true, value: ({ node }, { byHeadline }) => titleScore(node.index, byHeadline) },
  { name: "wholeTitle", relative: true, value: ({ node }, { whole }) => titleScore(node.index, whole) },
  { name: "nameAsked", value: ({ node }, query) => shareAsked(ownTerms(node), query.byHeadline, query) ** 2 },
  { name: "nameAnywhere", value: ({ node }, query) => shareAsked(ownTerms(node), query.whole, query) ** 2 },
  { name: "named", value: ({ node }, query) => bestMention(query, isSame(node), ({ deliberate }) => deliberate) },
  { name: "namedShare", value: ({ node }, query) => bestMention(query, isSame(node), ({ share }) => share ** 2) },
  {
    name: "ownerNamed",
    value: ({ node }, query) => bestMention(query, isOwnerOf(node), (one) => one.deliberate || one.inHeadline),
  },
  {
    name: "frame",
    value: ({ node }, query) => {
      const depth = query.pasted().frames.indexOf(node);
      return depth >= 0 && 1 / Math.sqrt(1 + depth);
    },
  },
  { name: "quoted", value: ({ node }, query) => query.pasted().quoted.has(node) },
  { name: "callable", value: ({ node }) => CALLABLE.test(node.kind ?? "") },
  {
    name: "constructor",
    value: ({ node }) => node.kind === "constructor" || /\.(?:__init__|__new__|initialize)$/.test(node.title),
  },
  { name: "value", value: ({ node }) => VALUE.test(node.kind ?? "") },
  { name: "wholeFile", value: ({ node, file }) => node === file.node },
  {
    name: "lines",
    value: ({ node: { location, kind = "" } }) =>
      CALLABLE.test(kind) && logScaled((location?.end_line ?? 0) - (location?.line ?? 0), 100),
  },
  { name: "links", value: ({ node }, { graph }) => logScaled(graph.degree(node), 100) },
];

export const SUPPORT_PART_FEATURES: Feature<Part>[] = [
  { name: "runByTest", value: (part) => supportFor(part, "runByTest") },
  { name: "usedByMatch", value: (part) => supportFor(part, "usedByMatch") },
  { name: "usesMatch", value: (part) => supportFor(part, "usesMatch") },
  { name: "string", value: (part) => supportFor(part, "string") },
];

export const PART_FEATURES: Feature<Part>[] = [...FIXED_PART_FEATURES, ...SUPPORT_PART_FEATURES];

type NodeTest = (named: GraphNode) => boolean;

function isSame(node: GraphNode): NodeTest {
  return (named) => named === node;
}

function isOwnerOf(node: GraphNode): NodeTest {
  return ({ title }) => node.title.startsWith(`${title}.`);
}

/** The highest worth of a mention of a node that passes the test. */
function bestMention(query: Query, passes: NodeTest, worth: (mention: Mention) => number | boolean): number {
  let most = 0;
  for (const mention of query.mentions())
    if (Number(worth(mention)) > most && mention.nodes.some(passes)) most = Number(worth(mention));
  return most;
}

function supportFor({ node, file }: Part, wanted: Channel): number {
  const strengths = file.supports.map(({ part, channel, strength }) =>
    part === node && channel === wanted ? strength : 0,
  );
  return Math.min(1, sum(strengths));
}
