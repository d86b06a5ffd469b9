// Follows a change breadth first. Unlike `walk`, it may come to a node once for each effect.
import type { GraphNode } from "../../../index/graph/model.js";
import { isFile } from "./code.js";
import type { CrossRepoLinks } from "./cross-repo.js";
import { importersOf, isResult, type Propagation, propagationsFrom } from "./propagation.js";
import type { ImpactStep } from "./step.js";

export function stepAfter(parent: ImpactStep, { node, effect, edge }: Propagation, symbol?: string): ImpactStep {
  const hop = parent.hop + Number(isResult(effect));
  return { ontology: parent.ontology, node, effect, hop, via: edge, parent, symbol };
}

export class ImpactSearch {
  private readonly beyondDepth: ImpactStep[] = [];
  /** The effects that each node has had, each followed by its symbol if it has one. */
  private readonly seen = new Map<GraphNode, Set<string>>();

  constructor(
    private readonly depth: number,
    private readonly crossRepo: CrossRepoLinks,
  ) {}

  /** The starts and all that they lead to, nearest first, but for what an earlier call returned. */
  from(starts: readonly ImpactStep[]): ImpactStep[] {
    const reached: ImpactStep[] = [];
    const byHop: (ImpactStep[] | undefined)[] = [];
    const enqueue = (step: ImpactStep): void => {
      if (this.hasSeen(step)) return;
      if (step.hop > this.depth) this.beyondDepth.push(step);
      else {
        byHop[step.hop] ??= [];
        byHop[step.hop]?.push(step);
      }
    };
    starts.forEach(enqueue);
    for (const steps of byHop) {
      for (const step of steps ?? []) {
        if (this.hasSeen(step)) continue;
        const { node, effect, symbol = "" } = step;
        this.seen.set(node, (this.seen.get(node) ?? new Set<string>()).add(effect + symbol));
        reached.push(step);
        this.stepsAfter(step).forEach(enqueue);
      }
    }
    return reached;
  }

  /** The results at the depth limit that lead further. */
  frontier(): ImpactStep[] {
    const frontier = new Map<GraphNode, ImpactStep>();
    for (const beyond of this.beyondDepth.filter((step) => !this.hasSeen(step))) {
      let last = beyond.parent;
      while (last && !isResult(last.effect)) last = last.parent;
      if (last) frontier.set(last.node, last);
    }
    return [...frontier.values()];
  }

  private hasSeen({ node, effect, symbol }: Pick<ImpactStep, "node" | "effect" | "symbol">): boolean {
    const effects = this.seen.get(node);
    if (!effects) return false;
    if (symbol) return effects.has(effect + symbol);
    // A wider effect leads everywhere that a narrower one does.
    const isWithinAffected = effect !== "changed" && effect !== "overriding";
    return effects.has(effect) || effects.has("changed") || (isWithinAffected && effects.has("affected"));
  }

  private stepsAfter(step: ImpactStep): ImpactStep[] {
    const { ontology, node, effect, symbol } = step;
    const { graph } = ontology;
    const steps = propagationsFrom(graph, node, effect).flatMap((next) => {
      // From a changed symbol to its file, which is otherwise unchanged: only the imports of that symbol lead on.
      const entersFile = effect === "changed" && next.effect === "enclosing" && isFile(next.node);
      if (entersFile && !this.hasSeen({ node: next.node, effect: "changed" })) return stepAfter(step, next, node.title);
      return this.hasSeen(next) ? [] : stepAfter(step, next);
    });
    const importers = symbol ? importersOf(graph, node, symbol, effect === "enclosing") : [];
    return [...steps, ...importers.map((next) => stepAfter(step, next, symbol)), ...this.crossRepo.from(step)];
  }
}
