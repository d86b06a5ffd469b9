// Code that has a name where the graph has no edge to say so: a call that was not resolved, or one that no longer is.
import { posix } from "node:path";
import { compareText, groupBy, uniqueBy } from "../../../base/collections.js";
import { escapeRegExp, isIdentifier } from "../../../base/text/words.js";
import type { Graph, GraphNode } from "../../../index/graph/model.js";
import { fileStemOf, nameKey } from "../../../index/graph/names.js";
import { memberNameOf, type SourceLine } from "../../../index/graph/source-lines.js";
import { successorsOf } from "../../tools/edges.js";
import { isResolved, occurrencesOf } from "../../tools/occurrences.js";
import type { Ontology } from "../../tools/ontology.js";
import { isFile } from "./code.js";
import type { Subject, Use } from "./subject.js";

/** The names of a larger change are checked only so far. */
const MOST_NAMES = 200;

/** The lines outside `known` that have a subject's name, those in files that import the subject's first. */
export function possibleUses(ontology: Ontology, subjects: readonly Subject[], known: ReadonlySet<GraphNode>): Use[] {
  const { graph } = ontology;
  const named = groupBy(
    subjects.flatMap((subject) => namedNodes(graph, subject)),
    (node) => (isFile(node) ? fileStemOf(node.title) : memberNameOf(node)),
  );
  const found = [...named].slice(0, MOST_NAMES).flatMap(([name, nodes]) =>
    unresolvedOccurrences(ontology, name).flatMap((use) => {
      const isNear = nodes.some(({ location }) => hasInScope(graph, use.node, location?.path ?? ""));
      const isPossible = nodes.some(({ title, location }) => mayMean(use, name, location?.path ?? "", title !== name));
      return isNear || isPossible ? { ...use, name, isNear } : [];
    }),
  );
  found.sort((a, b) => Number(b.isNear) - Number(a.isNear) || compareText(a.node.id, b.node.id));
  const uses = [...subjects.flatMap(({ possible = [] }) => possible), ...found].filter(({ node }) => !known.has(node));
  return uniqueBy(uses, ({ node }) => node);
}

/** A file goes by what it defines at its top, or if that is not known by its own name. */
function namedNodes(graph: Graph, { kind, nodes, change }: Subject): GraphNode[] {
  if (change === "added") return [];
  if (kind === "symbol") return nodes.slice(0, 1).filter(({ props, kind }) => !props.test && kind !== "section");
  const file = kind === "file" ? nodes.find(isFile) : undefined;
  if (!file || file.props.test) return [];
  const members = successorsOf(graph, file, "CONTAINS");
  return (members.length ? members : [file]).filter(
    (node) => isIdentifier(fileStemOf(node.title)) && !node.title.includes(" "),
  );
}

/** Who still has the name of what a diff removed. It is `broken` where the name can mean nothing else. */
export function usesOfRemoved(
  ontology: Ontology,
  path: string,
  { name, owner }: { name: string; owner?: string },
): Pick<Subject, "broken" | "possible"> {
  const { graph } = ontology;
  const hasNamesake = graph.named(nameKey(name)).some(({ node }) => !node.stub && memberNameOf(node) === name);
  // No import leads to a deleted file, but its name is still where the import was.
  const importers = new Set(
    graph.fileAt(path) ? [] : occurrencesOf(ontology, fileStemOf(path)).map(({ node }) => node.location?.path),
  );
  const isBroken = ({ node }: SourceLine): boolean =>
    (isIdentifier(name) && !hasNamesake && !node.props.inventory) ||
    ((!owner || isIdentifier(name)) && (hasInScope(graph, node, path) || importers.has(node.location?.path)));
  const uses = unresolvedOccurrences(ontology, name, path).map((use) => ({ ...use, name }));
  return {
    broken: uses.filter(isBroken),
    possible: uses.filter(
      (use) => !isBroken(use) && (mayMean(use, name, path, !!owner) || hasInScope(graph, use.node, path)),
    ),
  };
}

/** The imports that name a deleted file, in files that import no other of its name. */
export function importsOfRemoved(ontology: Ontology, path: string): Use[] {
  const { graph } = ontology;
  const name = fileStemOf(path);
  const importsNamesake = ({ location }: GraphNode): boolean => {
    const file = graph.fileAt(location?.path ?? "");
    const imported = file ? successorsOf(graph, file, "IMPORTS") : [];
    return imported.some((target) => target.location?.path.split(/[/.]/).includes(name));
  };
  const imports = new RegExp(
    `\\b(?:import|from|require\\w*|include|use)\\b.*[./\\\\:]${escapeRegExp(name)}(?:\\.\\w+)?(?:["';]|$| import)`,
  );
  return occurrencesOf(ontology, name).flatMap((use) =>
    imports.test(use.text) && !importsNamesake(use.node) ? { ...use, name } : [],
  );
}

/** Whether the name may mean this definition in a file that does not import it. A plain word seldom does. */
function mayMean({ node }: SourceLine, name: string, path: string, isMember: boolean): boolean {
  const own = node.location?.path ?? "";
  // These languages load code by its name, with no import.
  const isGlobal = (isMember || /\.(rb|php|cs|swift)$/.test(path)) && posix.extname(own) === posix.extname(path);
  return isIdentifier(name) || isGlobal;
}

/** Occurrences that neither define the name nor lead, by an edge, to something that has it outside `removedFrom`. */
function unresolvedOccurrences(ontology: Ontology, name: string, removedFrom?: string): SourceLine[] {
  const { graph } = ontology;
  // A plain word is also a variable's name, so it counts only where it is called or is a member.
  const word = escapeRegExp(name);
  const asCode = /^\p{Ll}+$/u.test(name) ? new RegExp(`(?:\\.|->|:|import .*)${word}\\b|\\b${word}\\(`) : /(?:)/;
  const withHolder = new RegExp(`(?:(?<![\\w.])(\\w+)\\.)?${word}`, "g");
  // In `logging.getLogger`, the name is that of a module from outside.
  const isOfOurs = ({ node, text }: SourceLine): boolean => {
    const outside = [graph.fileAt(node.location?.path ?? "")?.props.external_imports].flat();
    return [...text.matchAll(withHolder)].some(([, holder]) => !holder || !outside.includes(holder));
  };
  return [...groupBy(occurrencesOf(ontology, name).filter(isOfOurs), ({ node }) => node)].flatMap(([node, lines]) =>
    memberNameOf(node) === name || isResolved(graph, node, name, removedFrom)
      ? []
      : (lines.find(({ text }) => asCode.test(text)) ?? []),
  );
}

/** Whether a node's file is that file, imports it, or is in its package in a language where that is enough. */
function hasInScope(graph: Graph, node: GraphNode, path: string): boolean {
  const own = node.location?.path ?? "";
  const isOnePackage = /\.(go|java|kt|scala|cs|swift)$/.test(path) && posix.dirname(own) === posix.dirname(path);
  const file = graph.fileAt(own);
  const target = graph.fileAt(path)?.index;
  return (
    own === path ||
    isOnePackage ||
    (!!file && graph.hasEdge(file, (edge) => edge.type === "IMPORTS" && edge.target === target))
  );
}
