// Where one repo's graph leads into another's: a reference to a sibling's node, or an import of its package.
import { append } from "../../../base/collections.js";
import { RangeSet } from "../../../base/range-set.js";
import { type Graph, type GraphNode, nodesAt, realNodes } from "../../../index/graph/model.js";
import { cleaned, codeName, sidecarName, slug } from "../../../index/graph/reference-text.js";
import { createResolver } from "../../../index/graph/references.js";
import type { Ontology } from "../../tools/ontology.js";
import { externalImportsOf, moduleFinder } from "./modules.js";
import { observedCalls } from "./observed-calls.js";
import type { ImpactStep, PathEdge } from "./step.js";
import { inferredEdge } from "./step.js";

interface CrossRepoLink {
  ontology: Ontology;
  node: GraphNode;
  /** Absent when the two nodes are one thing, named in two graphs. */
  imports?: { inferred: boolean };
  /** Present when a trace shows the node calling it. */
  via?: PathEdge;
}

export class CrossRepoLinks {
  private readonly table: Map<GraphNode, CrossRepoLink[]> = new Map();

  constructor(repos: readonly Ontology[]) {
    if (repos.length < 2) return;
    for (const { callee, ...link } of observedCalls(repos)) append(this.table, callee, link);
    for (const owner of repos) {
      const others = repos.filter((other) => other !== owner);
      this.addReferences(owner, others);
      this.addImports(owner, others);
    }
  }

  from(step: ImpactStep): ImpactStep[] {
    return (this.table.get(step.node) ?? []).map(({ ontology, node, imports, via: call }): ImpactStep => {
      const { effect, hop } = step;
      if (call) return { ontology, node, effect: "affected", hop: hop + 1, via: call, parent: step };
      if (!imports) return { ontology, node, effect, hop, parent: step };
      // Calls are not resolved between repos, so an importer may use only what the change leaves alone.
      const inferred = imports.inferred || effect === "enclosing";
      const edge = inferredEdge(ontology, { node, cite: `${node.file}:${node.line}` }, "IMPORTS", step.node.id);
      const via = { ...edge, inferred };
      return { ontology, node, effect: "affected", hop: hop + 1, via, parent: step };
    });
  }

  /** Whether a stub is a sibling's node, which is then listed in its place. */
  resolves(node: GraphNode): boolean {
    return node.stub === true && this.table.has(node);
  }

  private addReferences(owner: Ontology, others: Ontology[]): void {
    const { graph } = owner;
    const packageKey = ({ props }: GraphNode): string => `${props.ecosystem} ${props.name}`;
    const packages = new Map(graph.ofKind("package").map((node) => [packageKey(node), node]));
    const namesakeOf = (node: GraphNode): GraphNode | undefined => {
      if (node.kind === "dependency") return packages.get(packageKey(node));
      // Short ids, such as a finding's, repeat from repo to repo, so only one that starts with the repo's name counts.
      if (!node.stub || !node.id.startsWith(graph.repo) || !/^[ :/]/.test(node.id.slice(graph.repo.length)))
        return undefined;
      return graph.byId(node.id) ?? graph.byId(node.id.slice(graph.repo.length + 1)) ?? codeCalled(graph, node.id);
    };
    for (const ontology of others) {
      for (const node of [...ontology.graph.ofKind("dependency"), ...ontology.graph.stubs()]) {
        const target = namesakeOf(node);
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

/** Whatever fits a reference has every word of the name in it, so only those nodes are tried. */
function codeCalled(graph: Graph, text: string): GraphNode | undefined {
  const reference = { style: "code", text } as const;
  const { name } = sidecarName(codeName(cleaned(reference)).name.replace(/\.md\b.*/i, ""));
  const holders = RangeSet.intersection(
    slug(name)
      .split(/[_#]/)
      .map((word) => graph.mayContain(word)),
  );
  const nodes = nodesAt(graph, holders.and(realNodes(graph)));
  const found = createResolver(nodes, new Map(nodes.map((node) => [node.id, node])), graph.repo)(reference);
  return found && graph.node(found.index);
}
