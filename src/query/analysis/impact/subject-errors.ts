// What to tell a user whose subject fits several things, or none.
import { unique } from "../../../base/collections.js";
import { InputError } from "../../../base/errors.js";
import { nearNames } from "../../../base/near.js";
import type { Graph, GraphNode } from "../../../index/graph/model.js";
import { configKeyOf, fileNameOf, KEY_PROPS, routeOf } from "../../../index/graph/names.js";
import { ambiguityError, LONGEST_QUOTED, nearIds, nearNamesList } from "../../tools/lookup.js";

interface Candidate {
  name: string;
  kind: string;
  nodes: GraphNode[];
}

export function ambiguousSubject(text: string, candidates: Candidate[]): InputError {
  const isOnlyOfName = (name: string): boolean => candidates.filter((other) => other.name === name).length === 1;
  return ambiguityError(text, candidates, ({ name, kind, nodes: [node] }) =>
    !node || kind === "file" || (kind === "endpoint" && isOnlyOfName(name)) ? name : node.id,
  );
}

export function unknownSubject(graph: Graph, text: string): InputError {
  const paths = graph.paths();
  const names = [
    ...graph.withProp("route", ...KEY_PROPS).flatMap((node) => [routeOf(node), configKeyOf(node)]),
    ...graph.spelledLike(text.slice(0, LONGEST_QUOTED)).map(({ id, title }) => (id.includes(" ") ? title : id)),
  ];
  const near = unique([
    ...paths.filter((path) => fileNameOf(path) === fileNameOf(text)).slice(0, 3),
    ...nearNames(text, [...names.flatMap((name) => name ?? []), ...paths, ...paths.map(fileNameOf)], 5),
  ]);
  const shown = near.length ? near : nearIds(graph, text.slice(0, LONGEST_QUOTED));
  const remedy = nearNamesList(shown) ?? "Find it with `search`.";
  return new InputError(`Nothing in ${graph.repo} is called "${text}". ${remedy}`);
}
