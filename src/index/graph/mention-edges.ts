// Inferred edges: one node's text names another.
import { at, type Lists } from "../../base/collections.js";
import type { WordIds } from "../../base/text/word-ids.js";
import { MEANING, MENTION, MENTIONS } from "./mentions.js";
import type { Edge, GraphNode } from "./model.js";
import { namedNode, namedRank } from "./names.js";

/** A name that more nodes share than this says too little about which one is meant. */
const MAX_REFERENTS = 12;

/** Whose a passage is, and where a mention in it is cited. */
export interface Citation {
  node: number;
  /** Code and facts have none: their links are asserted. */
  file: string | undefined;
  line: number;
  /** True when the passage's lines are the file's own. */
  exact: boolean;
}

/** Whom a name means, of those who go by it: the closest, or nobody if they are too many. */
export function referentsAmong(named: Uint32Array): number[] {
  const referents: number[] = [];
  for (let i = 0; i < named.length && namedRank(at(named, i)) === namedRank(at(named, 0)); i++) {
    if (referents.push(namedNode(at(named, i))) > MAX_REFERENTS) return [];
  }
  return referents;
}

interface Corpus {
  nodes: readonly GraphNode[];
  /** By the name's number. */
  referents: readonly number[][];
  words: WordIds;
  wordCounts: Uint32Array;
}

/** One edge for each node that a node names, cited where it first does. Passage `p` has the mentions from `starts[p]`. */
export function forEachMentionEdge(
  passages: readonly Citation[],
  { starts, values }: Lists,
  corpus: Corpus,
  onEdge: (edge: Edge) => void,
): void {
  const lastMentionedBy = new Int32Array(corpus.nodes.length).fill(-1);
  const meantBy = meanings(corpus);
  passages.forEach(({ node: source, file, line: firstLine, exact }, p) => {
    for (let i = starts[p] as number; file && i < (starts[p + 1] as number); i += MENTION.width) {
      const targets = meantBy(values[i + MENTION.name] as number, values[i + MENTION.meaning] as number);
      // A node that uses its own name means itself, and not its namesakes.
      if (targets.includes(source)) continue;
      const line = firstLine + (exact ? (values[i + MENTION.line] as number) : 0);
      for (const target of targets) {
        if (lastMentionedBy[target] !== source) onEdge({ source, target, type: MENTIONS, inferred: true, file, line });
        lastMentionedBy[target] = source;
      }
    }
  });
}

function meanings({ nodes, referents, words, wordCounts }: Corpus): (name: number, meaning: number) => number[] {
  /** The corpus writes it with a capital more often than without. */
  const isProperNoun = (id: number): boolean => {
    const lower = words.find(words.word(id).toLowerCase());
    return lower === undefined || lower === id || at(wordCounts, lower) < at(wordCounts, id);
  };
  const prose = (name: number): number[] => at(referents, name).filter((node) => !at(nodes, node).location);
  const byWord = new Map<number, number[]>();
  return (name, meaning) => {
    if (meaning === MEANING.any) return at(referents, name);
    if (meaning === MEANING.prose) return prose(name);
    const word = meaning - MEANING.properNoun;
    if (!byWord.has(word)) byWord.set(word, isProperNoun(word) ? prose(name) : []);
    return byWord.get(word) as number[];
  };
}
