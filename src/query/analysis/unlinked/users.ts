// The code that has a symbol's name, where the graph has no edge to the symbol.
import { unique } from "../../../base/collections.js";
import { isTestPath } from "../../../base/path-kinds.js";
import { escapeRegExp, isIdentifier } from "../../../base/text/words.js";
import type { Graph, GraphNode } from "../../../index/graph/model.js";
import { memberNameOf } from "../../../index/graph/source-lines.js";
import { codeLineOf } from "../../tools/edges.js";
import { isResolved, namePattern, occurrencesOf } from "../../tools/occurrences.js";
import type { Ontology } from "../../tools/ontology.js";
import { isCallable, relatedTo, withMembers } from "../../tools/relations.js";
import { DATA_FILE, definitionsOf, IMPORT, type UnlinkedUse, withoutSentences } from "./code.js";

export type UserKind = "callers" | "users" | "subtypes" | "importers" | "tests";

const ANY_LINE = /(?:)/;

/** A word of prose, or the name of a variable, could be spelled so too. */
const isPlainWord = (name: string): boolean => !isIdentifier(name) && !/^[A-Z\d]{4,}$/.test(name);

/** With no `nodes`, `typed` may be qualified, as `Manifest.parse` is. */
export function unlinkedUsers(ontology: Ontology, typed: string, nodes: GraphNode[], wanted: UserKind): UnlinkedUse[] {
  const { graph } = ontology;
  const [name = typed, typedOwner] = nodes.length ? [typed] : typed.split(".").reverse();
  const owners = unique([typedOwner, ...nodes.map(({ title }) => title.split(".").at(-2))].flatMap((one) => one ?? []));
  const own = withMembers(graph, nodes);
  const overridden = nodes.flatMap((node) => [...relatedTo(graph, "all:in:overrides", node).keys()]);
  const isDistinctive =
    !isPlainWord(name) &&
    definitionsOf(graph, name).every((node) => own.has(node) || overridden.includes(node) || node.props.test);

  const word = escapeRegExp(name);
  const isUse = useTest(name, nodes, wanted);
  const withOwner = owners.map(
    (owner) => new RegExp(`${escapeRegExp(owner)}(?:\\(\\))?\\)?(?:\\.|::|->)${word}\\b`, "i"),
  );
  const withAnyClass = new RegExp(`\\b[A-Z]\\w*(?:\\.|::)${word}\\b`, "g");
  const quoted = new RegExp(`["']${word}["']`);
  const pattern = namePattern(name);

  const written = occurrencesOf(ontology, name).flatMap((at): UnlinkedUse[] => {
    const { node } = at;
    const path = node.location?.path ?? "";
    const text = withoutSentences(at.text);
    if (DATA_FILE.test(path) || (wanted === "tests" && !isTestPath(path))) return [];
    if (!pattern.test(text) || !isUse(text, node)) return [];
    const isQualified = withOwner.some((qualified) => qualified.test(text));
    const isDefinition = own.has(node) || (memberNameOf(node) === name && !isQualified);
    // `JSON.parse` is no use of `Manifest.parse`.
    const isOfOtherClass =
      owners.length > 0 && !isQualified && isPlainWord(name) && !pattern.test(text.replace(withAnyClass, ""));
    if (isDefinition || isOfOtherClass || isResolved(graph, node, name)) return [];
    const isString = nodes.length > 0 && quoted.test(text);
    return [{ node, at, likely: isQualified || (isDistinctive && !isString), why: `has the name ${name}` }];
  });
  const indirect = wanted === "callers" || wanted === "users" ? callersOfOverridden(graph, overridden) : [];
  return [...written, ...indirect.filter(({ node }) => !own.has(node))];
}

/** Whether a line that has the name uses it in the wanted way. */
function useTest(name: string, nodes: GraphNode[], wanted: UserKind): (text: string, holder: GraphNode) => boolean {
  const shape = shapeOf(name, nodes, wanted);
  const definition = new RegExp(
    `\\b(?:def|defp|function|func|fn|fun|class|interface|const|let|var|val)\\s+(?:self\\.)?${escapeRegExp(name)}\\b`,
  );
  // Inside a function, a name alone on its line is an argument, and not one of a list of imports.
  const isImport = (text: string, { kind }: GraphNode): boolean =>
    IMPORT.test(text) && (kind === "file" || /^\s*(?:import|from)\b/.test(text));
  return (text, holder) =>
    shape.test(text) && !definition.test(text) && (wanted === "importers" || !isImport(text, holder));
}

function shapeOf(name: string, nodes: GraphNode[], wanted: UserKind): RegExp {
  const word = escapeRegExp(name);
  if (wanted === "importers") return IMPORT;
  if (wanted === "subtypes")
    return new RegExp(`\\b(?:extends|implements|class|struct|object|impl|include)\\b.*[ (,:<]${word}\\b`);
  const mustLookLikeCode =
    wanted === "callers" ? isPlainWord(name) || !nodes.every(isCallable) : isPlainWord(name) && /^\p{Ll}/u.test(name);
  if (!mustLookLikeCode) return ANY_LINE;
  return new RegExp(`(?:\\.|->|::|new |<|&)${word}\\b|(?<![\\w$.])${word}(?:\\(|\\.|::)`);
}

/** To call what a method overrides may be to call the method. */
function callersOfOverridden(graph: Graph, overridden: GraphNode[]): UnlinkedUse[] {
  return overridden.flatMap((base) =>
    [...relatedTo(graph, "out:calls", base)].map(([node, [edge]]) => ({
      node,
      at: { node, line: codeLineOf(edge) ?? node.location?.line ?? 1 },
      likely: true,
      why: `calls ${base.title}, which it overrides`,
    })),
  );
}
