import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { assemble } from "../../../src/index/graph/assemble.js";
import { clashProblem } from "../../../src/index/graph/merge.js";
import { listInputs } from "../../../src/sources/substrate/list-inputs.js";
import { readSettings } from "../../../src/sources/substrate/settings.js";
import { locateSubstrate } from "../../../src/sources/substrate/workspace.js";
import { workspaceWith } from "../../support/files.js";

/** Reads and assembles a workspace, with each edge as one line of text. */
export function load(workspace, options = {}) {
  const substrate = locateSubstrate({ workspace });
  const settings = readSettings(substrate);
  const listed = listInputs(substrate, settings, options);
  const files = listed.inputs.map(({ file, fromSource, path, read }) => ({
    file,
    fromSource,
    ...read(readFileSync(path)),
  }));
  const graph = assemble(files, substrate.repo);
  const nodes = graph.nodes.map((node) => ({
    ...node,
    sections: graph.partsOf[node.index].flatMap(([file, part]) => files[file].parts[part].sections),
  }));
  const name = (index) => `${nodes[index].stub ? "?" : ""}${nodes[index].id}`;
  return {
    inputs: listed.inputs,
    nodes,
    node: (id) => nodes.find((node) => node.id === id),
    edges: graph.edges,
    links: graph.edges.map((edge) => `${name(edge.source)} ${edge.type} ${name(edge.target)} @${edge.line}`),
    problems: [
      ...[settings, listed, ...files].flatMap(({ problems }) => problems),
      ...graph.clashes.map((clash) => clashProblem(clash, graph.nodes[clash.node])),
    ],
  };
}

export const loadFiles = (files) => load(workspaceWith(files));

export const problemAt = (file, line, pattern) => ({ file, line, message: expect.stringMatching(pattern) });
