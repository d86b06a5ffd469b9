// thin-sidecar and mis-description: an answer's sidecar is missing, says too little, or disagrees with its code node.

import { termsOf } from "../../../base/text/terms.js";
import type { Graph, GraphNode, NodeSection } from "../../../index/graph/model.js";
import { configKeyOf, nameKey, routeOf, textProp, wordKey } from "../../../index/graph/names.js";
import { wholeText } from "../../../query/tools/node.js";
import { textFileOf } from "../files.js";
import type { Proposal } from "../suggestion.js";
import { citeOf, type Detector } from "./context.js";

/** Distinct words besides the node's own name. One plain sentence on what the code does has more than this. */
const MIN_INFORMATIVE_WORDS = 6;
/** Sections that list names and files, and explain nothing. */
const LISTS = new Set(["concepts", "sources"]);
const PLACEHOLDER = /\b(?:to-?do|tbd|n\/a|none|unknown|pending|placeholder)\b/gi;
/** A parser's kinds, which agree with any role that a person gives the code. */
const SYNTACTIC_KINDS = new Set(["file", "module", "class", "interface", "type", "function", "method"]);
const OPENING_NAME = /^`([^`\n]{1,200})`/;
const FIRST_NAME = /^[^`.]{0,80}`([^`\n]{1,200})`/;
const ENDPOINT = /\b(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)[ `]{1,3}(\/[\w/{}:.-]{0,300})/g;

function sidecarText(graph: Graph, node: GraphNode): NodeSection[] {
  return wholeText(graph, node).filter(({ file, fromSource }) => !fromSource && !/\.jsonl?$/i.test(file));
}

function sidecarCite(graph: Graph, node: GraphNode): string {
  return citeOf(graph.edges(node).find(({ type }) => type === "ENRICHED_BY") ?? node);
}

const sourceOf = ({ location }: GraphNode): string => location?.path ?? "the code";
const whatToSay = ({ title }: GraphNode): string => `what ${title} does, who uses it, and how it fails.`;

export const thinSidecars: Detector = ({ graph, shown }) =>
  shown.flatMap((node): Proposal[] => {
    if (!node.labels.includes("Sidecar")) return [];
    const prose = sidecarText(graph, node).flatMap(({ name, text }) => (LISTS.has(name) ? [] : text));
    const text = prose.join(" ").replace(/\s+/g, " ").trim();
    const own = new Set(termsOf(`${node.id} ${node.title}`));
    const informative = new Set(termsOf(text.replace(PLACEHOLDER, "")).filter((term) => !own.has(term)));
    if (informative.size >= MIN_INFORMATIVE_WORDS) return [];
    return [
      {
        node_id: node.id,
        observed_problem: "thin-sidecar",
        evidence: `Its sidecar (${sidecarCite(graph, node)}) says ${text ? `only: ${text}` : "nothing."}`,
        suggested_refinement: `Enrich ${textFileOf(graph, node)}: ${whatToSay(node)}`,
        retriever_confidence: "HIGH",
      },
    ];
  });

/** Most code has no sidecar. One is missed only where a record cites it, or most code of the kind has one. */
export const missingSidecars: Detector = ({ run, graph, leading }) =>
  leading.flatMap((node): Proposal[] => {
    if (run.ontology.source.extracted || !graph.labels().get("Sidecar")) return [];
    if (node.labels[0] !== "CodeNode" || node.labels.includes("Sidecar")) return [];
    const citing = graph.edges(node).find(({ props }) => /__.*\.md\b/.test(String(props?.reference)));
    const peers = graph.tagged("kind", node.kind);
    const described = peers.and(graph.tagged("label", "Sidecar")).length;
    if (!citing && 2 * described <= peers.length) return [];
    const sign = citing ? `${citeOf(citing)} cites one` : `${described} of the ${peers.length} of its kind have one`;
    return [
      {
        node_id: node.id,
        observed_problem: "thin-sidecar",
        evidence: `It is in the answer, and has no sidecar, though ${sign}.`,
        suggested_refinement: `Write ${textFileOf(graph, node)} from ${sourceOf(node)}: ${whatToSay(node)}`,
        retriever_confidence: citing ? "HIGH" : "MEDIUM",
      },
    ];
  });

export const misDescriptions: Detector = ({ graph, shown }) =>
  shown.flatMap((node): Proposal[] => {
    if (node.labels[0] !== "CodeNode" || !node.labels.includes("Sidecar")) return [];
    const evidence = otherEndpoint(graph, node) ?? otherKind(graph, node) ?? otherSubject(graph, node);
    if (!evidence) return [];
    return [
      {
        node_id: node.id,
        observed_problem: "mis-description",
        evidence,
        suggested_refinement: `Check ${textFileOf(graph, node)} against ${sourceOf(node)}, and mend what is wrong.`,
        retriever_confidence: "HIGH",
      },
    ];
  });

/** Kinds that share a word, as `controller-class` and `controller` do, are one kind spelled two ways. */
function otherKind(graph: Graph, node: GraphNode): string | undefined {
  const claimed = textProp(node, "sidecar_kind")?.toLowerCase();
  const { kind } = node;
  if (!claimed || !kind || SYNTACTIC_KINDS.has(kind) || SYNTACTIC_KINDS.has(claimed)) return undefined;
  const words = termsOf(kind);
  if (claimed === kind || termsOf(claimed).some((word) => words.includes(word))) return undefined;
  const cite = sidecarCite(graph, node);
  return `The sidecar (${cite}) gives its kind as ${claimed}, and the code node (${citeOf(node)}) as ${kind}.`;
}

/** A sidecar that was copied, or left behind by a rename, opens with a peer's name or key and never has its own. */
function otherSubject(graph: Graph, node: GraphNode): string | undefined {
  const sections = sidecarText(graph, node);
  const [opening] = sections;
  const key = configKeyOf(node);
  // "Calls `other`" is a fair opening for a method, while "Reads `other.key`" is not for what reads another key.
  const name = (key ? FIRST_NAME : OPENING_NAME).exec(opening?.text.trim() ?? "")?.[1];
  const own = key ?? node.title;
  if (!opening || !name || sections.some(({ text }) => text.includes(own))) return undefined;
  const named = graph.named(nameKey(name)).flatMap(({ node, role }) => (role === (key ? "key" : "own") ? node : []));
  if (named.includes(node) || !named.some(({ kind, stub }) => kind === node.kind && !stub)) return undefined;
  return `The sidecar (${citeOf(opening)}) is about ${name}, and never names ${own} (${citeOf(node)}).`;
}

/** A sidecar may name other endpoints too, so it is wrong only if it opens with one and never names its own. */
function otherEndpoint(graph: Graph, node: GraphNode): string | undefined {
  const route = routeOf(node);
  const sections = sidecarText(graph, node);
  const [opening] = sections;
  const [first] = opening?.text.matchAll(ENDPOINT) ?? [];
  if (!route || !opening || !first) return undefined;
  const verb = textProp(node, "http_method")?.toUpperCase();
  const keyOf = (path: unknown): string => wordKey(String(path).replace(/[.:/]{1,3}$/, ""));
  const paths = [node.props.routes ?? node.props.route].flat().map(keyOf);
  // Either side may leave out a prefix under which the route is mounted.
  const isOwn = ([, method, path]: RegExpMatchArray): boolean =>
    (!verb || method === verb) && paths.some((own) => own.endsWith(keyOf(path)) || keyOf(path).endsWith(own));
  if (sections.some(({ text }) => [...text.matchAll(ENDPOINT)].some(isOwn))) return undefined;
  const claimed = `${first[1]} ${first[2]?.replace(/[.:]$/, "")}`;
  return `The sidecar (${citeOf(opening)}) says ${claimed}, and the code node (${citeOf(node)}) serves ${route}.`;
}
