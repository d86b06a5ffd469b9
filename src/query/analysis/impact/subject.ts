// From what the user typed to the nodes that it stands for. It never guesses between two.
import { isAbsolute, relative } from "node:path";
import { groupBy, unique } from "../../../base/collections.js";
import { InputError } from "../../../base/errors.js";
import { isIdentifier } from "../../../base/text/words.js";
import type { Graph, GraphNode } from "../../../index/graph/model.js";
import {
  bareTitle,
  configKeyOf,
  fileNameOf,
  fileStemOf,
  KEY_PROPS,
  nameKey,
  routeOf,
} from "../../../index/graph/names.js";
import type { SourceLine } from "../../../index/graph/source-lines.js";
import { memberNameOf } from "../../../index/graph/source-lines.js";
import { bareReference, exactMatches, MAX_REFERENCE_LENGTH } from "../../tools/lookup.js";
import { mentionsOf, type TextMention } from "../../tools/mentions.js";
import type { Ontology } from "../../tools/ontology.js";
import { nodesIn, pathsEndingWith } from "../../tools/places.js";
import { encloses, isCode, isFile, isKeyReader, nodesInFileOf, outermost, standsForFile } from "./code.js";
import { ambiguousSubject, unknownSubject } from "./subject-errors.js";

export interface Subject {
  /** A path, key, route or title, as the graph has it. */
  name: string;
  /** A `stub` is referred to but has no node. `text` is only named in what other nodes say. */
  kind: "file" | "folder" | "symbol" | "endpoint" | "config-key" | "node" | "stub" | "text";
  nodes: GraphNode[];
  /** The places that read a key which has no node of its own. */
  readers?: GraphNode[];
  /** Text that names it, and from which no edge was inferred. */
  mentions?: TextMention[];
  /** What a diff did to it. */
  change?: "edited" | "added" | "removed";
  /** Of what a diff removed: the code that still uses it, and the code that may. */
  broken?: Use[];
  possible?: Use[];
}

/** A line of code that has a name. */
export interface Use extends SourceLine {
  name: string;
}

export function resolveSubject(ontology: Ontology, typed: string): Subject {
  const { graph, sourceRoot } = ontology;
  const text = bareReference(typed);
  if (!text || text.length > MAX_REFERENCE_LENGTH)
    throw new InputError("Give the subject as a file, symbol, endpoint, configuration key or node id.");
  const byId = graph.byId(text);
  if (byId) return withMentions(ontology, subjectOf(graph, [byId]));

  const inRoot = sourceRoot && isAbsolute(text) ? relative(sourceRoot, text) : "..";
  const path = (inRoot.startsWith("..") ? text : inRoot).replaceAll("\\", "/").replace(/^\.\//, "");
  const found = firstFound([
    () => endpointSubjects(graph, text),
    () => fileSubjects(graph, path),
    () => subjectsInFile(graph, path),
    () => namedSubjects(graph, text),
    () => folderSubjects(graph, path),
  ]);
  if (found.length > 1) throw ambiguousSubject(text, found);
  if (found[0]) return withMentions(ontology, found[0]);
  const mentioned = withoutNode(ontology, path);
  if (!mentioned) throw unknownSubject(graph, text);
  return mentioned;
}

/** A file by its whole path, as git names it. Nothing when the graph knows nothing of it. */
export function fileSubject(ontology: Ontology, path: string): Subject | undefined {
  const nodes = nodesIn(ontology.graph, path);
  if (nodes.length) return withMentions(ontology, { name: path, kind: "file", nodes });
  // An extracted graph has a node for each of its files, so a namesake elsewhere is another file.
  return ontology.source.extracted ? undefined : withoutNode(ontology, path);
}

function subjectOf(graph: Graph, nodes: [GraphNode, ...GraphNode[]]): Subject {
  const [node] = nodes;
  if (node.stub) return { name: node.title, kind: "stub", nodes };
  if (node.location && standsForFile(graph, node)) {
    const [name, kind] = isFile(node) ? [node.location.path, "file" as const] : [node.title, "symbol" as const];
    return { name, kind, nodes: unique([node, ...nodesInFileOf(graph, node)]) };
  }
  const route = routeOf(node);
  if (route) return { name: route, kind: "endpoint", nodes };
  if (configKeyOf(node) && !isKeyReader(node)) return { name: node.title, kind: "config-key", nodes };
  return isCode(node) ? { name: node.title, kind: "symbol", nodes } : { name: node.id, kind: "node", nodes };
}

function endpointSubjects(graph: Graph, text: string): Subject[] {
  if (!/^([A-Za-z]+ +)?(https?:\/)?\//.test(text)) return [];
  return exactMatches(graph, text)
    .filter((node) => node.props.route ?? node.props.base_path)
    .map((node) => ({ name: routeOf(node) ?? node.title, kind: "endpoint", nodes: [node] }));
}

function fileSubjects(graph: Graph, path: string): Subject[] {
  const isWhole = graph.inFile(path).length > 0;
  const fits = isWhole ? [path] : /[./]/.test(path) ? pathsEndingWith(graph, path) : [];
  return fits
    .map((name): Subject => ({ name, kind: "file", nodes: nodesIn(graph, name) }))
    .filter(({ nodes }) => nodes[0]);
}

/** `path:12` is the innermost symbol at that line, and `path#name` or `path:name` the one of that name. */
function subjectsInFile(graph: Graph, text: string): Subject[] {
  const [, path = "", part = ""] = /^(.+\.\w+)(?:#|::?)(.+)$/.exec(text) ?? [];
  const line = Number(/^L?(\d+)(?:[-:]\w+)?$/.exec(part)?.[1]);
  return (path ? fileSubjects(graph, path) : []).flatMap((file) => {
    if (!line) {
      const named = file.nodes.filter((node) => spellings(node).includes(part));
      return symbolSubjects(graph, named);
    }
    const around = file.nodes.filter(
      ({ location: at }) => at?.line && at.line <= line && line <= (at.end_line ?? at.line),
    );
    const innermost = around.filter((node) => !around.some((other) => encloses(node, other)));
    return innermost.length ? symbolSubjects(graph, innermost) : file;
  });
}

function spellings(node: GraphNode): string[] {
  const title = bareTitle(node.title);
  const member = memberNameOf(node);
  const inFile = node.location ? `${fileStemOf(node.location.path)}.${member}` : member;
  return [node.title, title, member, inFile, node.id.slice(node.id.lastIndexOf(":") + 1), ...(node.aliases ?? [])];
}

function namedSubjects(graph: Graph, text: string): Subject[] {
  const name = text.replace(/\(\)$/, "").replace(/(?<=\w)(?:#|::)(?=\w)/, ".");
  const all = graph.named(nameKey(bareTitle(name))).filter(({ node }) => !node.stub && node.labels[0] !== "Finding");
  const own = all
    .filter(({ node, role }) => (role === "own" || role === "key") && !configKeyOf(node))
    .map(({ node }) => node);
  const titled = all.filter(({ node }) => isKeyReader(node) && node.title === name && configKeyOf(node) !== name);
  const code = [...own.filter(isCode), ...titled.map(({ node }) => node)];
  const key = configKeySubject(graph, name);
  const spelledSo = code.filter((node) => spellings(node).includes(name));
  const paths = unique(all.flatMap(({ node }) => node.location?.path ?? []));
  // The closest reading that finds anything: the exact spelling, a file's stem, any spelling, then any record.
  const readings = [
    () => [...(key?.name === name ? [key] : []), ...symbolSubjects(graph, spelledSo)],
    () => paths.filter((path) => fileStemOf(path) === name).flatMap((path) => fileSubjects(graph, path)),
    () => [...(key ? [key] : []), ...symbolSubjects(graph, code)],
    () => symbolSubjects(graph, own),
  ];
  return firstFound(readings);
}

function firstFound(readings: (() => Subject[])[]): Subject[] {
  for (const read of readings) {
    const found = read();
    if (found.length) return found;
  }
  return [];
}

/** Overloads are one symbol, and a class stands for its constructors. */
function symbolSubjects(graph: Graph, nodes: GraphNode[]): Subject[] {
  const groups = groupBy(outermost(nodes), (node) => (node.location ? `${node.location.path} ${node.title}` : node.id));
  return [...groups.values()].map((group) => subjectOf(graph, group as [GraphNode, ...GraphNode[]]));
}

/** A key, with the keys under it and whatever binds a prefix of it. */
function configKeySubject(graph: Graph, name: string): Subject | undefined {
  const relaxed = (key: string): string => (key.includes(".") ? key.replace(/[-_]/g, "") : key).toLowerCase();
  const spelled = graph.named(nameKey(name)).flatMap(({ node }) => configKeyOf(node) ?? []);
  const key = spelled.includes(name) ? name : (spelled.find((known) => nameKey(known) === nameKey(name)) ?? name);
  const [nodes, readers]: [GraphNode[], GraphNode[]] = [[], []];
  for (const node of graph.withProp(...KEY_PROPS)) {
    const own = isCode(node) ? configKeyOf(node) : undefined;
    if (!own) continue;
    if (`${relaxed(own)}.`.startsWith(`${relaxed(key)}.`)) (isKeyReader(node) ? readers : nodes).push(node);
    else if (node.props.prefix && relaxed(key).startsWith(`${relaxed(own)}.`)) readers.push(node);
  }
  if (nodes.length) return { name: key, kind: "config-key", nodes };
  return readers.length ? { name: key, kind: "config-key", nodes, readers } : undefined;
}

function folderSubjects(graph: Graph, path: string): Subject[] {
  const prefix = `${path.replace(/\/$/, "")}/`;
  const nodes = graph.paths().flatMap((at) => (at.startsWith(prefix) ? nodesIn(graph, at) : []));
  return nodes.length ? [{ name: prefix, kind: "folder", nodes }] : [];
}

/** The stubs of that name, and those of its members, whose ids have it as a word. */
function stubsNamed(graph: Graph, name: string): GraphNode[] {
  const own = graph.named(nameKey(name)).flatMap(({ node }) => (node.stub ? node : []));
  if (!isIdentifier(name)) return own;
  return [...own, ...graph.stubs().filter(({ id }) => id.split(/[^\p{L}\p{N}]+/u).includes(name))];
}

/** Hand-kept graphs refer to much that they have no node for, so stubs and text are part of the subject. */
function withMentions(ontology: Ontology, subject: Subject): Subject {
  const { graph } = ontology;
  const { kind, nodes } = subject;
  const unrepresented =
    kind === "file" ? !nodes.some((node) => standsForFile(graph, node)) : kind === "stub" || !nodes.length;
  const name = kind === "file" ? nameInText(subject.name) : subject.name;
  if (!unrepresented) {
    // No edge is inferred from text in the checkout, so its documents and unparsed files are searched.
    const isUnlinked = (node: GraphNode): boolean =>
      !!node.location && (node.labels[0] === "Doc" || node.props.inventory === true);
    const isDistinctive =
      ontology.sourceRoot &&
      isIdentifier(name) &&
      (kind !== "file" || fileSubjects(graph, fileNameOf(subject.name)).length === 1);
    return isDistinctive ? { ...subject, mentions: mentionsOf(ontology, name, isUnlinked) } : subject;
  }
  return { ...subject, nodes: unique([...nodes, ...stubsNamed(graph, name)]), mentions: mentionsOf(ontology, name) };
}

/** Prose calls a file by its class, unless that is an ordinary word. */
function nameInText(path: string): string {
  return isIdentifier(fileStemOf(path)) ? fileStemOf(path) : fileNameOf(path);
}

function withoutNode(ontology: Ontology, text: string): Subject | undefined {
  const bare = text.replace(/^[A-Z]+ +(?=\/)|\(\)$/g, "");
  const isPath = !bare.startsWith("/") && /\/|^(?=[^.]*\p{Lu})[^.]*\.[a-z]{1,4}$/u.test(bare);
  const name = isPath ? nameInText(bare) : bare;
  // Another folder's file, or another verb's route, is a near name, and what is said of it is not about this one.
  if (name !== text && exactMatches(ontology.graph, isPath ? fileNameOf(bare) : bare).length) return undefined;
  const nodes = unique([...stubsNamed(ontology.graph, bare), ...stubsNamed(ontology.graph, name)]);
  // An ordinary word is in much text that is not about any code.
  const mentions = isIdentifier(name) && !/\s/.test(name) ? mentionsOf(ontology, name) : [];
  return nodes.length || mentions.length ? { name, kind: nodes.length ? "stub" : "text", nodes, mentions } : undefined;
}
