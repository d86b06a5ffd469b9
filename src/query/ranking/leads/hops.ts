// A record leads to those that it is joined to, that it names, and that share a rare name with it.
import { sum, unique } from "../../../base/collections.js";
import { MENTIONS } from "../../../index/graph/mentions.js";
import type { Edge, GraphNode } from "../../../index/graph/model.js";
import { bareTitle } from "../../../index/graph/names.js";
import { otherEnd } from "../../../index/graph/walk.js";
import type { MatchedTerm } from "../../../index/search/lexical.js";
import type { Candidate, Support } from "../candidate.js";
import type { Query } from "../query.js";
import type { Ranker } from "../ranker.js";
import { type Followed, type Lead, quote } from "./lead.js";
import { SourceText } from "./source-text.js";

/** A question may rest on this many records at once, so each is weighed against those that rank below them. */
const JOINT_ANSWERS = 4;
const LEAST_WEIGHT = 0.2;
/** A record that adds no word was still reached from somewhere, and leading back there is no gain. */
const LEAST_FILL = 0.01;
/** With this much of the question, a record needs no other to lead to it. */
const OWN_START = 0.5;
const NEIGHBOURS = 30;
const NAMES_SOUGHT = 16;
const MAX_HOLDERS = 40;
const HOLDERS_TAKEN = 30;
/** A long question takes several hops, and one hop need fill no more than this many of its rarest word's worth. */
const WORDS_PER_HOP = 2.5;

/** A record that was read, and how likely it then was to be on the way to the answer. */
export interface Stop {
  candidate: Candidate;
  path: GraphNode[];
  weight: number;
}

/** The best record that has not been read, if it is worth reading. */
export function nextStop(ranker: Ranker): Stop | undefined {
  const ranked = ranker.ranked();
  const next = ranked.slice(0, JOINT_ANSWERS + 1).find(({ subject }) => !subject.isCode && !subject.path);
  if (!next) return undefined;
  const rest = sum(
    ranked.slice(JOINT_ANSWERS).map(({ subject, probability }) => (subject === next.subject ? 0 : probability)),
  );
  const weight = next.probability / (next.probability + rest);
  if (weight < LEAST_WEIGHT && next !== ranked[0]) return undefined;
  const candidate = next.subject;
  const worth = ({ strength, fill = 0 }: Support): number => strength * (fill + LEAST_FILL);
  const startsPath = ranker.query.share(({ uses }) => uses.inNode(candidate.best) > 0) >= OWN_START;
  const [via] = candidate.supports
    .filter((support) => support.from && (support.fill || !startsPath))
    .sort((a, b) => worth(b) - worth(a));
  candidate.path = [...(via?.from?.path ?? []), candidate.node];
  return { candidate, path: candidate.path, weight };
}

/** The question's terms that no node of a path has. */
export function lacking({ keyTerms }: Query, path: readonly GraphNode[]): MatchedTerm[] {
  return keyTerms.filter(({ uses }) => !path.some(({ index }) => uses.inNode(index)));
}

export function edgeLead(ranker: Ranker, stop: Stop): Lead {
  const { node } = stop.candidate;
  return {
    why: `${quote(node.title)} is among the best hits, and its neighbours may bear it out`,
    follow: () => walk(ranker, stop),
  };
}

function walk(ranker: Ranker, { candidate, path, weight }: Stop): Followed {
  const { query } = ranker;
  const { graph, whole } = query;
  const source = candidate.node;
  const text = new SourceText(query, source);
  const fillOf = filling(query, path);
  const endOf = (edge: Edge, from: GraphNode): number => (edge.source === from.index ? edge.target : edge.source);
  const isOwn = (edge: Edge): boolean => edge.type !== MENTIONS || edge.source === source.index;
  const nearest = (from: GraphNode, edges: Edge[]): Edge[] =>
    edges.sort((a, b) => whole.scores.get(endOf(b, from)) - whole.scores.get(endOf(a, from))).slice(0, NEIGHBOURS);
  const all = graph.edges(source);
  const edges = [
    ...nearest(source, all.filter(isOwn)),
    ...nearest(
      source,
      all.filter((edge) => !isOwn(edge)),
    ),
  ];
  const followed: Followed = { read: [source], walked: [], found: [] };
  const step = (
    edge: Edge,
    node: GraphNode,
    link: Pick<Support, "channel" | "how" | "nearness">,
    among: number,
  ): void => {
    followed.walked.push(edge);
    followed.found.push(node);
    if (node.stub || node === source) return;
    const strength = (weight * among ** -0.15) / (1 + Number(path.includes(node)));
    ranker.support(node, { ...link, strength, from: candidate, fill: fillOf(node.index) });
  };
  const title = quote(source.title);
  for (const edge of edges) {
    const node = otherEnd(graph, edge, source);
    const degree = graph.degree(node);
    const name = bareTitle(node.title).split(",")[0] ?? "";
    if (edge.type !== MENTIONS)
      step(edge, node, { channel: "edge", how: `is joined by ${edge.type} to ${title}` }, degree * all.length);
    else if (!isOwn(edge)) step(edge, node, { channel: "names", how: `names ${title}` }, all.length ** 2);
    else if (!text.hasOnlyWithinNames(name))
      step(edge, node, { channel: "namedBy", how: `is named by ${title}`, nearness: text.nearness(name) }, degree);
    // An unresolved reference says nothing itself, but joins those that refer to it.
    for (const onward of node.stub && degree <= NEIGHBOURS ? graph.edges(node) : []) {
      const link = { channel: "edge", how: `refers to ${quote(node.title)}, as ${title} does` } as const;
      step(onward, otherEnd(graph, onward, node), link, (degree * all.length) ** 2);
    }
  }
  return followed;
}

/** Searches for what the way so far lacks, among the records that have a name which its last one has. */
export function sharedNameLead(ranker: Ranker, { candidate, path, weight }: Stop): Lead | undefined {
  const { query } = ranker;
  const { graph, index } = query;
  const source = candidate.node;
  const missing = unique(lacking(query, path).map(({ word }) => word));
  // Code has edges for the names in it.
  const names = source.location || !missing.length ? [] : new SourceText(query, source).names().slice(0, NAMES_SOUGHT);
  if (!names.length) return undefined;
  const said = names.map(({ text }) => text);
  return {
    query: [...said, ...missing].join(", "),
    why:
      `${quote(source.title)} lacks ${missing.slice(0, 4).map(quote).join(", ")}, ` +
      `and names ${said.slice(0, 4).map(quote).join(", ")}`,
    follow: () => {
      const fillOf = filling(query, path);
      const links = names.flatMap((name) => {
        const holders = index
          .nodesWithAll(name.terms)
          .filter((node) => !path.some((earlier) => earlier.index === node));
        const strength = weight * holders.length ** -0.25;
        return holders.length > MAX_HOLDERS
          ? []
          : holders.map((node) => ({ node, name, strength, fill: fillOf(node) }));
      });
      const promise = ({ strength, fill, name }: (typeof links)[number]): number =>
        strength * (fill + name.nearness / 4);
      const taken = links
        .filter(promise)
        .sort((a, b) => promise(b) - promise(a))
        .slice(0, HOLDERS_TAKEN);
      for (const { node, name, strength, fill } of taken) {
        const how = `shares ${quote(name.text)} with ${quote(source.title)}`;
        ranker.support(graph.node(node), {
          channel: "sharedName",
          strength,
          fill,
          nearness: name.nearness,
          how,
          from: candidate,
        });
      }
      return { read: [], walked: [], found: taken.map(({ node }) => graph.node(node)) };
    },
  };
}

/** Of the question's value that the path lacks, the share that a node has, up to one hop's worth. */
function filling(query: Query, path: readonly GraphNode[]): (node: number) => number {
  const gaps = query.keyTerms.map(({ value, uses }) => ({
    uses,
    value: value * (1 - Math.min(1, Math.max(...path.map(({ index }) => uses.inNode(index))))),
  }));
  const oneHop = WORDS_PER_HOP * Math.max(...query.keyTerms.map(({ value }) => value));
  const wanted = Math.min(sum(gaps.map(({ value }) => value)), oneHop) + oneHop / 10;
  return (node) =>
    Math.min(1, sum(gaps.map(({ value, uses }) => value * Math.min(1, uses.inNode(node)))) / wanted) || 0;
}
