import type { GraphNode } from "../../index/graph/model.js";
import type { Hit, WalkedEdge } from "../../query/tools/results.js";
import type { Evidence } from "../../query/tools/tool.js";

interface LedgerEntry {
  node: GraphNode;
  /** The iteration that first returned it. */
  iteration: number;
  read: boolean;
  /** It was among every node that passes a filter, has a name or lies in a closure. */
  enumerated: boolean;
}

/** What the tools have returned in one retrieval. Only these nodes can be answers. */
export class Ledger {
  private readonly nodes: Map<string, LedgerEntry> = new Map();
  private readonly walked: Map<string, WalkedEdge> = new Map();
  private readonly find: (hit: Hit) => GraphNode | undefined;

  constructor(find: (hit: Hit) => GraphNode | undefined) {
    this.find = find;
  }

  entry(id: string): LedgerEntry | undefined {
    return this.nodes.get(id);
  }

  /** In the order in which they were first returned. */
  entries(): LedgerEntry[] {
    return [...this.nodes.values()];
  }

  edges(): WalkedEdge[] {
    return [...this.walked.values()];
  }

  /** Returns the ids of the new nodes, and whether anything at all was new. */
  record(evidence: Evidence, iteration: number): { added: string[]; progressed: boolean } {
    const added: string[] = [];
    let progressed = false;
    const add = (hit: Hit): void => {
      const node = this.find(hit);
      if (!node) return;
      const known = this.nodes.get(node.id);
      const enumerated = evidence.exhaustive === true;
      if (known) known.enumerated ||= enumerated;
      else {
        this.nodes.set(node.id, { node, iteration, read: false, enumerated });
        added.push(node.id);
      }
    };
    for (const hit of evidence.hits) {
      add(hit);
      for (const node_id of hit.duplicates ?? []) add({ ...hit, node_id });
    }
    for (const id of evidence.read ?? []) {
      const entry = this.nodes.get(id);
      progressed ||= entry?.read === false;
      if (entry) entry.read = true;
    }
    for (const edge of evidence.walked ?? []) {
      const key = `${edge.source}\n${edge.type}\n${edge.target}`;
      progressed ||= !this.walked.has(key);
      this.walked.set(key, edge);
    }
    return { added, progressed: progressed || added.length > 0 };
  }
}
