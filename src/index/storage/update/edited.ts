// The quick way after a change: link again only the files that it can affect.
import type { Watcher } from "../../../base/pace.js";
import { affectedBy, type FactsChange } from "../../../sources/code/changes/affected.js";
import { keepsCalls } from "../../../sources/code/changes/declarations.js";
import type { ForeignCalls, Scope } from "../../../sources/code/link/scope.js";
import type { SharedDigests } from "../../../sources/code/link/shared-digests.js";
import { MENTIONS } from "../../graph/mentions.js";
import type { Graph, GraphNode } from "../../graph/model.js";
import { otherEnd } from "../../graph/walk.js";
import type { FileRow } from "../header.js";
import type { LinkedCode, LinkState, SourceUpdate } from "./source.js";
import type { OutlinedFile } from "./units.js";

/** Beyond this, linking everything is about as quick. */
const MOST_CHANGES = 100;

export interface Relinked extends LinkedCode {
  removed: string[];
}

/** Given the last generation's graph, files and state. Nothing means that every file has to be linked. */
export async function relinkAffected(
  source: SourceUpdate,
  graph: Graph,
  known: Map<string, FileRow>,
  last: LinkState,
  watcher: Watcher,
): Promise<Relinked | undefined> {
  const changes = changesIn(source, known);
  const affected = changes && affectedBy(changes, source.allFacts(), (path) => source.facts.textOf(path));
  if (!affected) return undefined;
  const paths = new Set(changes.map(({ path }) => path));
  const scopeOf = (shared: SharedDigests): Scope => {
    for (const path of source.digests.keys()) if (shared.get(path) !== last.shared.get(path)) affected.add(path);
    for (const { path, before, after } of changes)
      if (!before || !after || !keepsCalls(before, after)) affected.add(path);
    for (const path of [...affected, ...helperUsers(graph, affected)]) paths.add(path);
    return { has: ({ path }) => paths.has(path), foreignCalls: last.foreignCalls };
  };
  const { files, state } = await source.linked(watcher, scopeOf);
  const kept = [...last.foreignCalls].filter(([path]) => !paths.has(path));
  const foreignCalls = new Map([...state.foreignCalls, ...kept]);
  if (changesGuesses(source, last.foreignCalls, foreignCalls) || leavesLooseEdges(graph, paths, files))
    return undefined;
  const removed = changes.flatMap(({ path, after }) => (after ? [] : path));
  return { files, state: { shared: state.shared, foreignCalls }, removed };
}

function changesIn({ digests, facts }: SourceUpdate, known: Map<string, FileRow>): FactsChange[] | undefined {
  const paths = [...new Set([...known.keys(), ...digests.keys()])].filter(
    (path) => known.get(path)?.[2] !== digests.get(path),
  );
  if (paths.length > MOST_CHANGES) return undefined;
  const changes = paths.map((path) => ({
    path,
    before: facts.earlierFactsOf(path, known.get(path)?.[2]),
    after: digests.has(path) ? facts.factsOf(path) : undefined,
  }));
  return changes.every(({ path, before }) => before || !known.has(path)) ? changes : undefined;
}

/** A test covers what its helpers call. These are the files whose tests come to the test code in the given ones. */
function helperUsers(graph: Graph, paths: Set<string>): string[] {
  const reached = new Set([...paths].flatMap((path) => graph.inFile(path)).filter(({ props }) => props.test));
  for (const helper of reached)
    for (const caller of sourcesOf(graph, helper, "CALLS")) if (caller.props.test) reached.add(caller);
  return [...reached].map(pathOf);
}

/** No method is guessed at if any file of its language calls that name on a type from outside. */
function changesGuesses(source: SourceUpdate, before: ForeignCalls, after: ForeignCalls): boolean {
  const namesIn = (calls: ForeignCalls): Set<string> =>
    new Set([...calls].flatMap(([path, names]) => names.map((name) => `${name} ${path.slice(path.lastIndexOf("."))}`)));
  const [earlier, later] = [namesIn(before), namesIn(after)];
  const differing = [...earlier, ...later].filter((name) => earlier.has(name) !== later.has(name));
  const names = new Set(differing.map((name) => name.slice(0, name.lastIndexOf(" "))));
  return names.size > 0 && source.allFacts().some(({ code }) => code?.definitions.some(({ name }) => names.has(name)));
}

/** Whether a node has gone that a file which was not linked again has an edge to. */
function leavesLooseEdges(graph: Graph, paths: Set<string>, files: readonly OutlinedFile[]): boolean {
  const ids = new Set(files.flatMap(({ parts }) => parts.map(({ id }) => id)));
  const gone = [...paths].flatMap((path) => graph.inFile(path)).filter(({ id }) => !ids.has(id));
  return gone.some((node) => sourcesOf(graph, node).some((other) => !paths.has(pathOf(other))));
}

/** Whether the substrate's own files say nothing of these files' nodes, and their references fit as they did. */
export function keepsNotes(graph: Graph, { files, removed }: Relinked, notes: Map<string, FileRow>): boolean {
  const isNoted = (node: GraphNode): boolean =>
    node.labels.length > 1 ||
    graph.sections(node).some(({ file }) => notes.has(file)) ||
    graph.hasEdge(node, ({ type, file }) => type !== MENTIONS && notes.has(file));
  const isKept = ({ file, parts, code }: OutlinedFile): boolean => {
    const nodes = graph.inFile(code?.path ?? "").filter((node) => node.file === file);
    return nodes.length === parts.length && nodes.every((node, i) => node.id === parts[i]?.id && !isNoted(node));
  };
  return removed.length === 0 && files.every(isKept);
}

function pathOf({ location }: GraphNode): string {
  return location?.path ?? "";
}

/** Where the node's incoming edges start: those of one type, or of any that linking makes. */
function sourcesOf(graph: Graph, node: GraphNode, type?: string): GraphNode[] {
  const sources: GraphNode[] = [];
  graph.hasEdge(node, (edge) => {
    if (edge.target === node.index && (type ? edge.type === type : edge.type !== MENTIONS))
      sources.push(otherEnd(graph, edge, node));
    return false;
  });
  return sources;
}
