// A record that lacks part of the question leads to those that have the rest, and share a rare name with it.
import { unique } from "../../../base/collections.js";
import type { GraphNode } from "../../../index/graph/model.js";
import type { Ranker } from "../ranker.js";
import { fillAfter, type Visit } from "./hops.js";
import { type Lead, quote } from "./lead.js";
import { type SourceName, SourceText } from "./source-text.js";

const NAMES_SOUGHT = 16;
/** A name that more nodes have leads everywhere. */
const MAX_HOLDERS = 40;
const LINKS_TAKEN = 30;

interface Link {
  node: number;
  name: SourceName;
  strength: number;
  fill: number;
}

export function sharedNameLead(ranker: Ranker, visit: Visit): Lead | undefined {
  const { query } = ranker;
  const source = visit.candidate.node;
  const lacked = query.keyTerms.filter(({ uses }) => !visit.path.some(({ index }) => uses.inNode(index)));
  const missing = unique(lacked.map(({ word }) => word));
  // Code needs no such search: it has edges for the names in it.
  if (source.location || !missing.length) return undefined;
  const names = new SourceText(query, source).names().slice(0, NAMES_SOUGHT);
  if (!names.length) return undefined;
  const said = names.map(({ text }) => text);
  const some = (words: string[]): string => words.slice(0, 4).map(quote).join(", ");
  return {
    query: [...said, ...missing].join(", "),
    why: `${quote(source.title)} lacks ${some(missing)}, and names ${some(said)}`,
    follow: () => ({ read: [], walked: [], found: supportHolders(ranker, visit, names) }),
  };
}

function supportHolders(ranker: Ranker, { candidate, path, weight }: Visit, names: SourceName[]): GraphNode[] {
  const { graph, index } = ranker.query;
  const fillOf = fillAfter(ranker.query, path);
  const links = names.flatMap((name): Link[] => {
    const holders = index.nodesWithAll(name.terms).filter((node) => !path.some((earlier) => earlier.index === node));
    if (holders.length > MAX_HOLDERS) return [];
    const strength = weight * holders.length ** -0.25;
    return holders.map((node) => ({ node, name, strength, fill: fillOf(node) }));
  });
  const worth = ({ strength, fill, name }: Link): number => strength * (fill + name.nearness / 4);
  const best = links.filter((link) => worth(link) > 0).sort((a, b) => worth(b) - worth(a));
  return best.slice(0, LINKS_TAKEN).map(({ node, name: { text, nearness }, strength, fill }) => {
    const how = `shares ${quote(text)} with ${quote(candidate.node.title)}`;
    ranker.support(graph.node(node), { channel: "sharedName", strength, fill, nearness, how, from: candidate });
    return graph.node(node);
  });
}
