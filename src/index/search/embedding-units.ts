// What is embedded for each node: its title with the start of its text, then further passages of a long one.
import { digest } from "../../base/digest.js";
import { partsOf } from "../../base/text/terms.js";
import { isIdentifier, wordsOf } from "../../base/text/words.js";
import { type Graph, type GraphNode, isExtracted } from "../graph/model.js";
import { routeOf } from "../graph/names.js";
import type { Corpus } from "./corpus.js";
import { titleText } from "./fields.js";

// A unit's digest is made without reading its text, from what the text is cut from. Whoever changes how
// it is cut must change the digest too, or the old vectors stay in use.
const UNIT_LENGTH = 1200;
/** One more unit for each this many terms of text, so that a long note is more than its first paragraph. */
const TERMS_PER_UNIT = 400;
const MAX_UNITS = 6;

export interface EmbeddingUnit {
  node: number;
  digest: string;
  text: () => string;
}

export function embeddingUnits(graph: Graph & Corpus): EmbeddingUnit[] {
  return graph.nodes.flatMap((node) => {
    if (node.stub) return [];
    const head = headOf(node);
    // Extracted code is embedded by its signature and comment, which are stored, so its size does not count.
    const count = isExtracted(node)
      ? 1
      : Math.min(MAX_UNITS, Math.ceil(graph.documentLength(node.index) / TERMS_PER_UNIT) || 1);
    return Array.from({ length: count }, (_, unit) => ({
      node: node.index,
      digest: digest(`${head}\n${node.digest} ${unit}/${count}`),
      text: () => `${head}\n${bodyOf(graph, node, unit / count)}`.trim(),
    }));
  });
}

/** Identifiers are spelled out, since a model knows "cancel order" better than `cancelOrder`. */
function headOf(node: GraphNode): string {
  if (!node.location) return titleText(node);
  const text = [titleText(node), node.kind, routeOf(node), node.location.path.split("/").at(-1)].join(" ");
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
