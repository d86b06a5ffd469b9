import { onTestFinished } from "vitest";
import { indexHandleFor } from "../../src/retrieval/library/locate.js";
import { jsonl, workspaceWith } from "./files.js";

/** The workspace's current generation, open until the test ends. */
export async function ontologyAt(workspace, options = {}) {
  const handle = indexHandleFor({ workspace, ...options });
  const { ontology, release } = await handle.lease();
  onTestFinished(async () => {
    await release();
    await handle.close();
  });
  return ontology;
}

/** A workspace with these rows of nodes, and edges given as `[source, type, target, metadata]`. */
export const graphWorkspace = (nodes, edges = [], files = {}) =>
  workspaceWith({
    "nodes.jsonl": jsonl(nodes),
    "edges.jsonl": jsonl(edges.map(([src, type, dst, metadata]) => ({ src, type, dst, metadata }))),
    ...files,
  });

export const ontologyWith = (nodes, edges, files) => ontologyAt(graphWorkspace(nodes, edges, files));

export const idsOf = (hits) => hits.map((hit) => hit.node_id);
