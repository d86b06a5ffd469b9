import { extracted } from "../support.js";

/** "METHOD route handler" for each endpoint. A handler's later routes have rows of their own, which call it. */
export async function routesOf(files) {
  const { nodes, edges } = await extracted(files);
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const handlerOf = (node) => {
    if (node.kind !== "endpoint") return node.title;
    const call = edges.find(
      ({ src, dst, type }) => src === node.id && type === "CALLS" && byId.get(dst).metadata.route,
    );
    return call ? byId.get(call.dst).title : "-";
  };
  return nodes
    .filter(({ metadata }) => metadata.route)
    .map((node) => `${node.metadata.http_method} ${node.metadata.route} ${handlerOf(node)}`)
    .sort();
}

/** The lines of a text, in order. */
export const lines = (text) =>
  text
    .trim()
    .split(/\s*\n\s*/)
    .sort();
