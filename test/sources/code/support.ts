import { readFileSync } from "node:fs";
import { join } from "node:path";
import { extract } from "../../../src/sources/code/extract.js";
import { scratchFolder, writeFiles } from "../../support/files.js";

export const outputOf = (root, name) => readFileSync(join(root, "lineage/shop", name), "utf8");

export const allOutputOf = (root) =>
  ["manifest.yaml", "nodes.jsonl", "edges.jsonl"].map((name) => outputOf(root, name)).join("");

/** Extracts a folder into itself, and gives the rows with short ways to ask about them. */
export async function extractIn(root, options = {}) {
  const result = await extract({ dir: root, workspace: root, repo: "shop", ...options });
  const rows = (name) =>
    outputOf(root, name)
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  const [nodes, edges] = [rows("nodes.jsonl"), rows("edges.jsonl")];
  const byId = new Map(nodes.map((node) => [node.id, node]));
  /** A file's path, or else the qualified name that ends the id. */
  const nameOf = (id) => (byId.get(id).kind === "file" ? byId.get(id).path : id.replace(/^.*? [\w-]+:/, ""));
  return {
    root,
    result,
    nodes,
    edges,
    node: (name) => nodes.find(({ id }) => nameOf(id) === name),
    /** "source -> target", with "?" after a guess. */
    links: (type) =>
      edges
        .filter((edge) => edge.type === type)
        .map(({ src, dst, metadata }) => `${nameOf(src)} -> ${nameOf(dst)}${metadata.ambiguous ? "?" : ""}`)
        .sort(),
    endpoints: () =>
      nodes
        .filter(({ metadata }) => metadata.route)
        .map(
          ({ id, kind, metadata }) =>
            `${metadata.http_method} ${metadata.route} ${kind === "endpoint" ? "-" : nameOf(id)}`,
        )
        .sort(),
    reads: () =>
      nodes
        .filter(({ kind }) => kind === "config-key-consumer")
        .map(({ metadata, path }) => `${metadata.key} ${path}`)
        .sort(),
  };
}

export const extracted = (files) => extractIn(writeFiles(scratchFolder(), files));
