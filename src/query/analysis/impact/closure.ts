// Everything that a change reaches, breadth first. Unlike `walk`, it may come to a node once for each effect.

import { MENTIONS } from "../../../index/graph/mentions.js";
import type { Edge, GraphNode } from "../../../index/graph/model.js";
import { otherEnd } from "../../../index/graph/walk.js";
import { walkedEdgeOf } from "../../tools/hits.js";
import type { Ontology } from "../../tools/ontology.js";
import { Crossings } from "./across.js";
import { clientsIn } from "./clients.js";
import { isCode, isContract, isFile } from "./code.js";
import { type Flow, flowsFrom, importersOf, isMention } from "./flow.js";
import type { Naming } from "./named-in.js";
import type { Subject, Use } from "./subject.js";
import type { PathEdge, Touch } from "./touch.js";

interface Closure {
  /** One for each node, nearest first. The subject and its members are not among them, but for its endpoints. */
  dependents: Touch[];
  /** Those that only a mention leads to. */
  mentions: Touch[];
  /** Those at the depth limit that lead further. */
  frontier: Touch[];
  /** Every node that is listed, or is a part of the subject. */
  listed: ReadonlySet<GraphNode>;
}

const isResult = ({ effect }: Touch): boolean => effect !== "changed" && effect !== "enclosing";

export function pathTo(touch: Touch): PathEdge[] {
  const path: PathEdge[] = [];
  for (let at: Touch | undefined = touch; at?.via; at = at.parent) {
    // Kept, so that paths which share a step share its edge.
    if (!("cite" in at.via)) at.via = pathEdgeOf(at.ontology, at.via);
    path.push(at.via);
  }
  return path.reverse();
}

interface Bounds {
  depth: number;
  siblings: readonly Ontology[];
}

export function closureOf(home: Ontology, subjects: readonly Subject[], { depth, siblings }: Bounds): Closure {
  const crossings = new Crossings([home, ...siblings]);
  const spread = new Spread(depth, crossings);
  // Files go first, so that their members are known to have changed with the whole file.
  const parts = subjects.flatMap(({ nodes }) => nodes).sort((a, b) => Number(isFile(b)) - Number(isFile(a)));
  const certain = spread.from([
    ...parts.map((node): Touch => ({ ontology: home, node, effect: "changed", hop: 0 })),
    ...subjects.flatMap(({ name, readers = [] }) =>
      readers.map((node) => naming(home, { node, cite: `${node.file}:${node.line}` }, name, "READS")),
    ),
    ...subjects.flatMap(({ name, broken = [] }) => broken.map((use) => brokenBy(home, use, name))),
  ]);
  const changed = certain.filter(({ effect }) => effect === "changed");
  const endpoints = changed.filter(({ node }) => node.props.route);
  const mentioned = spread.from([
    ...subjects.flatMap(({ name, namings = [] }) => namings.map((found) => naming(home, found, name, MENTIONS))),
    ...[home, ...siblings].flatMap((repo) =>
      endpoints.flatMap(({ node }) => clientsIn(repo, node).map((found) => naming(repo, found, node.id, MENTIONS))),
    ),
    ...certain.flatMap(mentionersOf),
  ]);

  const listed = new Set(changed.map(({ node }) => node));
  const held = endpoints.flatMap((endpoint) => asHeldEndpoint(endpoint, listed));
  const firstOfEach = (touches: Touch[]): Touch[] =>
    touches.filter(
      (touch) =>
        isResult(touch) && !crossings.resolves(touch.node) && !listed.has(touch.node) && listed.add(touch.node),
    );
  const [dependents, mentions] = [[...held, ...firstOfEach(certain)], firstOfEach(mentioned)];
  const frontier = new Map<GraphNode, Touch>();
  for (const beyond of spread.cut.filter((touch) => !spread.has(touch))) {
    let last = beyond.parent;
    while (last && !isResult(last)) last = last.parent;
    if (last) frontier.set(last.node, last);
  }
  return { dependents, mentions, frontier: [...frontier.values()], listed };
}

/** A node that names the subject, where the graph has no edge to say so. */
function naming(ontology: Ontology, { node, cite }: Naming, target: string, type: string): Touch {
  const via = { source: node.id, target, type, inferred: type === MENTIONS, cite, repo: ontology.graph.repo };
  return { ontology, node, effect: "affected", hop: 1, via };
}

/** What was removed has no node, so no edge leads to it. A file that has its name outside any function imports it. */
function brokenBy(ontology: Ontology, { node, line }: Use, target: string): Touch {
  const cite = `${node.location?.path}:${line}`;
  const via = {
    source: node.id,
    target,
    type: "USES",
    inferred: true,
    cite,
    source_location: cite,
    repo: ontology.graph.repo,
  };
  return { ontology, node, effect: isFile(node) ? "importing" : "affected", hop: 1, via };
}

/** The endpoints of a changed controller are part of it, and yet the first thing that is asked about. */
function asHeldEndpoint({ ontology, node }: Touch, changed: Set<GraphNode>): Touch[] {
  const { graph } = ontology;
  const edge = graph
    .edges(node)
    .find((edge) => edge.type === "EXPOSES" && edge.target === node.index && changed.has(otherEnd(graph, edge, node)));
  return edge ? [{ ontology, node, effect: "affected", hop: 1, via: edge }] : [];
}

/** Text about anything affected is of interest. Code that only has a name in it is, for the subject's own names. */
function mentionersOf(touch: Touch): Touch[] {
  const { ontology, node, effect } = touch;
  if (effect !== "changed" && (effect === "enclosing" || !isCode(node))) return [];
  return ontology.graph.edges(node).flatMap((edge) => {
    if (!isMention(edge) || edge.target !== node.index) return [];
    const mentioner = otherEnd(ontology.graph, edge, node);
    if ((effect !== "changed" || isContract(node)) && mentioner.labels.join() === "CodeNode") return [];
    return step(touch, { node: mentioner, effect: isCode(mentioner) ? "exposing" : "affected", edge });
  });
}

function step(parent: Touch, { node, effect, edge }: Flow, symbol?: string): Touch {
  const { ontology } = parent;
  const hop = parent.hop + Number(effect !== "changed" && effect !== "enclosing");
  return { ontology, node, effect, hop, via: edge, parent, symbol };
}

export function pathEdgeOf({ graph }: Ontology, edge: Edge): PathEdge {
  return { ...walkedEdgeOf(graph, edge), repo: graph.repo };
}

class Spread {
  /** What the depth limit kept out. */
  readonly cut: Touch[] = [];
  private readonly seen = new Map<GraphNode, Set<string>>();
  private readonly depth: number;
  private readonly crossings: Crossings;

  constructor(depth: number, crossings: Crossings) {
    this.depth = depth;
    this.crossings = crossings;
  }

  has({ node, effect, symbol = "" }: Pick<Touch, "node" | "effect" | "symbol">): boolean {
    const effects = this.seen.get(node);
    if (!effects) return false;
    // The wider effects include the narrower.
    if (
      !symbol &&
      (effects.has("changed") || (effects.has("affected") && effect !== "changed" && effect !== "overriding"))
    )
      return true;
    return effects.has(effect + symbol);
  }

  from(starts: readonly Touch[]): Touch[] {
    const reached: Touch[] = [];
    const levels: Touch[][] = [];
    const offer = (touch: Touch): void => {
      if (this.has(touch)) return;
      if (touch.hop > this.depth) this.cut.push(touch);
      else {
        levels[touch.hop] ??= [];
        levels[touch.hop]?.push(touch);
      }
    };
    starts.forEach(offer);
    for (const level of levels) {
      for (const touch of level ?? []) {
        if (this.has(touch)) continue;
        this.seen.set(
          touch.node,
          (this.seen.get(touch.node) ?? new Set<string>()).add(touch.effect + (touch.symbol ?? "")),
        );
        reached.push(touch);
        this.onward(touch).forEach(offer);
      }
    }
    return reached;
  }

  private onward(touch: Touch): Touch[] {
    const { ontology, node, effect, symbol } = touch;
    const { graph } = ontology;
    const steps = flowsFrom(graph, node, effect).flatMap((flow) => {
      const leavesSymbol =
        effect === "changed" &&
        flow.effect === "enclosing" &&
        isFile(flow.node) &&
        !this.has({ ...flow, effect: "changed" });
      if (leavesSymbol) return step(touch, flow, node.title);
      return this.has(flow) ? [] : step(touch, flow);
    });
    const importers = symbol ? importersOf(graph, node, symbol, effect === "enclosing") : [];
    return [...steps, ...importers.map((flow) => step(touch, flow, symbol)), ...this.crossings.from(touch)];
  }
}
