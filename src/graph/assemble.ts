import { at, unique } from "../base/collections.js";
import type { Link, Problem, Reference } from "../substrate/records.js";
import { type AssembledNode, type FileOutline, type Merged, mergeParts, type PartPlace } from "./merge.js";
import type { Edge } from "./model.js";
import { cleaned, describeStub, slug } from "./reference-text.js";
import { createResolver } from "./references.js";

export type { AssembledNode, FileOutline, PartPlace } from "./merge.js";

export interface Assembly {
  /** Stubs come last, and have no parts. */
  nodes: AssembledNode[];
  partsOf: PartPlace[][];
  edges: Edge[];
  problems: Problem[];
}

/** Joins what every file says into nodes and asserted edges. The same files give the same result. */
export function assemble(files: readonly FileOutline[], repo: string): Assembly {
  const merged = mergeParts(files);
  const { nodes, partsOf, problems } = merged;
  const { find, stubFor } = endFinder(merged, repo);
  const isNew = repeatFilter();
  const edges: Edge[] = [];
  for (const { file, links } of files) {
    for (const link of links) {
      const { type, line } = link;
      const from = find(link.source);
      const to = find(link.target);
      if (link.optional && !(from && to)) continue;
      const source = from ?? stubFor(link.source, file, line);
      const target = to ?? stubFor(link.target, file, line);
      const drifted = link.source.text !== source.id ? link.source : link.target.text !== target.id && link.target;
      if (source === target && (type === "ENRICHED_BY" ? source.labels[0] === "Sidecar" : drifted)) continue;
      if (!isNew(source.index, target.index, link)) continue;
      const edge: Edge = { source: source.index, target: target.index, type, inferred: !!link.inferred, file, line };
      const props = drifted ? { ...link.props, reference: drifted.text } : link.props;
      if (props) edge.props = props;
      edges.push(edge);
      if (type === "EXPOSES") addRoute(target, link);
      if (type === "SURFACES_FINDING" && source.location) target.location ??= source.location;
    }
  }
  return { nodes, partsOf, edges, problems };
}

interface EndFinder {
  find(reference: Reference): AssembledNode | undefined;
  stubFor(reference: Reference, file: string, line: number): AssembledNode;
}

function endFinder({ nodes, partsOf, byId }: Merged, repo: string): EndFinder {
  const resolve = createResolver([...nodes], byId, repo);
  const found = memoTable<AssembledNode | null>();
  const stubbed = memoTable<AssembledNode>();
  const stubs = new Map<string, AssembledNode>();
  const prefix = `${slug(repo)}_`;
  const addStub = (reference: Reference, file: string, line: number): AssembledNode => {
    const id = cleaned(reference) || reference.text;
    // A missing node has one stub, whether it is named with its repo, without it, or by its sidecar's file.
    const name = slug(id.replace(/\.md$/i, "")) || id;
    const key = name.startsWith(prefix) ? name.slice(prefix.length) : name;
    let stub = stubs.get(key);
    if (!stub) {
      const { label, title } = describeStub({ style: reference.style, text: id });
      stub = { index: nodes.length, id, labels: [label], title, file, line, props: {}, stub: true };
      stubs.set(key, stub);
      nodes.push(stub);
      partsOf.push([]);
    }
    return stub;
  };
  return {
    find: (reference) => byId.get(reference.text) ?? found(reference, () => resolve(reference) ?? null) ?? undefined,
    stubFor: (reference, file, line) => stubbed(reference, () => addStub(reference, file, line)),
  };
}

function memoTable<T>(): (reference: Reference, compute: () => T) => T {
  const styles: Record<string, Map<string, T>> = {};
  return ({ style, text }, compute) => {
    styles[style] ??= new Map();
    const known = styles[style].get(text);
    if (known !== undefined) return known;
    const value = compute();
    styles[style].set(text, value);
    return value;
  };
}

/** An edge repeats another that has the same ends, type and properties: a second route or line is news. */
function repeatFilter(): (source: number, target: number, link: Link) => boolean {
  const firstFrom: Map<number, Link>[] = [];
  const later = new Set<string>();
  const facts = ({ type, props, inferred }: Link): string => `${type} ${inferred} ${JSON.stringify(props)}`;
  return (source, target, link) => {
    firstFrom[source] ??= new Map();
    const first = at(firstFrom, source).get(target);
    if (!first) return Boolean(at(firstFrom, source).set(target, link));
    if (first.type === link.type && facts(first) === facts(link)) return false;
    const key = `${source} ${target} ${facts(link)}`;
    return !later.has(key) && Boolean(later.add(key));
  };
}

/** The first route is the handler's `route`; if it has several, `routes` lists them all. */
function addRoute({ props }: AssembledNode, link: Link): void {
  const { http_method: method, path } = link.props ?? {};
  if (typeof method === "string") props.http_method ??= method;
  if (typeof path !== "string") return;
  props.route ??= path;
  if (props.route !== path) props.routes = unique([props.routes ?? props.route, path].flat());
}
