// What is embedded for each node: its title with the start of its text, then further passages of a long one.
import { digest } from "../../base/digest.js";
import { isProductOrDocumentation } from "../../base/path-kinds.js";
import { partsOf } from "../../base/text/terms.js";
import { isIdentifier, wordsOf } from "../../base/text/words.js";
import { type Graph, type GraphNode, isExtracted } from "../graph/model.js";
import { bareTitle, routeOf } from "../graph/names.js";
import type { Corpus } from "./corpus.js";
import { titleText } from "./fields.js";

// A unit's digest is made without reading its text, from what the text is cut from. Whoever changes how
// it is cut must change the digest too, or the old vectors stay in use.
const UNIT_LENGTH = 1200;
/** One more unit for each this many terms of text, so that a long note is more than its first paragraph. */
const TERMS_PER_UNIT = 400;
const MAX_UNITS = 6;
const PARTS_PER_UNIT = 6;
const MAX_FILE_UNITS = 12;
const COMMENT_LENGTH = 160;

export interface EmbeddingUnit {
  node: number;
  digest: string;
  text: () => string;
}

export function embeddingUnits(graph: Graph & Corpus): EmbeddingUnit[] {
  const files = new Set(graph.ofKind("file").flatMap((file) => (isExtracted(file) ? file.location?.path : [])));
  return graph.nodes.flatMap((node) => {
    if (node.stub) return [];
    if (node.kind === "file" && isExtracted(node)) return unitsOfFile(graph, node);
    // A part of a file, a setting or a dependency is embedded with its file, unless somebody has written about it.
    if (node.labels.length === 1 && files.has(node.location?.path)) return [];
    const head = headOf(node);
    const count = Math.min(MAX_UNITS, Math.ceil(graph.documentLength(node.index) / TERMS_PER_UNIT) || 1);
    return Array.from({ length: count }, (_, unit) => ({
      node: node.index,
      digest: digest(`${head}\n${node.digest} ${unit}/${count}`),
      text: () => `${head}\n${bodyOf(graph, node, unit / count)}`.trim(),
    }));
  });
}

/** A source file is its path, with a few of its definitions at a time: their names and comments. */
function unitsOfFile(graph: Graph, file: GraphNode): EmbeddingUnit[] {
  const path = file.location?.path ?? "";
  if (!isProductOrDocumentation(path)) return [];
  const head = spelledOut(
    path
      .replace(/\.\w+$/, "")
      .split("/")
      .slice(-3)
      .join(" "),
  );
  const parts = graph.inFile(path).filter((node) => isExtracted(node) && node.kind !== "field");
  const count = Math.min(MAX_FILE_UNITS, Math.ceil(parts.length / PARTS_PER_UNIT));
  const size = Math.ceil(parts.length / count);
  return Array.from({ length: count }, (_, unit) => {
    const own = parts.slice(unit * size, (unit + 1) * size);
    const said = (node: GraphNode): string =>
      [node !== file && spelledOut(bareTitle(node.title).split(".").at(-1) ?? ""), commentOf(graph, node)]
        .filter(Boolean)
        .join(": ");
    return {
      node: file.index,
      digest: digest([head, ...own.map((node) => node.digest)].join("\n")),
      text: () => [head, ...own.map(said)].filter(Boolean).join(". ").slice(0, UNIT_LENGTH),
    };
  });
}

/** The start of its doc comment, which follows its signature in the stored row. */
function commentOf(graph: Graph, node: GraphNode): string {
  const [signature = "", comment = node.kind === "file" ? signature : ""] = bodyOf(graph, node, 0).split("\n\n");
  return comment
    .replace(/^\s*@[\s\S]*/m, "")
    .slice(0, COMMENT_LENGTH)
    .trim();
}

function headOf(node: GraphNode): string {
  if (!node.location) return titleText(node);
  return spelledOut([titleText(node), node.kind, routeOf(node), node.location.path.split("/").at(-1)].join(" "));
}

/** A model knows "cancel order" better than `cancelOrder`. */
function spelledOut(text: string): string {
  return wordsOf(text)
    .map((word) => (isIdentifier(word) ? partsOf(word).join(" ") : word))
    .join(" ");
}

function bodyOf(graph: Graph, node: GraphNode, position: number): string {
  const sections = graph.sections(node).filter(({ name, fromSource }) => name !== "fields" && !fromSource);
  const text = sections.map((section) => section.text).join("\n");
  const start = position && text.indexOf(" ", Math.floor(text.length * position)) + 1;
  return text.slice(start, start + UNIT_LENGTH);
}
