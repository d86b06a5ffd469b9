import { sum, unique } from "../../base/collections.js";
import type { Link, Props, Reference } from "../../sources/substrate/records.js";
import {
  type AssembledNode,
  type FileOutline,
  type IdClash,
  type Merged,
  mergeParts,
  type PartPlace,
} from "./merge.js";
import type { Edge } from "./model.js";
import { CONCEPT_KIND, cleaned, describeStub, slug } from "./reference-text.js";
import { createResolver } from "./references.js";
import { repeatFilter } from "./repeats.js";

export type { AssembledNode, FileOutline, PartPlace } from "./merge.js";

export interface Assembly {
  /** Stubs come last, and have no parts. */
  nodes: AssembledNode[];
  partsOf: PartPlace[][];
  edges: Edge[];
  clashes: IdClash[];
}

/** Joins what every file says into nodes and asserted edges. The same files give the same result. */
export function assemble(files: readonly FileOutline[], repo: string): Assembly {
  const merged = mergeParts(files);
  const { nodes, partsOf, clashes } = merged;
  const { find, stubFor } = endFinder(merged, repo);
  const isNew = repeatFilter(sum(files.map(({ links }) => links.length)));
  const [findSource, findTarget] = [rememberingLast(find), rememberingLast(find)];
  const edges: Edge[] = [];
  for (const { file, links } of files) {
    for (const link of links) {
      const { type, line } = link;
      const from = findSource(link.source);
      const to = findTarget(link.target);
      if (link.optional && !(from && to)) continue;
      const source = from ?? stubFor(link.source, file, line);
      const target = to ?? stubFor(link.target, file, line);
      const inexact = inexactEnd(link, source, target);
      // Such a loop comes of a sidecar that has no code node, or of two spellings of one node.
      if (source === target && (type === "ENRICHED_BY" ? source.labels[0] === "Sidecar" : inexact)) continue;
      if (!isNew(source.index, target.index, link)) continue;
      const edge: Edge = { source: source.index, target: target.index, type, inferred: !!link.inferred, file, line };
      const props = inexact ? { ...link.props, reference: inexact.text } : link.props;
      if (props) edge.props = props;
      edges.push(edge);
      if (type === "EXPOSES") addRoute(target.props, link.props);
      if (type === "SURFACES_FINDING" && source.location) target.location ??= source.location;
    }
  }
  return { nodes, partsOf, edges, clashes };
}

/** The first end of a link that is not written as its node's id. */
function inexactEnd(link: Link, source: AssembledNode, target: AssembledNode): Reference | undefined {
  if (link.source.text !== source.id) return link.source;
  return link.target.text === target.id ? undefined : link.target;
}

interface EndFinder {
  find(reference: Reference): AssembledNode | undefined;
  stubFor(reference: Reference, file: string, line: number): AssembledNode;
}

function endFinder({ nodes, partsOf, byId }: Merged, repo: string): EndFinder {
  const resolve = createResolver([...nodes], byId, repo);
  const resolved = memoised((reference) => resolve(reference) ?? null);
  const stubs = new Map<string, AssembledNode>();
  const prefix = `${slug(repo)}_`;
  // A missing node has one stub, whether it is named with its repo, without it, or by its sidecar's file.
  const keyOf = memoised((reference) => {
    const id = cleaned(reference) || reference.text;
    const name = slug(id.replace(/\.md$/i, "").replace(CONCEPT_KIND, "")) || id;
    return name.startsWith(prefix) ? name.slice(prefix.length) : name;
  });
  const stubFor = (reference: Reference, file: string, line: number): AssembledNode => {
    const known = stubs.get(keyOf(reference));
    if (known) return known;
    const id = cleaned(reference) || reference.text;
    const { label, title } = describeStub({ style: reference.style, text: id });
    const stub: AssembledNode = { index: nodes.length, id, labels: [label], title, file, line, props: {}, stub: true };
    stubs.set(keyOf(reference), stub);
    nodes.push(stub);
    partsOf.push([]);
    return stub;
  };
  return { find: (reference) => byId.get(reference.text) ?? resolved(reference) ?? undefined, stubFor };
}

/** Most links share an end with the one before, and comparing two ids is cheaper than hashing one. */
function rememberingLast(find: EndFinder["find"]): EndFinder["find"] {
  let last: Reference | undefined;
  let node: AssembledNode | undefined;
  return (reference) => {
    if (last?.text !== reference.text || last.style !== reference.style) node = find(reference);
    last = reference;
    return node;
  };
}

function memoised<T>(compute: (reference: Reference) => T): (reference: Reference) => T {
  const styles: Record<string, Map<string, T>> = {};
  return (reference) => {
    styles[reference.style] ??= new Map();
    const known = styles[reference.style] as Map<string, T>;
    let value = known.get(reference.text);
    if (value === undefined) {
      value = compute(reference);
      known.set(reference.text, value);
    }
    return value;
  };
}

/** The first route is the handler's `route`; if it has several, `routes` lists them all. */
export function addRoute(props: Props, { http_method: method, path }: Props = {}): void {
  if (typeof method === "string") props.http_method ??= method;
  if (typeof path !== "string") return;
  props.route ??= path;
  if (props.route !== path) props.routes = unique([props.routes ?? props.route, path].flat());
}
