// From the lines that changed in a file to the symbols that they are in.
import { lazy } from "../../../../base/collections.js";
import { maskSecrets } from "../../../../base/secrets/mask.js";
import { escapeRegExp } from "../../../../base/text/words.js";
import type { Graph, GraphNode } from "../../../../index/graph/model.js";
import { bareTitle } from "../../../../index/graph/names.js";
import { definitionsAt, definitionsIn, sourceLinesOf } from "../../../../index/graph/source-lines.js";
import type { Import } from "../../../../sources/code/facts/code.js";
import { hunksOf, type LineRun, linesIn } from "./hunks.js";
import type { Declared, LineOwners } from "./line-owners.js";

const SIDES = ["before", "after"] as const;
type Side = (typeof SIDES)[number];
export interface ParsedVersion {
  lines: string[];
  owners: LineOwners;
}

type Sides = Record<Side, ParsedVersion>;

const COMMENT = /^\s*(?:\/\/|\/\*|\*(?:\s|\/|$)|#(?:\s|$)|--\s|""")/;
/** A line that only opens or closes a block or a list. Alignment moves such lines from one block to its neighbour. */
const EMPTY = /^[\s(){}[\];,]*$|^\s*(?:end|import \()\s*$/;

/** The nodes that the edit touches. Nothing when it touches the file as a whole, as a top-level statement does. */
export function editedNodes(graph: Graph, path: string, sides: Sides): GraphNode[] | undefined {
  const hunks = hunksOf(sides.before.lines, sides.after.lines);
  if (!hunks) return undefined;
  const importUsers = usersOfChangedImports(sides);
  if (!importUsers) return undefined;
  const touched = new Set<Declared>(importUsers);
  const nodes: GraphNode[] = [];
  const indexed = lazy(() => indexedSide(graph, path, sides));
  for (const hunk of hunks) {
    let isOutsideDefinitions = false;
    for (const side of SIDES) {
      const { lines, owners } = sides[side];
      for (const line of linesIn(hunk[side])) {
        const [text, holder] = [lines[line - 1] ?? "", owners.holders[line]];
        if (holder ? isBetweenMembers(holder, owners, text) : isInert(text, line, owners)) continue;
        if (holder) touched.add(holder);
        else isOutsideDefinitions = true;
      }
    }
    if (!isOutsideDefinitions) continue;
    const side = indexed();
    const around = side && indexedAround(graph, path, sides[side], hunk[side]);
    if (!around) return undefined;
    nodes.push(...around);
  }
  const [old, kept] = SIDES.map((side) => new Set(sides[side].owners.declared.map(({ key }) => key)));
  for (const declared of touched) {
    const isInBoth = old?.has(declared.key) && kept?.has(declared.key);
    const found = nodesOf(graph, path, declared, isInBoth);
    if (isInBoth && !found.length) return undefined;
    nodes.push(...found);
    // What is local to a function is a part of it.
    if (!isInBoth && isInFunction(declared)) nodes.push(...nodesOf(graph, path, declared.parent as Declared));
  }
  return nodes;
}

const isInFunction = ({ parent }: Declared): boolean =>
  /^(function|method|constructor|test)$/.test(parent?.definition.kind ?? "");

/** Whether a line outside any definition changes nothing by itself. Imports are dealt with by their users. */
function isInert(text: string, line: number, { importLines, declared, imports }: LineOwners): boolean {
  const isCode = declared.length > 0 || imports.length > 0;
  return !text.trim() || (isCode && (EMPTY.test(text) || COMMENT.test(text) || importLines.has(line)));
}

/** A new method comes with a blank line, which changes nothing in its class. */
function isBetweenMembers(holder: Declared, { declared }: LineOwners, text: string): boolean {
  if (!text.trim()) return true;
  const isFunction = /^(function|method|constructor|test|variable|constant)$/.test(holder.definition.kind);
  return !isFunction && (EMPTY.test(text) || COMMENT.test(text)) && declared.some(({ parent }) => parent === holder);
}

/** The definitions that use a name which is now imported from elsewhere. Nothing when any code might. */
function usersOfChangedImports({ before, after }: Sides): Declared[] | undefined {
  const keyOf = ({ specifier, members, alias }: Import): string => JSON.stringify([specifier, members, alias]);
  const onlyIn = (one: LineOwners, other: LineOwners): Import[] => {
    const keys = new Set(other.imports.map(keyOf));
    return one.imports.filter((own) => !keys.has(keyOf(own)));
  };
  const changed = [...onlyIn(before.owners, after.owners), ...onlyIn(after.owners, before.owners)];
  const users: Declared[] = [];
  for (const { alias, specifier } of changed) {
    if (alias === "*") continue;
    const name = alias ?? /\w+(?=\W*$)/.exec(specifier)?.[0] ?? specifier;
    const pattern = new RegExp(`(?<![\\w$])${escapeRegExp(name)}(?![\\w$])`);
    const uses = [before, after].flatMap(({ lines, owners }) =>
      lines.flatMap((text, i) =>
        !owners.importLines.has(i + 1) && pattern.test(text) ? { holder: owners.holders[i + 1] } : [],
      ),
    );
    // It is imported for its effects, or to be passed on.
    if (!uses.length) return undefined;
    users.push(...uses.flatMap(({ holder }) => holder ?? []));
  }
  return users;
}

/** With `ascends`, a definition that has no node, such as a field in some languages, is a part of its parent. */
export function nodesOf(graph: Graph, path: string, declared: Declared, ascends: boolean = false): GraphNode[] {
  const { name, owner, parent, definition } = declared;
  const titles = owner ? [`${owner}.${name}`, `${owner} ${name}`] : [name];
  const named = definitionsIn(graph, path).filter(
    ({ id, title }) =>
      titles.includes(title) || titles.includes(bareTitle(title)) || (!owner && id.endsWith(`:${name}`)),
  );
  const inPlace = named.filter(({ location }) => location?.line === definition.line);
  if (named.length) return inPlace.length ? inPlace : named;
  return ascends && parent ? nodesOf(graph, path, parent, true) : [];
}

/** The version that the graph was made from, if it is either. */
function indexedSide(graph: Graph, path: string, sides: Sides): Side | undefined {
  const indexed = graph.inFile(path).flatMap((node) => sourceLinesOf(graph, node));
  const fits = (side: Side): boolean => {
    const lines = maskSecrets(sides[side].lines.join("\n"), path).split("\n");
    return indexed.length > 0 && indexed.every(({ line, text }) => lines[line - 1]?.trim() === text.trim());
  };
  return SIDES.findLast(fits);
}

/** What the parser has no definition for, and the graph has a node: a section, or a handler with no name. */
function indexedAround(
  graph: Graph,
  path: string,
  { lines, owners }: ParsedVersion,
  range: LineRun,
): GraphNode[] | undefined {
  const { first, count } = range;
  const own = linesIn(range).filter((line) => !isInert(lines[line - 1] ?? "", line, owners));
  const holders = own.length
    ? own.map((line) => definitionsAt(graph, path, line)[0])
    : [definitionsAt(graph, path, first + count).find(({ location }) => (location?.line ?? first) < first)];
  return holders.includes(undefined) ? undefined : (holders as GraphNode[]);
}
