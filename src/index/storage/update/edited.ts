// The quick way after an edit that no other file can feel: link the edited files alone.
import { termsOf } from "../../../base/text/terms.js";
import { keepsCalls, keepsInterface } from "../../../sources/code/edits.js";
import { MENTIONS } from "../../graph/mentions.js";
import type { Graph, GraphNode } from "../../graph/model.js";
import { otherEnd } from "../../graph/walk.js";
import type { Corpus } from "../../search/corpus.js";
import type { FileRow } from "../header.js";
import type { Source } from "./source.js";
import type { OutlinedFile } from "./units.js";

/** Beyond this, linking everything is about as quick. */
const MOST_FILES = 100;
/** An edge of these types can start in one file and cite a line of the file that it leads to. */
const CITES_TARGET = /^(CONTAINS|EXPOSES)$/;

/** The files to link again, given the last generation's graph and files. Nothing means all of them. */
export function filesToRelink(
  source: Source,
  graph: Graph & Corpus,
  known: Map<string, FileRow>,
): Set<string> | undefined {
  const edited = [...source.digests].flatMap(([path, digest]) => (known.get(path)?.[2] === digest ? [] : path));
  if (known.size !== source.digests.size || edited.length > MOST_FILES) return undefined;
  const paths = new Set(edited);
  // The graph has the edited files as they were.
  const texts = new Map(edited.map((path) => [path, plain(JSON.stringify(source.facts.factsOf(path)))]));
  for (const path of edited) {
    const before = source.facts.earlierFactsOf(path, known.get(path)?.[2]);
    const after = source.facts.factsOf(path);
    if (!before) return undefined;
    const isNamedElsewhere = (name: string): boolean =>
      isInOtherFile(graph, name, path) ||
      [...texts].some(([other, text]) => other !== path && text.includes(plain(name)));
    if (!keepsInterface(before, after, isNamedElsewhere)) return undefined;
    const hasSameCalls = keepsCalls(before, after);
    for (const node of graph.inFile(path)) {
      // A test covers what its helpers call.
      if (node.props.test && !hasSameCalls && sourcesOf(graph, node, /^CALLS$/).some((other) => other !== path))
        return undefined;
      for (const other of sourcesOf(graph, node, CITES_TARGET)) paths.add(other);
    }
  }
  return paths;
}

/** Whether the substrate's own files say nothing of these files' nodes, and their references fit as they did. */
export function keepsNotes(graph: Graph, files: readonly OutlinedFile[], notes: Map<string, FileRow>): boolean {
  const isNoted = (node: GraphNode): boolean =>
    node.labels.length > 1 ||
    graph.sections(node).some(({ file }) => notes.has(file)) ||
    graph.hasEdge(node, ({ type, file }) => type !== MENTIONS && notes.has(file));
  return files.every(({ file, parts, code }) => {
    const nodes = graph.inFile(code?.path ?? "").filter((node) => node.file === file);
    return nodes.length === parts.length && nodes.every((node, i) => node.id === parts[i]?.id && !isNoted(node));
  });
}

function plain(text: string): string {
  return text.replace(/[-_]/g, "").toLowerCase();
}

function sourcesOf(graph: Graph, node: GraphNode, types: RegExp): string[] {
  const paths: string[] = [];
  graph.hasEdge(node, (edge) => {
    if (edge.target === node.index && types.test(edge.type))
      paths.push(otherEnd(graph, edge, node).location?.path ?? "");
    return false;
  });
  return paths;
}

/** Goes by the term for the whole name, which its other spellings have too. */
function isInOtherFile(graph: Graph & Corpus, name: string, path: string): boolean {
  const whole = termsOf(name).at(-1);
  return !whole || graph.uses(whole).nodes.some((node) => graph.node(node).location?.path !== path);
}
