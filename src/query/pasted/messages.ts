// From a log line or an error message, with its values filled in, to the string that it was made from.
import { append, at, compareText, remembering, sum, unique } from "../../base/collections.js";
import { countLineEnds, type Span } from "../../base/text/passages.js";
import { termsOf } from "../../base/text/terms.js";
import type { Graph, GraphNode } from "../../index/graph/model.js";
import { roleOf } from "../../index/graph/roles.js";
import type { SourceLine } from "../../index/graph/source-lines.js";
import { type Corpus, FIELD } from "../../index/search/corpus.js";
import { ScoreMap } from "../../index/search/score-map.js";
import { fixedPartsOf, type Literal, literalsIn } from "./literals.js";

const PASSAGES_READ = 60;
/** More than are read, since those of documents are passed over. */
const PASSAGES_SCORED = 4 * PASSAGES_READ;
const MAX_LINES = 100;
const MAX_LINE_LENGTH = 2000;
/** How many postings are read. The commonest terms narrow least, and are left out first. */
const MAX_USES = 60_000;
const LEAST_WORDS = 2;
/** A message may be cut short, or reworded since. Then this many words in a row must be left of it. */
const LEAST_RUN = 5;
/** Strings that stand this near each other may be joined into one message. */
const JOINED_LINES = 2;
const WORD = /[\p{L}\p{N}]+/gu;

export interface Message extends Span {
  node: GraphNode;
  line: number;
  /** How many of the string's words the text has, in their order. */
  words: number;
  /** The text has all of them. */
  isWhole: boolean;
  /** The text has values where the string has placeholders. */
  isFilled: boolean;
  /** The key or constant that the string is the value of. */
  key?: string;
}

interface TextLine {
  words: (Span & { word: string })[];
  positions: Map<string, number[]>;
}

/** The strings of this repository that the text was made from: the longest match first, and tests last. */
export function resolveMessages(graph: Graph & Corpus, text: string): Message[] {
  const lines = [...text.matchAll(/[^\n]+/g)].filter(([line]) => /\p{L}/u.test(line));
  const kept = lines.length > MAX_LINES ? [...lines.slice(0, MAX_LINES / 2), ...lines.slice(-MAX_LINES / 2)] : lines;
  const cut = kept.map(({ 0: line, index }) => ({ line: line.slice(0, MAX_LINE_LENGTH), index }));
  const parsed = cut.map(({ line, index }) => textLineOf(line, index));
  const best = new Map<GraphNode, Message>();
  for (const { node, passage, number } of likelyPassages(
    graph,
    cut.map(({ line }) => line),
  )) {
    for (const message of messagesIn(linesAround(graph, node, passage), at(parsed, number)))
      if (byStrength(message, best.get(node) ?? { words: 0, isWhole: false }) < 0) best.set(node, message);
  }
  const found = [...best.values()];
  const isTest = ({ node }: Message): number => Number(roleOf(node) === "test");
  return found.sort((a, b) => isTest(a) - isTest(b) || byStrength(a, b) || compareText(a.node.id, b.node.id));
}

type Strength = Pick<Message, "words" | "isWhole">;
const byStrength = (a: Strength, b: Strength): number => b.words - a.words || Number(b.isWhole) - Number(a.isWhole);

function textLineOf(line: string, offset: number): TextLine {
  const words = [...line.matchAll(WORD)].map(({ 0: word, index }) => ({
    word: word.toLowerCase(),
    start: offset + index,
    end: offset + index + word.length,
  }));
  const positions = new Map<string, number[]>();
  for (const [i, { word }] of words.entries()) append(positions, word, i);
  return { words, positions };
}

interface Likely {
  node: GraphNode;
  passage: number;
  /** Which line of the text it is like. */
  number: number;
}

/** The passages of code that have most of some line's rare terms. */
function likelyPassages(graph: Graph & Corpus, lines: string[]): Likely[] {
  const { nodes: total } = graph.totals();
  const uses = remembering((term) => graph.uses(term));
  const scored = lines.flatMap((line, number) => {
    const terms = unique(termsOf(line)).filter((term) => graph.frequency(term) > 0);
    const scores = new ScoreMap();
    /** One more than each passage's node. */
    const holders = new ScoreMap();
    let budget = MAX_USES / lines.length;
    for (const term of terms.sort((a, b) => graph.frequency(a) - graph.frequency(b))) {
      budget -= graph.frequency(term);
      if (budget < 0) break;
      const { passages, nodes, fields } = uses(term);
      const rarity = Math.log(1 + total / passages.length);
      passages.forEach((passage, i) => {
        if (fields[i] !== FIELD.text) return;
        if (scores.get(passage) === 0) holders.add(passage, at(nodes, i) + 1);
        scores.add(passage, rarity);
      });
    }
    return scores
      .top(PASSAGES_SCORED)
      .map((passage) => ({ index: holders.get(passage) - 1, passage, number, score: scores.get(passage) }));
  });
  const likely: Likely[] = [];
  for (const { index, passage, number } of scored.sort((a, b) => b.score - a.score).slice(0, PASSAGES_SCORED)) {
    const node = graph.node(index);
    if (node.location && node.labels[0] !== "Doc") likely.push({ node, passage, number });
  }
  return likely.slice(0, lines.length > 1 ? PASSAGES_READ : PASSAGES_READ / 2);
}

/** A message may be joined from strings on both sides of a passage's end. */
function linesAround(graph: Graph & Corpus, node: GraphNode, passage: number): SourceLine[] {
  const span = graph.span(passage);
  const { fromSource, text = "", textLine } = graph.sections(node)[span.section] ?? {};
  if (!fromSource || !textLine) return [];
  let { start, end } = span;
  for (let i = 0; i <= JOINED_LINES; i++) {
    start = start > 1 ? text.lastIndexOf("\n", start - 2) + 1 : 0;
    end = text.indexOf("\n", end) + 1 || text.length;
  }
  const first = textLine + countLineEnds(text, start);
  return text
    .slice(start, end)
    .split("\n")
    .map((text, i) => ({ node, line: first + i, text }));
}

function messagesIn(source: SourceLine[], text: TextLine): Message[] {
  const messages: Message[] = [];
  let lastLine = 0;
  for (const { node, line, text: code } of source) {
    for (const literal of literalsIn(code, !node.props.inventory)) {
      const last = messages.at(-1);
      const next = last && line - lastLine <= JOINED_LINES ? matchOf(literal, text, last.end) : undefined;
      const match = next ?? matchOf(literal, text, 0);
      if (!match) continue;
      lastLine = line;
      if (last && next) Object.assign(last, { end: next.end, words: last.words + next.words, isFilled: true });
      else messages.push({ node, line, key: literal.key, ...match });
    }
  }
  return messages.filter(({ words }) => words >= LEAST_WORDS);
}

type Match = Omit<Message, "node" | "line" | "key">;

/** Each fixed part must follow the one before it. */
function matchOf(literal: Literal, text: TextLine, offset: number): Match | undefined {
  // With no space in it, it is a name or a path, unless its script has no spaces.
  if (/^[!-~]*$/.test(literal.text)) return undefined;
  const written = fixedPartsOf(literal);
  const parts = written.map((part): string[] => part.toLowerCase().match(WORD) ?? []).filter(({ length }) => length);
  let from = text.words.findIndex(({ start }) => start >= offset);
  if (from < 0) return undefined;
  const runs = parts.flatMap((part) => {
    const run = longestRun(part, text, from);
    const isCut = run.length > 1 && run.first + run.length === text.words.length;
    if (run.length < Math.min(part.length, LEAST_RUN) && !isCut) return [];
    from = run.first + run.length;
    return run;
  });
  const words = sum(runs.map(({ length }) => length));
  const isWhole = words === sum(parts.map(({ length }) => length));
  const [first] = runs;
  if (!first || (!isWhole && words < LEAST_RUN)) return undefined;
  const span = { start: at(text.words, first.first).start, end: at(text.words, from - 1).end };
  return { ...span, words, isWhole, isFilled: written.length > 1 };
}

function longestRun(part: string[], { words, positions }: TextLine, from: number): { first: number; length: number } {
  let best = { first: 0, length: 0 };
  for (let i = 0; i < part.length - best.length; i++) {
    for (const first of positions.get(at(part, i)) ?? []) {
      let length = 0;
      while (first >= from && i + length < part.length && words[first + length]?.word === part[i + length]) length++;
      if (length > best.length) best = { first, length };
    }
  }
  return best;
}
