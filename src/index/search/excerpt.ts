import { sum } from "../../base/collections.js";
import { countLineEnds, type Span, sentencesOf } from "../../base/text/passages.js";
import { escapeRegExp, fold } from "../../base/text/words.js";
import { type Graph, type GraphNode, isExtracted, type NodeSection } from "../graph/model.js";
import { hasComments } from "./comments.js";
import { matchingLines } from "./matching-lines.js";
import { prefixesOf } from "./query.js";
import type { Ranking } from "./ranking.js";

export interface Excerpt {
  text: string;
  cite: string;
}

/** Shorter than this, a sentence is a label or a brace, and wins only when nothing else matches. */
const TELLING_LENGTH = 25;

/** A hit shows its severity already. Where only that matches, the finding that it belongs to is quoted. */
const SEVERITY = /^[^\p{L}]*severity\W+\w+\W*$|[—–-] severity: \w+\W*$/u;
const LIST_ITEM = /^[-*] /;

export function excerptAt(section: NodeSection, { start, end }: Span): Excerpt {
  const raw = section.text.slice(start, end);
  const from = start + raw.length - raw.trimStart().length;
  const line = section.textLine === undefined ? section.line : section.textLine + countLineEnds(section.text, from);
  return { text: raw.trim(), cite: `${section.file}:${line}` };
}

/** The sentence or line of the node that has most of the query, or else its first. It is a slice of the record. */
export function excerptOf(graph: Graph, node: GraphNode, ranking?: Ranking): Excerpt | undefined {
  const sections = graph.sections(node);
  const matched = ranking?.bestSpan(node);
  const leading = sections.find(({ name }) => name !== "fields") ?? sections[0];
  const section = matched && sections[matched.section]?.name !== "fields" ? sections[matched.section] : leading;
  if (!section) return undefined;
  // An extracted row only repeats its code's signature and comment.
  const isOfCode = section.fromSource || (isExtracted(node) && section.file === node.file);
  const path = sections.find(({ fromSource }) => fromSource)?.file;
  const [line] = ranking && isOfCode && path && hasComments(path) ? matchingLines(graph, node, ranking, 1) : [];
  if (line) return { text: line.text, cite: `${path}:${line.line}` };
  const { start, end } = matched && section === sections[matched.section] ? matched : { start: 0, end: 2000 };
  const text = section.text.slice(start, end);

  const sought = (ranking?.terms ?? [])
    .filter(({ uses }) => uses.inNode(node.index))
    .map((term) => ({ value: term.value, compound: term.compound, stems: prefixesOf(term) }));
  let best: Span | undefined;
  let bestScore = 0;
  let finding: Span | undefined;
  for (const span of sentencesOf(text, section.fromSource)) {
    const sentence = fold(text.slice(span.start, span.end).trim());
    // A name of several parts is also a term without its separators.
    const spellings = `${sentence} ${sentence.replace(/[_.:-]/g, "")}`;
    const held = sought.filter(({ stems }) => stems.some((stem) => spellings.includes(stem)));
    let score = sentence ? Number.EPSILON + sum(held.map(({ value }) => value)) : 0;
    if (sentence.length < TELLING_LENGTH && !(section.fromSource && held.some(({ compound }) => compound))) score /= 4;
    const isSeverity = !section.fromSource && SEVERITY.test(sentence);
    const rest = sentence.replace(SEVERITY, "");
    if (rest && (!finding || LIST_ITEM.test(rest))) finding = span;
    const saysMore = !isSeverity || held.some(({ stems }) => stems.some((stem) => rest.includes(stem)));
    if (score > bestScore) [best, bestScore] = [saysMore ? span : (finding ?? span), score];
  }
  return best && excerptAt(section, { start: start + best.start, end: start + best.end });
}

/** The line of the node's code at `place`, which is `path:line`. Nothing when the node's text does not have it. */
export function excerptAtLine(graph: Graph, node: GraphNode, place: string): Excerpt | undefined {
  const line = Number(place.slice(place.lastIndexOf(":") + 1));
  for (const { fromSource, file, text, textLine } of graph.sections(node)) {
    if (!fromSource || textLine === undefined || place !== `${file}:${line}`) continue;
    const code = text.split("\n")[line - textLine]?.trim();
    const [first] = sentencesOf(code ?? "", true);
    if (code && first) return { text: code.slice(0, first.end).trimEnd(), cite: place };
  }
  return undefined;
}

/** Where the node has these words in this order, whatever their case and spacing. */
export function findQuotation(
  graph: Graph,
  node: GraphNode,
  quotation: string,
  withSentence: boolean = false,
): Excerpt | undefined {
  const words = quotation.trim().split(/\s+/);
  const pattern = new RegExp(words.map(escapeRegExp).join("\\s+"), "iu");
  const title: NodeSection = { name: "title", text: node.title, file: node.file, line: node.line };
  for (const section of [...graph.sections(node), title]) {
    const match = pattern.exec(section.text);
    if (!match) continue;
    const [start, end] = [match.index, match.index + match[0].length];
    const around = withSentence
      ? sentencesOf(section.text, section.fromSource).filter((span) => span.end > start && span.start < end)
      : [];
    return excerptAt(section, { start: around[0]?.start ?? start, end: around.at(-1)?.end ?? end });
  }
  return undefined;
}
