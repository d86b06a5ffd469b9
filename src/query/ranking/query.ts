// A text, matched against one graph in each of the ways that the features draw on.
import { lazy, sum } from "../../base/collections.js";
import { isIdentifier } from "../../base/text/words.js";
import type { Graph, GraphNode } from "../../index/graph/model.js";
import type { History } from "../../index/history/history.js";
import type { Corpus } from "../../index/search/corpus.js";
import { type LexicalScores, type MatchedTerm, scoreLexically, scoreTerms } from "../../index/search/lexical.js";
import { lexiconEntry } from "../../index/search/lexicon.js";
import type { QueryTerm } from "../../index/search/query.js";
import type { Ranking } from "../../index/search/ranking.js";
import type { Searcher } from "../../index/search/searcher.js";
import type { TextIndex } from "../../index/search/text-index.js";
import { readPaste } from "../pasted/paste.js";
import { type Mention, mentionsIn } from "./mentions.js";

/** Features that look at each term look only at this many, those of the highest value. */
const KEY_TERMS = 24;
/** What a related word counts for, by its cosine squared, against 1 for the word itself. */
const RELATED = { scale: 1.7, most: 0.95 };
const MAX_HEADLINE = 300;
/** Pasted output is costly to look for, so a text must have a sign of it: a line end, a quote or a colon. */
const MAY_QUOTE = /[\n"“`:]|\s['‘]/;

/** What ranking needs of an ontology. */
export interface Searchable {
  graph: Graph & Corpus;
  searcher: Searcher;
  history: History;
  source: { extracted: boolean };
}

export class Query {
  readonly text: string;
  readonly graph: Graph & Corpus;
  readonly index: TextIndex;
  readonly history: History;
  readonly historyVersion: number;
  /** The graph was read from source, though people may have added notes to it. */
  readonly isOfSource: boolean;
  /** The match of the whole text, by words and by meaning. */
  readonly ranking: Ranking;
  readonly whole: LexicalScores;
  /** The first line, or the whole of a text of one line. */
  readonly headline: string;
  readonly byHeadline: LexicalScores;
  /** The headline, with each word standing also for the words that mean much the same. */
  readonly byRelated: LexicalScores;
  readonly keyTerms: MatchedTerm[];
  /** The sum of the key terms' values. */
  readonly keyValue: number;
  readonly mentions: () => Mention[];
  /** The nodes of a stack trace in the text, innermost first, and how many words it quotes of each node's strings. */
  readonly pasted: () => { frames: GraphNode[]; quoted: Map<GraphNode, number> };

  constructor({ graph, searcher, history, source }: Searchable, text: string, ranking: Ranking) {
    this.text = text;
    this.graph = graph;
    this.index = searcher.index;
    this.history = history;
    this.historyVersion = history.version;
    this.isOfSource = source.extracted;
    this.ranking = ranking;
    this.whole = ranking.lexical;
    const [first = ""] = text.trim().split("\n", 1);
    const isTitled = first !== text.trim() && first.length <= MAX_HEADLINE;
    this.headline = isTitled ? first : text;
    this.byHeadline = isTitled ? scoreLexically(this.index, first) : this.whole;
    const headlineTerms = keyTermsOf(this.byHeadline.terms);
    this.byRelated = scoreTerms(
      this.index,
      headlineTerms.map((term) => withRelated(this.index, term)),
    );
    this.keyTerms = keyTermsOf(this.whole.terms);
    this.keyValue = sum(this.keyTerms.map(({ value }) => value)) || 1;
    this.mentions = lazy(() => mentionsIn(graph, text, this.headline, this.whole.terms));
    this.pasted = lazy(() => {
      const { frames, messages } =
        MAY_QUOTE.test(text) && this.isOfSource ? readPaste(graph, text) : { frames: [], messages: [] };
      return {
        frames: frames.map(({ node }) => node),
        quoted: new Map(messages.map(({ node, words }) => [node, words])),
      };
    });
  }

  /** The share of the key terms, by value, that are `held`. A number under 1 counts in part. */
  share(held: (term: MatchedTerm) => number | boolean): number {
    let total = 0;
    for (const term of this.keyTerms) total += term.value * Math.min(1, Number(held(term)));
    return total / this.keyValue;
  }

  /** The share of the key terms, by value, that a node has. */
  coverage(node: number): number {
    return this.share(({ uses }) => uses.inNode(node) > 0);
  }

  passageText(node: GraphNode, passage: number): string {
    const { section, start, end } = this.graph.span(passage);
    return this.graph.sections(node)[section]?.text.slice(start, end) ?? "";
  }

  /** The text of the node's passage that matches best. Nothing if only its title or its facts match. */
  bestPassage(node: GraphNode, match: LexicalScores = this.whole): string | undefined {
    const [passage] = match.passagesOf(node.index);
    return passage === undefined ? undefined : this.passageText(node, passage);
  }

  get identifierShare(): number {
    return this.share(({ word }) => isIdentifier(word));
  }
}

function keyTermsOf(terms: readonly MatchedTerm[]): MatchedTerm[] {
  if (terms.length <= KEY_TERMS) return [...terms];
  const known = terms.filter(({ variants }) => variants.length > 0);
  const kept = new Set(known.toSorted((a, b) => b.value - a.value).slice(0, KEY_TERMS));
  return terms.filter((term) => kept.has(term));
}

function withRelated(index: TextIndex, { term, word, compound, weight, variants }: QueryTerm): QueryTerm {
  const isNew = (other: string): boolean => index.has(other) && !variants.some((variant) => variant.term === other);
  const related = lexiconEntry(term).related.flatMap(({ term: other, weight: cosine }) =>
    isNew(other) ? { term: other, weight: Math.min(RELATED.most, RELATED.scale * cosine ** 2) } : [],
  );
  return { term, word, compound, weight, variants: [...variants, ...related] };
}
