import type { Graph, GraphNode } from "../../../index/graph/model.js";
import { configKeyOf, fileNameOf, routeOf } from "../../../index/graph/names.js";
import { otherEnd } from "../../../index/graph/walk.js";
import type { Ranking } from "../../../index/search/ranking.js";
import { namesIn } from "./names.js";
import { type Profile, profileOf } from "./profile.js";
import type { Rarity } from "./rarity.js";

/** A longer node says many things, so it is compared by the part that matched. */
const MAX_COMPARED_LENGTH = 3000;
const MAX_LINKED_CODE = 12;

export function nodeProfile(graph: Graph, rarity: Rarity, node: GraphNode, ranking: Ranking): Profile {
  const sections = graph.sections(node);
  let body = sections.flatMap(({ name, text }) => (name === "fields" ? [] : text)).join("\n");
  if (body.length > MAX_COMPARED_LENGTH) {
    const span = ranking.bestSpan(node);
    const matched = span && sections[span.section]?.text.slice(span.start, span.end);
    body = `${body.slice(0, MAX_COMPARED_LENGTH / 3)}\n${matched ?? ""}`;
  }
  const profile = profileOf(rarity, node.title, body);

  // The code that a record is tied to counts as named by it, though its text may never say so.
  const linked = graph.edges(node).flatMap((edge) => (edge.inferred ? [] : otherEnd(graph, edge, node)));
  for (const code of [node, ...linked].filter(({ location }) => location).slice(0, MAX_LINKED_CODE)) {
    const names = [fileNameOf(code.location?.path ?? ""), code.title, routeOf(code), configKeyOf(code)];
    for (const name of namesIn(names.join(" "))) if (!profile.names.has(name.key)) profile.names.set(name.key, name);
  }
  return profile;
}
