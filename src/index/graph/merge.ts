import { append, at, lazy, unique } from "../../base/collections.js";
import { labelKey } from "../../sources/substrate/labels.js";
import type { Link, NodePart, Problem } from "../../sources/substrate/records.js";
import type { GraphNode } from "./model.js";
import { slug } from "./reference-text.js";

export type AssembledNode = Omit<GraphNode, "digest">;
type PartOutline = Omit<NodePart, "sections">;
export type PartPlace = [fileIndex: number, partIndex: number];

/** What one file says, without its text. */
export interface FileOutline {
  file: string;
  fromSource?: true;
  parts: PartOutline[];
  links: Link[];
}

export interface Merged {
  nodes: AssembledNode[];
  /** For each node, the parts that it is made of, the leading one first. */
  partsOf: PartPlace[][];
  /** Also by the id of a companion that spells its partner's another way. */
  byId: Map<string, AssembledNode>;
  clashes: IdClash[];
}

/** A part that has the id of an earlier one, and is no companion to it. */
export interface IdClash {
  id: string;
  file: string;
  line: number;
  node: number;
}

export function clashProblem({ id, file, line }: IdClash, first: AssembledNode): Problem {
  const message = `the id "${id}" is also at ${first.file}:${first.line}: read as one node. Rename or remove one`;
  return { file, line, message };
}

/** Makes one node of the parts that share an id. */
export function mergeParts(files: readonly FileOutline[]): Merged {
  const merged: Merged = { nodes: [], partsOf: [], byId: new Map(), clashes: [] };
  const { nodes, partsOf, byId, clashes } = merged;
  const spell = labelSpeller();
  const partners = lazy(() => partnerIndex(nodes));
  const add = ({ file, fromSource }: FileOutline, part: PartOutline, place: PartPlace): void => {
    const node = byId.get(part.id) ?? (part.companion && !fromSource ? partnerOf(part, partners()) : undefined);
    if (node) {
      if (!part.companion && !fromSource) clashes.push({ id: part.id, file, line: part.line, node: node.index });
      if (!fromSource) addToNode(node, part, spell(part.label));
      byId.set(part.id, node);
      at(partsOf, node.index).push(place);
    } else if (!fromSource) {
      const { id, title, line, label } = part;
      const created: AssembledNode = { index: nodes.length, id, labels: [spell(label)], title, file, line, props: {} };
      addToNode(created, part, created.labels[0]);
      nodes.push(created);
      byId.set(id, created);
      partsOf.push([place]);
    }
  };
  // The part that creates a node must come before those that only add to it.
  for (const round of ["leading", "companion", "body"]) {
    files.forEach((file, fileIndex) => {
      file.parts.forEach((part, partIndex) => {
        const own = file.fromSource ? "body" : part.companion ? "companion" : "leading";
        if (own === round) add(file, part, [fileIndex, partIndex]);
      });
    });
  }
  return merged;
}

function addToNode(node: AssembledNode, part: PartOutline, label: string): void {
  if (!node.labels.includes(label)) node.labels.push(label);
  for (const [name, value] of Object.entries(part.props ?? {}))
    if (!Object.hasOwn(node.props, name)) node.props[name] = value;
  if (part.kind) node.kind ??= part.kind;
  if (part.location) node.location ??= part.location;
  if (part.aliases) node.aliases = unique([...(node.aliases ?? []), ...part.aliases]);
}

/** Labels that differ only in case are one label, spelled as it first was. */
function labelSpeller(): (label: string) => string {
  const byKey = new Map<string, string>();
  const spelled = new Map<string, string>();
  return (label) => {
    let spelling = spelled.get(label);
    if (spelling === undefined) {
      spelling = byKey.get(labelKey(label)) ?? label;
      byKey.set(labelKey(label), spelling);
      spelled.set(label, spelling);
    }
    return spelling;
  };
}

function partnerIndex(nodes: AssembledNode[]): Map<string, AssembledNode[]> {
  const index = new Map<string, AssembledNode[]>();
  for (const node of nodes) {
    if (node.labels[0] === "CodeNode") append(index, `Sidecar ${slug(node.id)}`, node);
    if (node.labels[0] === "Doc" && node.props.repo_rel_path) append(index, `Doc ${node.props.repo_rel_path}`, node);
  }
  return index;
}

/** A doc note joins its page's first row; a sidecar, the code whose id differs only in case or punctuation. */
function partnerOf(part: PartOutline, index: Map<string, AssembledNode[]>): AssembledNode | undefined {
  if (part.label === "Doc") {
    const rows = index.get(`Doc ${part.props?.repo_rel_path}`);
    return rows?.find(({ id }) => !id.includes("#")) ?? rows?.[0];
  }
  const fits = index.get(`${part.label} ${slug(part.id)}`);
  return fits?.length === 1 ? fits[0] : undefined;
}
