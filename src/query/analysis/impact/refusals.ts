// What to tell a user whose subject fits several things, or none.
import { unique } from "../../../base/collections.js";
import { InputError } from "../../../base/errors.js";
import { nearNames } from "../../../base/near.js";
import type { Graph, GraphNode } from "../../../index/graph/model.js";
import { configKeyOf, fileNameOf, KEY_PROPS, routeOf } from "../../../index/graph/names.js";
import { nearIds } from "../../tools/lookup.js";

const CANDIDATES_SHOWN = 20;

interface Candidate {
  name: string;
  kind: string;
  nodes: GraphNode[];
}

export function ambiguous(text: string, candidates: Candidate[]): InputError {
  const lines = candidates.slice(0, CANDIDATES_SHOWN).map(({ name, kind, nodes: [node] }) => {
    const byName =
      kind === "file" ||
      !node ||
      (kind === "endpoint" && candidates.filter((other) => other.name === name).length === 1);
    return `  ${byName ? name : node.id}`;
  });
  const rest = candidates.length - lines.length;
  return new InputError(
    [
      `"${text}" is ambiguous. Give one of these ${candidates.length}:`,
      ...lines,
      ...(rest ? [`  and ${rest} more`] : []),
    ].join("\n"),
  );
}

export function unknown(graph: Graph, text: string): never {
  const paths = graph.paths();
  const names = [
    ...graph.withProp("route", ...KEY_PROPS).flatMap((node) => [routeOf(node), configKeyOf(node)]),
    ...graph.spellings().map(([title, id]) => id ?? title),
  ];
  const near = unique([
    ...paths.filter((path) => fileNameOf(path) === fileNameOf(text)).slice(0, 3),
    ...nearNames(text, [...names.flatMap((name) => name ?? []), ...paths, ...paths.map(fileNameOf)], 5),
  ]);
  const shown = near.length ? near : nearIds(graph, text.slice(0, 300));
  const remedy = shown.length
    ? `Near names:\n${shown.map((name) => `  ${name}`).join("\n")}`
    : "Find it with `search`.";
  throw new InputError(`Nothing in ${graph.repo} is called "${text}". ${remedy}`);
}
