// The subjects of a diff: the symbols that it edits, adds and removes.
import { groupBy, unique } from "../../../../base/collections.js";
import type { Ontology } from "../../../tools/ontology.js";
import { fileSubject, type Subject } from "../subject.js";
import { importsOfRemoved, usesOfRemoved } from "../unresolved-uses.js";
import { editedNodes, nodesOf, type ParsedVersion } from "./edited.js";
import { type Declared, lineOwnersOf, NO_OWNERS } from "./line-owners.js";
import { type ChangedFile, changedSince } from "./versions.js";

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
  // Symbols can be compared only where both versions are text, and the graph agrees on whether the file is still there.
  const isGraphInStep = (file !== undefined) === (after !== undefined);
  if (!source.extracted || !before || after === null || !isGraphInStep) return whole;

  const old = { lines: before, owners: await lineOwnersOf(path, before) };
  const now = after ? { lines: after, owners: await lineOwnersOf(path, after) } : { lines: [], owners: NO_OWNERS };
  const removed = onlyIn(old, now).map((declared) => removedSubject(ontology, path, declared));
  if (!after)
    return [{ name: path, kind: "file", change, nodes: [], broken: importsOfRemoved(ontology, path) }, ...removed];
  const edited = editedNodes(graph, path, { before: old, after: now });
  if (!edited) return [...(whole ?? []), ...removed];

  const added = onlyIn(now, old).map((declared) => ({
    name: titleOf(declared),
    nodes: nodesOf(graph, path, declared),
  }));
  const addedNodes = new Set(added.flatMap(({ nodes }) => nodes));
  const removedNodes = new Set(removed.flatMap(({ nodes }) => nodes));
  const kept = unique(edited).filter((node) => !removedNodes.has(node));
  const symbols = [...groupBy(kept, ({ title }) => title)].map(
    ([name, nodes]): Subject => ({
      name,
      kind: "symbol",
      change: nodes.every((node) => addedNodes.has(node)) ? "added" : "edited",
      nodes,
    }),
  );
  // A graph from before the edit has no node for what is new.
  const unindexed = added
    .filter(({ nodes }) => !nodes.length)
    .map(({ name }): Subject => ({ name, kind: "symbol", change: "added", nodes: [] }));
  return [...symbols, ...unindexed, ...removed];
}

/** What one version declares and the other does not. A class stands for its members, and a function for its locals. */
function onlyIn({ owners }: ParsedVersion, other: ParsedVersion): Declared[] {
  const keys = new Set(other.owners.declared.map(({ key }) => key));
  const lone = owners.declared.filter(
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
