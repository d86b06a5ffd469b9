// A record leads to those that it is joined to, that it names, and that name it.
import { MENTIONS } from "../../../index/graph/mentions.js";
import type { Edge, GraphNode } from "../../../index/graph/model.js";
import { bareTitle } from "../../../index/graph/names.js";
import { otherEnd } from "../../../index/graph/walk.js";
import type { Support } from "../candidate.js";
import type { Ranker } from "../ranker.js";
import { fillAfter, type Visit } from "./hops.js";
import { type Followed, type Lead, quote } from "./lead.js";
import { SourceText } from "./source-text.js";

/** Of a record's own edges, and again of the mentions of it, only those to the best matches are followed. */
const NEIGHBOURS = 30;

type Link = Pick<Support, "channel" | "how" | "nearness">;

export function neighbourLead(ranker: Ranker, visit: Visit): Lead {
  return {
    why: `${quote(visit.candidate.node.title)} is among the best hits, and its neighbours may bear it out`,
    follow: () => supportNeighbours(ranker, visit),
  };
}

function supportNeighbours(ranker: Ranker, { candidate, path, weight }: Visit): Followed {
  const { query } = ranker;
  const { graph, whole } = query;
  const source = candidate.node;
  const text = new SourceText(query, source);
  const fillOf = fillAfter(query, path);
  const followed: Followed = { read: [source], walked: [], found: [] };
  /** The link is weaker the more `alternatives` there are to it, and when it leads back. */
  const step = (edge: Edge, node: GraphNode, link: Link, alternatives: number): void => {
    followed.walked.push(edge);
    followed.found.push(node);
    if (node.stub || node === source) return;
    const strength = (weight * alternatives ** -0.15) / (path.includes(node) ? 2 : 1);
    ranker.support(node, { ...link, strength, from: candidate, fill: fillOf(node.index) });
  };

  const all = graph.edges(source);
  const namesSource = (edge: Edge): boolean => edge.type === MENTIONS && edge.source !== source.index;
  const matchOf = (edge: Edge): number => whole.scores.get(edge.source === source.index ? edge.target : edge.source);
  const best = (edges: Edge[]): Edge[] => edges.sort((a, b) => matchOf(b) - matchOf(a)).slice(0, NEIGHBOURS);
  const title = quote(source.title);
  for (const edge of [...best(all.filter((one) => !namesSource(one))), ...best(all.filter(namesSource))]) {
    const node = otherEnd(graph, edge, source);
    const degree = graph.degree(node);
    const name = bareTitle(node.title).split(",")[0] ?? "";
    if (edge.type !== MENTIONS)
      step(edge, node, { channel: "edge", how: `is joined by ${edge.type} to ${title}` }, degree * all.length);
    else if (namesSource(edge)) step(edge, node, { channel: "names", how: `names ${title}` }, all.length ** 2);
    else if (!text.hasOnlyWithinNames(name))
      step(edge, node, { channel: "namedBy", how: `is named by ${title}`, nearness: text.nearness(name) }, degree);
    if (!node.stub || degree > NEIGHBOURS) continue;
    // An unresolved reference says nothing itself, but joins those that refer to it.
    const link: Link = { channel: "edge", how: `refers to ${quote(node.title)}, as ${title} does` };
    for (const onward of graph.edges(node))
      step(onward, otherEnd(graph, onward, node), link, (degree * all.length) ** 2);
  }
  return followed;
}
