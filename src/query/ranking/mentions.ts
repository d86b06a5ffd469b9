// The nodes that a text calls by name.
import { at, sum } from "../../base/collections.js";
import { STOP_WORDS } from "../../base/text/stop-words.js";
import { fold, isCapitalised, isIdentifier, wordsOf } from "../../base/text/words.js";
import { type Graph, type GraphNode, isExtracted } from "../../index/graph/model.js";
import { MAX_NAME_WORDS, nameKey, wordKey } from "../../index/graph/names.js";
import type { MatchedTerm } from "../../index/search/lexical.js";

/** A name that more nodes share says nothing of any one. */
const MAX_NAMESAKES = 40;
const MAX_WORDS = 600;
/** Only so far into a text are several words tried as one name. */
const PHRASE_WORDS = 60;

export interface Mention {
  words: string[];
  nodes: GraphNode[];
  /** Written as a name is, with capitals, as code or by itself, and not merely the same words as one. */
  deliberate: boolean;
  inHeadline: boolean;
  /** How much of the text it is, by the value of its terms. */
  share: number;
}

/** The text has no other word to search for. */
export const isWholeSubject = ({ share }: Pick<Mention, "share">): boolean => share > 0.99;

export function mentionsIn(graph: Graph, text: string, headline: string, terms: readonly MatchedTerm[]): Mention[] {
  const words = wordsOf(text).slice(0, MAX_WORDS);
  const keys = words.map(wordKey);
  const headlineWords = wordsOf(headline).length;
  const total = sum(terms.map(({ value }) => value)) || 1;
  const writtenAsCode = new Set(text.match(/(?<![\w.])[\w.]{1,200}(?=\(|`)/g));
  const mentions = new Map<string, Mention>();
  for (let start = 0; start < words.length; ) {
    const phrase = start < PHRASE_WORDS ? longestName(graph, keys.slice(start, start + MAX_NAME_WORDS)) : undefined;
    const span = words.slice(start, start + (phrase?.length ?? 1));
    const key = span.join(" ");
    if (!mentions.has(key) && span.some((word) => !STOP_WORDS.has(fold(word)))) {
      const nodes = phrase?.nodes ?? namedByWord(graph, key);
      const share = sum(terms.map(({ word, value }) => (span.includes(word) ? value : 0))) / total;
      const deliberate =
        writtenAsCode.has(key) ||
        isWrittenAsName(span, start === 0 && words.length > span.length) ||
        (span.length === 1 && isWholeSubject({ share }));
      mentions.set(key, { words: span, nodes, deliberate, inHeadline: start < headlineWords, share });
    }
    start += span.length;
  }
  return [...mentions.values()].filter(({ nodes }) => nodes.length > 0);
}

/** The longest name of several words that these words start with. */
function longestName(graph: Graph, keys: readonly string[]): { length: number; nodes: GraphNode[] } | undefined {
  for (let length = keys.length; length > 1; length--) {
    const nodes = namedBy(graph, keys.slice(0, length).join(" "));
    if (nodes.length) return { length, nodes };
  }
  return undefined;
}

function namedBy(graph: Graph, key: string): GraphNode[] {
  const named = graph.named(key).filter(({ node }) => !node.stub);
  // A definition is named by its own name, and not by its file's.
  const nodes = named.filter(
    ({ node, role }) => role === at(named, 0).role || (isExtracted(node) && role !== "in-file"),
  );
  return nodes.length > MAX_NAMESAKES ? [] : nodes.map(({ node }) => node);
}

/** A qualified name or a path may say more than the graph's name does: it is tried with less and less in front. */
function namedByWord(graph: Graph, word: string): GraphNode[] {
  for (let rest = word; rest; rest = rest.replace(/^\/?[^./]*[./]?/, "")) {
    const nodes = rest === word || rest.length > 4 ? namedBy(graph, nameKey(rest)) : [];
    if (nodes.length) return nodes;
  }
  return [];
}

function isWrittenAsName(words: readonly string[], opensSentence: boolean): boolean {
  const hasCapital = (word: string): boolean => isCapitalised(word) && !/^\d+$/.test(word);
  return words.some(isIdentifier) || words.slice(Number(opensSentence)).some(hasCapital);
}
