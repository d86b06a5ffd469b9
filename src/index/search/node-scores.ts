// Adds up the terms' scores. A node is scored by its head and its best passage, so that a long node neither wins by
// size nor drowns.
import { withRoom } from "../../base/collections.js";
import { FIELD } from "./corpus.js";
import { ScoreMap } from "./score-map.js";
import { beyondHead, type TermUses } from "./term-uses.js";

/** What a term earns when it is in the node, but not in the node's best passage. */
const OTHER_PASSAGE_SHARE = 0.3;
/** The nodes are taken this many at a time, so that the running sums stay in the processor's cache. */
const WINDOW = 1024;

interface ValuedTerm {
  value: number;
  uses: TermUses;
}

export interface NodeScores {
  scores: ScoreMap;
  /** One more than each matching node's document. */
  documents: ScoreMap;
}

export function scoreNodes(terms: readonly ValuedTerm[]): NodeScores {
  const result = { scores: new ScoreMap(), documents: new ScoreMap() };
  const next = terms.map(() => 0);
  const lowest = (list: "nodes" | "passages"): number =>
    Math.min(...terms.map(({ uses }, i) => uses[list][next[i] as number] ?? Infinity));
  while (lowest("nodes") < Infinity) {
    sums.start(lowest("nodes"), lowest("passages"));
    for (const [i, term] of terms.entries()) next[i] = sums.add(term, next[i] as number);
    sums.finish(result);
  }
  return result;
}

/** The passages of a node's text that match, the best first. */
export function bestPassages(terms: readonly ValuedTerm[], node: number): number[] {
  const scores = new Map<number, number>();
  for (const { value, uses } of terms) {
    const { nodes, passages, fields } = uses;
    const strengths = uses.strengths();
    let head = 0;
    for (let i = uses.firstOf(node); i < nodes.length && nodes[i] === node; i++) {
      const passage = passages[i] as number;
      if (fields[i] !== FIELD.text) head = Math.max(head, strengths[i] as number);
      else scores.set(passage, (scores.get(passage) ?? 0) + value * beyondHead(head, strengths[i] as number));
    }
  }
  return [...scores].sort((a, b) => b[1] - a[1] || a[0] - b[0]).map(([passage]) => passage);
}

/** The running sums of one window of nodes. */
class WindowSums {
  private firstNode = 0;
  private firstPassage = 0;
  /** By node, from the first. */
  private readonly documents = new Int32Array(WINDOW);
  private readonly heads = new Float64Array(WINDOW);
  private readonly anywhere = new Float64Array(WINDOW);
  /** A passage's score only rises, so the best one of each node can be kept as they are added up. */
  private readonly best = new Float64Array(WINDOW);
  /** By passage, from the first. */
  private inPassage = new Float64Array(WINDOW);

  start(firstNode: number, firstPassage: number): void {
    this.firstNode = firstNode;
    this.firstPassage = firstPassage;
    for (const list of [this.documents, this.heads, this.anywhere, this.best, this.inPassage]) list.fill(0);
  }

  /** Takes a term's entries from `start` on, and returns the first that is beyond the window. */
  add({ value, uses }: ValuedTerm, start: number): number {
    const { nodes, passages, documents, fields } = uses;
    const [strengths, end] = [uses.strengths(), uses.firstOf(this.firstNode + WINDOW)];
    if (end > start) this.inPassage = withRoom(this.inPassage, (passages[end - 1] as number) - this.firstPassage + 1);
    const { firstNode, firstPassage, heads, anywhere, best, inPassage } = this;
    for (let i = start; i < end; ) {
      const node = nodes[i] as number;
      const slot = node - firstNode;
      this.documents[slot] = (documents[i] as number) + 1;
      let head = 0;
      let most = 0;
      for (; i < end && nodes[i] === node; i++) {
        if (fields[i] !== FIELD.text) {
          head = Math.max(head, strengths[i] as number);
          continue;
        }
        const extra = beyondHead(head, strengths[i] as number);
        const passage = (passages[i] as number) - firstPassage;
        (inPassage[passage] as number) += value * extra;
        best[slot] = Math.max(best[slot] as number, inPassage[passage] as number);
        most = Math.max(most, extra);
      }
      (heads[slot] as number) += value * head;
      (anywhere[slot] as number) += value * most;
    }
    return end;
  }

  finish({ scores, documents }: NodeScores): void {
    for (let slot = 0; slot < WINDOW; slot++) {
      if (this.documents[slot] === 0) continue;
      const passage = this.best[slot] as number;
      const text = passage + OTHER_PASSAGE_SHARE * ((this.anywhere[slot] as number) - passage);
      scores.add(this.firstNode + slot, (this.heads[slot] as number) + text);
      documents.add(this.firstNode + slot, this.documents[slot] as number);
    }
  }
}

const sums = new WindowSums();
