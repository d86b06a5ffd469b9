// The subjects of a diff: the symbols that it edits, adds and removes.
import { groupBy, unique } from "../../../../base/collections.js";
import type { GraphNode } from "../../../../index/graph/model.js";
import type { Ontology } from "../../../tools/ontology.js";
import { fileSubject, type Subject } from "../subject.js";
import { importsOfRemoved, usesOfRemoved } from "../unaccounted.js";
import { editedNodes, nodesOf, type Sides } from "./edited.js";
import { type Declared, NO_OUTLINE, outlineOf } from "./line-owners.js";
import { type ChangedFile, changedSince, type Version } from "./versions.js";

export interface Subjects {
  subjects: Subject[];
  /** Changed files that the graph knows nothing of. */
  unindexed: string[];
  warnings: string[];
}

export async function diffSubjects(ontology: Ontology, ref: string): Promise<Subjects> {
  const { files, warnings } = await changedSince(ontology, ref);
  const subjects: Subject[] = [];
  const unindexed: string[] = [];
  for (const file of files) {
    const found = await subjectsIn(ontology, file);
    if (found) subjects.push(...found);
    else unindexed.push(file.path);
  }
  return { subjects, unindexed, warnings };
}

async function subjectsIn(ontology: Ontology, { path, before, after }: ChangedFile): Promise<Subject[] | undefined> {
  const { graph, source } = ontology;
  const change = before === undefined ? "added" : after === undefined ? "removed" : "edited";
  const file = fileSubject(ontology, path);
  const whole: Subject[] | undefined = file && [{ ...file, change }];
  if (!source.extracted || !before || after === null || (file && !after) || (!file && after)) return whole;

  const side = async (lines: Version): Promise<Sides["before"]> =>
    lines ? { lines, outline: await outlineOf(path, lines) } : { lines: [], outline: NO_OUTLINE };
  const sides = { before: await side(before), after: await side(after) };
  const gone = onlyIn(sides.before, sides.after);
  const removed = gone.map((declared) => removedSubject(ontology, path, declared));
  if (!after)
    return [{ name: path, kind: "file", change, nodes: [], broken: importsOfRemoved(ontology, path) }, ...removed];
  const edited = editedNodes(graph, path, sides);
  if (!edited) return [...(whole ?? []), ...removed];

  const added = new Set(onlyIn(sides.after, sides.before).flatMap((declared) => nodesOf(graph, path, declared)));
  const isKept = (node: GraphNode): boolean => !removed.some(({ nodes }) => nodes.includes(node));
  const symbols = [...groupBy(unique(edited).filter(isKept), ({ title }) => title)].map(
    ([name, nodes]): Subject => ({
      name,
      kind: "symbol",
      change: nodes.every((node) => added.has(node)) ? "added" : "edited",
      nodes,
    }),
  );
  // A graph from before the edit has no node for what is new.
  const unknown = onlyIn(sides.after, sides.before)
    .filter((declared) => !nodesOf(graph, path, declared).length)
    .map((declared): Subject => ({ name: titleOf(declared), kind: "symbol", change: "added", nodes: [] }));
  return [...symbols, ...unknown, ...removed];
}

/** What one version declares and the other does not. A class stands for its members, and a function for its locals. */
function onlyIn({ outline }: Sides["before"], other: Sides["before"]): Declared[] {
  const keys = new Set(other.outline.declared.map(({ key }) => key));
  const lone = outline.declared.filter(
    ({ key, parent, definition }) =>
      !keys.has(key) && (!parent || keys.has(parent.key)) && definition.kind !== "extension",
  );
  return [...new Map(lone.map((declared) => [declared.key, declared])).values()];
}

const titleOf = ({ owner, name }: Declared): string => (owner ? `${owner}.${name}` : name);

function removedSubject(ontology: Ontology, path: string, declared: Declared): Subject {
  const nodes = nodesOf(ontology.graph, path, declared);
  const isCalled = !declared.definition.test && !/^(function|method)$/.test(declared.parent?.definition.kind ?? "");
  const uses = !nodes.length && isCalled ? usesOfRemoved(ontology, path, declared) : {};
  return { name: titleOf(declared), kind: "symbol", change: "removed", nodes, ...uses };
}
