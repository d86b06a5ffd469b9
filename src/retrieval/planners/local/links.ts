// What a link between two nodes says: that they belong together, and that the question leads along it.
import { MENTIONS } from "../../../index/graph/mentions.js";
import type { Graph, GraphNode } from "../../../index/graph/model.js";
import { bareTitle } from "../../../index/graph/names.js";
import type { WalkRow } from "../../../query/tools/traverse.js";
import type { Candidate, Link } from "./board.js";
import type { LeadText, Name } from "./lead-text.js";

/** Against 1 for an asserted edge. */
const MENTION_STRENGTH = 0.7;
/**
 * How surely each kind of link is a hop. Their order is what the multi-hop questions bear out: a name in the
 * lead's own text, an asserted edge, a name that both texts have, the lead's name in another text,
 * a word of some longer name.
 */
const NAMES_BRIDGE = 1;
const EDGE_BRIDGE = 0.7;
const SHARED_NAME_BRIDGE = 0.65;
const NAMED_BY_BRIDGE = 0.6;
const PART_OF_NAME_BRIDGE = 0.3;
/** Notes cite code as evidence far more often than as the next step. */
const CITED_CODE = 0.6;
/** What a name gains when the question's words stand beside it; 0.02 of multi-hop recall. */
const NEARNESS_GAIN = 0.8;
const INTRODUCED = 0.3;
/** A link is worth the number of edges, or of nodes with the name, to the power of minus these. */
const HUB_DAMPING = 0.1;
const SHARED_DAMPING = 0.2;

/** `introduced` is true when the question's own words lead up to the node's name, so the hop is found. */
export function edgeLink(
  graph: Graph,
  from: Candidate,
  node: GraphNode,
  { via, direction, hop }: WalkRow,
  text: LeadText,
): Link & { introduced: boolean } {
  const damped = (of: GraphNode): number => graph.degree(of) ** -HUB_DAMPING;
  const strength = ((via.inferred ? MENTION_STRENGTH : 1) * damped(node) * damped(from.node)) / hop;
  const link = (bridge: number, how: string, introduced: boolean = false): Link & { introduced: boolean } => ({
    from,
    strength,
    bridge,
    how,
    introduced,
  });
  if (via.type !== MENTIONS || hop > 1) {
    const bridge = via.type === "CONTAINS" || hop > 1 ? 0 : EDGE_BRIDGE * strength;
    return link(bridge, hop > 1 ? "is two edges from" : `is joined by ${via.type} to`);
  }
  const weight = from.node.location || node.location ? CITED_CODE : 1;
  if (direction === "in") return link(weight * NAMED_BY_BRIDGE * damped(from.node), "names");
  const name = bareTitle(node.title).split(",")[0] ?? "";
  if (text.hasOnlyWithinNames(name)) return link(weight * PART_OF_NAME_BRIDGE * damped(node), "is named in part by");
  const nearness = text.nearness(name);
  const bridge = weight * NAMES_BRIDGE * (1 + NEARNESS_GAIN * nearness) * damped(node);
  return link(bridge, "is named by", nearness >= INTRODUCED);
}

/** The link to each of the `holders` nodes whose text has a name that the lead's has too. */
export function sharedNameLink(from: Candidate, { text, nearness }: Name, holders: number): Link {
  const bridge = SHARED_NAME_BRIDGE * (1 + NEARNESS_GAIN * nearness) * holders ** -SHARED_DAMPING;
  return { from, strength: 0, bridge, how: `shares “${text}” with` };
}
