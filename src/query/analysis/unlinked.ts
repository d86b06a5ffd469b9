// What the source has that the graph has no edge for: the check that a set of callers, callees or readers is complete.
import { groupBy, unique } from "../../base/collections.js";
import { isTestPath } from "../../base/path-kinds.js";
import { escapeRegExp, isIdentifier } from "../../base/text/words.js";
import { type Graph, type GraphNode, isExtracted } from "../../index/graph/model.js";
import { nameKey, wordKey } from "../../index/graph/names.js";
import { memberNameOf, type SourceLine } from "../../index/graph/source-lines.js";
import { hitOf } from "../tools/hits.js";
import { codeLinesOf, isResolved, isSearchable, namePattern, occurrencesOf } from "../tools/occurrences.js";
import type { Ontology } from "../tools/ontology.js";
import { alongContainment, isCallable, relatedTo } from "../tools/relations.js";
import type { Hit } from "../tools/results.js";
import type { Tool } from "../tools/tool.js";

export interface UnlinkedInput {
  name: string;
  /** The nodes that go by the name. There may be none. */
  ids: string[];
  wanted: "callers" | "users" | "subtypes" | "importers" | "tests" | "readers" | "callees";
}

export interface UnlinkedRow extends Hit {
  /** `path:line` of the occurrence. */
  place: string;
  /** True when the name can hardly mean anything else there. */
  likely: boolean;
  why: string;
}

export interface UnlinkedResult {
  results: UnlinkedRow[];
  /** False when the source or the name is not in the index. */
  checked: boolean;
}

interface Finding {
  node: GraphNode;
  at: SourceLine;
  likely: boolean;
  why: string;
}

const IMPORT = new RegExp(
  String.raw`^\s*(?:import\b|from\s+\S+\s+import\b|use\s|using\s|export\s+[{*]|` +
    String.raw`(?:type\s+)?["']?\w+["']?(?: as \w+)?,?\s*$|\}\s*from\b)|\brequire\(`,
);
const DATA_FILE =
  /\.(?:json5?|ya?ml|toml|ini|csv|txt|svg|lock|example|sample|env|sql|css|scss)$|(?:^|\/)(?:\.env|Dockerfile)[^/]*$/;
/** A quoted sentence, such as a message or the title of a test. */
const SENTENCE = /"[^"{}$#<>=]* [^"{}$#<>=(]*"|'[^'{}$#<>=]* [^'{}$#<>=(]*'/g;

export const unlinkedTool: Tool<UnlinkedInput, UnlinkedResult> = {
  name: "occurrences",
  description: "The literal occurrences of a name that no edge accounts for.",
  input: (z) => z.custom<UnlinkedInput>(),
  run(ontology, { name, ids, wanted }): UnlinkedResult {
    const { graph, sourceRoot } = ontology;
    const nodes = ids.flatMap((id) => graph.byId(id) ?? []);
    const found =
      wanted === "callees"
        ? unlinkedCallees(ontology, nodes)
        : wanted === "readers"
          ? unlinkedReaders(ontology, name)
          : unlinkedUsers(ontology, name, nodes, wanted);
    const results = [...groupBy(found, ({ node }) => node).values()]
      .map((findings) => findings.find(({ likely }) => likely) ?? (findings[0] as Finding))
      .map(({ node, at, ...rest }) => ({
        ...hitOf(graph, node, 1),
        place: `${at.node.location?.path}:${at.line}`,
        ...rest,
      }));
    return { results, checked: !!sourceRoot && (wanted === "callees" || isSearchable(name)) };
  },
  evidence: ({ results }) => ({ outcome: `${results.length} that no edge accounts for`, hits: results }),
};

function definitionsOf(graph: Graph, name: string): GraphNode[] {
  return graph
    .named(nameKey(name))
    .flatMap(({ node }) => (isExtracted(node) && node.kind !== "file" && memberNameOf(node) === name ? node : []));
}

function unlinkedUsers(
  ontology: Ontology,
  typed: string,
  nodes: GraphNode[],
  wanted: UnlinkedInput["wanted"],
): Finding[] {
  const { graph } = ontology;
  const [name = typed, typedHolder] = nodes.length ? [typed] : typed.split(".").reverse();
  const holders = unique(
    [typedHolder, ...nodes.map(({ title }) => title.split(".").at(-2))].flatMap((one) => one ?? []),
  );
  const own = new Set(nodes.flatMap((node) => [...alongContainment(graph, node, "source")]));
  // To call what a method overrides may be to call the method.
  const bases = nodes.flatMap((node) => [...relatedTo(graph, "all:in:overrides", node).keys()]);
  const isOnly = definitionsOf(graph, name).every((node) => own.has(node) || bases.includes(node) || node.props.test);
  const word = escapeRegExp(name);
  const isPlain = !isIdentifier(name) && !/^[A-Z\d]{4,}$/.test(name);
  const asCode = new RegExp(`(?:\\.|->|::|new |<|&)${word}\\b|(?<![\\w$.])${word}(?:\\(|\\.|::)`);
  const shape =
    {
      subtypes: new RegExp(`\\b(?:extends|implements|class|struct|object|impl|include)\\b.*[ (,:<]${word}\\b`),
      importers: IMPORT,
      callers: isPlain || !nodes.every(isCallable) ? asCode : /(?:)/,
    }[wanted as string] ?? (isPlain && /^\p{Ll}/u.test(name) ? asCode : /(?:)/);
  const definition = new RegExp(
    `\\b(?:def|defp|function|func|fn|fun|class|interface|const|let|var|val)\\s+(?:self\\.)?${word}\\b`,
  );
  const ofClass = isPlain ? new RegExp(`\\b[A-Z]\\w*(?:\\.|::)${word}\\b`, "g") : "";
  const qualified = (text: string): boolean =>
    holders.some((holder) =>
      new RegExp(`${escapeRegExp(holder)}(?:\\(\\))?\\)?(?:\\.|::|->)${word}\\b`, "i").test(text),
    );

  const written = occurrencesOf(ontology, name).flatMap((at): Finding[] => {
    const { node } = at;
    const path = node.location?.path ?? "";
    const text = at.text.replace(SENTENCE, "");
    const isUse =
      namePattern(name).test(text) &&
      shape.test(text) &&
      !definition.test(text) &&
      (wanted === "importers" || !IMPORT.test(text) || (node.kind !== "file" && !/^\s*(?:import|from)\b/.test(text)));
    const isDefinition = own.has(node) || (memberNameOf(node) === name && !qualified(text));
    if (!isUse || isDefinition || DATA_FILE.test(path) || isResolved(graph, node, name)) return [];
    // `JSON.parse` is no use of `Manifest.parse`.
    if (holders.length && !qualified(text) && !namePattern(name).test(text.replace(ofClass, ""))) return [];
    if (wanted === "tests" && !isTestPath(path)) return [];
    const isQuoted = new RegExp(`["']${word}["']`).test(text) && nodes.length > 0;
    return [{ node, at, likely: qualified(text) || (isOnly && !isPlain && !isQuoted), why: `has the name ${name}` }];
  });
  const throughBases = (wanted === "callers" || wanted === "users" ? bases : []).flatMap((base) =>
    [...relatedTo(graph, "out:calls", base)].flatMap(([node, [edge]]) => {
      const at = { node, line: Number(edge?.props?.line), text: "" };
      return own.has(node) ? [] : { node, at, likely: true, why: `calls ${base.title}, which it overrides` };
    }),
  );
  return [...written, ...throughBases];
}

const CALL = /(?<![\w$])([\p{L}_][\p{L}\p{N}_]*)(?=\s?\(|<[\w\s,.<>?]+>\()|(?<=[\w)]\.)(\p{Ll}+_\w+)/gu;

/** The functions of this repository whose names are called in a body that has no edge to any of that name. */
function unlinkedCallees(ontology: Ontology, nodes: GraphNode[]): Finding[] {
  const { graph } = ontology;
  const parts = nodes.flatMap((node) => [...alongContainment(graph, node, "source")]);
  const extension = (node: GraphNode): string =>
    /\.(\w+)$/.exec(node.location?.path ?? "")?.[1]?.replace(/^(?:[cm]?[jt]sx?|vue|svelte)$/, "js") ?? "";
  return parts.flatMap((part) =>
    codeLinesOf(ontology, part).flatMap((at) =>
      [...at.text.replace(SENTENCE, "").matchAll(CALL)].flatMap(([name]): Finding[] => {
        if (name === memberNameOf(part) || isResolved(graph, part, name)) return [];
        const [node, ...others] = definitionsOf(graph, name).filter(
          (node) => isCallable(node) && extension(node) === extension(part) && (!node.props.test || part.props.test),
        );
        return node ? [{ node, at, likely: !others.length && isIdentifier(name), why: `${name} is called` }] : [];
      }),
    ),
  );
}

const ASSIGNED = /^[^=]*?([\p{L}_]\w*)["']?\]?\s*(?::\s*[\w.[\]|<> ]+)?(?::=|=>|=(?!=)|:(?!:))/u;
const HOPS = 2;

/** The code that has a setting's name, and then the name of what is given its value. */
function unlinkedReaders(ontology: Ontology, key: string): Finding[] {
  const found: Finding[] = [];
  const names = new Map([[key, 0]]);
  for (const [name, hop] of names) {
    for (const at of occurrencesOf(ontology, name)) {
      const path = at.node.location?.path ?? "";
      const text = at.text.replace(SENTENCE, "");
      if (DATA_FILE.test(path) || !namePattern(name).test(text) || IMPORT.test(text)) continue;
      const why = hop ? `has ${name}, which is given the value of ${key}` : `has the name ${key}`;
      found.push({ node: at.node, at, likely: !isTestPath(path), why });
      // Only a name that says the same is followed: any other may hold something else as well.
      for (const [other] of isTestPath(path) || hop >= HOPS ? [] : text.matchAll(/[\p{L}_]\w+/gu)) {
        const isAlike =
          isIdentifier(other) &&
          [wordKey(key), wordKey(name)].some(
            (known) => known.endsWith(wordKey(other)) || wordKey(other).endsWith(known),
          );
        const isAssigned =
          isIdentifier(other) &&
          ASSIGNED.exec(text)?.[1] === other &&
          at.node.kind !== "function" &&
          at.node.kind !== "method";
        if ((isAlike || isAssigned) && !names.has(other)) names.set(other, hop + 1);
      }
    }
  }
  return found;
}
