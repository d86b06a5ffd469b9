// Where one repo's graph leads into another's: a reference to a sibling's node, or an import of its package.
import { append, lazy } from "../../../base/collections.js";
import type { GraphNode } from "../../../index/graph/model.js";
import { createResolver } from "../../../index/graph/references.js";
import type { Ontology } from "../../tools/ontology.js";
import { externalImportsOf, moduleFinder } from "./modules.js";
import { observedCalls } from "./observed-calls.js";
import type { PathEdge, Touch } from "./touch.js";

interface Crossing {
  ontology: Ontology;
  node: GraphNode;
  /** Absent when the two nodes are one thing, named in two graphs. */
  imports?: { inferred: boolean };
  /** Present when a trace shows the node calling it. */
  via?: PathEdge;
}

export class Crossings {
  private readonly table: Map<GraphNode, Crossing[]> = new Map();

  constructor(repos: readonly Ontology[]) {
    for (const { callee, ...crossing } of observedCalls(repos)) append(this.table, callee, crossing);
    for (const owner of repos) {
      const others = repos.filter((other) => other !== owner);
      if (others.length === 0) return;
      this.addReferences(owner, others);
      this.addImports(owner, others);
    }
  }

  from(touch: Touch): Touch[] {
    return (this.table.get(touch.node) ?? []).map(({ ontology, node, imports, via: call }): Touch => {
      const { effect, hop } = touch;
      if (call) return { ontology, node, effect: "affected", hop: hop + 1, via: call, parent: touch };
      if (!imports) return { ontology, node, effect, hop, parent: touch };
      // Calls are not resolved between repos, so an importer may use only what the change leaves alone.
      const inferred = imports.inferred || effect === "enclosing";
      const cite = `${node.file}:${node.line}`;
      const via = {
        source: node.id,
        target: touch.node.id,
        type: "IMPORTS",
        inferred,
        cite,
        repo: ontology.graph.repo,
      };
      return { ontology, node, effect: "affected", hop: hop + 1, via, parent: touch };
    });
  }

  /** Whether a stub is a sibling's node, which is then listed in its place. */
  resolves(node: GraphNode): boolean {
    return node.stub === true && this.table.has(node);
  }

  private addReferences(owner: Ontology, others: Ontology[]): void {
    const { graph } = owner;
    const resolve = lazy(() => {
      const real = graph.nodes.filter((node) => !node.stub);
      return createResolver(real, new Map(real.map((node) => [node.id, node])), graph.repo);
    });
    const packageKey = ({ props }: GraphNode): string => `${props.ecosystem} ${props.name}`;
    const packages = new Map(graph.ofKind("package").map((node) => [packageKey(node), node]));
    const meant = (node: GraphNode): GraphNode | undefined => {
      if (node.kind === "dependency") return packages.get(packageKey(node));
      // Short ids, such as a finding's, repeat from repo to repo, so only one that starts with the repo's name counts.
      if (!node.stub || !node.id.startsWith(graph.repo) || !/^[ :/]/.test(node.id.slice(graph.repo.length)))
        return undefined;
      const found =
        graph.byId(node.id) ??
        graph.byId(node.id.slice(graph.repo.length + 1)) ??
        resolve()({ style: "code", text: node.id });
      return found && graph.node(found.index);
    };
    for (const ontology of others) {
      for (const node of [...ontology.graph.ofKind("dependency"), ...ontology.graph.stubs()]) {
        const target = meant(node);
        if (!target) continue;
        append(this.table, target, { ontology, node });
        if (node.stub) append(this.table, node, { ontology: owner, node: target });
      }
    }
  }

  private addImports(owner: Ontology, others: Ontology[]): void {
    const find = moduleFinder(owner.graph);
    if (!find) return;
    for (const ontology of others) {
      for (const node of ontology.graph.ofKind("file")) {
        for (const specifier of externalImportsOf(ontology.graph, node)) {
          const { files, inferred } = find(specifier, node);
          for (const file of files) append(this.table, file, { ontology, node, imports: { inferred } });
        }
      }
    }
  }
}
