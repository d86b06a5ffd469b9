// Many small random graphs in one workspace, since to index each alone would take most of a test's time.
import fc from "fast-check";
import { graphWorkspace } from "../support/ontology.js";

/** Each graph has its own copy of the nodes `names`. `rows` are the edges of all, as `edges.jsonl` has them. */
export function randomGraphs(names, types, { minLength, maxLength, ...runs }) {
  const name = fc.constantFrom(...names);
  const samples = fc.sample(fc.array(fc.tuple(name, fc.constantFrom(...types), name), { minLength, maxLength }), runs);
  const graphs = samples.map((edges, n) => ({
    ids: names.map((name) => name + n),
    edges: edges.map(([source, type, target]) => [source + n, type, target + n]),
  }));
  const nodes = graphs.flatMap(({ ids }) => ids.map((id) => ({ id })));
  const rows = graphs.flatMap(({ edges }) => edges);
  return { graphs, rows, workspace: graphWorkspace(nodes, rows) };
}
