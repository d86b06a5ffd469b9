import { at, firstWhere } from "../../../base/collections.js";

export interface SyntaxSpan {
  start: number;
  end: number;
}

/** Ranges of a file that nest, as the nodes of a syntax tree do. */
export class Spans<T extends SyntaxSpan> {
  /** Outer before inner, in the order of the source. */
  readonly items: T[];
  /** For each item, the index of the one around it, or -1. */
  readonly parents: number[] = [];

  constructor(items: T[]) {
    this.items = items.toSorted((a, b) => a.start - b.start || b.end - a.end);
    this.items.forEach(({ start }, index) => {
      this.parents.push(this.climb(index - 1, start));
    });
  }

  /** The index of the innermost span that holds the position, or -1. */
  indexAt(position: number): number {
    const started = firstWhere(this.items.length, (i) => at(this.items, i).start > position);
    return this.climb(started - 1, position);
  }

  /** Every span that holds the position, the innermost first. */
  around(position: number): T[] {
    const found: T[] = [];
    for (let index = this.indexAt(position); index >= 0; index = this.climb(at(this.parents, index), position))
      found.push(at(this.items, index));
    return found;
  }

  /** From a span through its parents, to the first that has not ended by the position. */
  private climb(from: number, position: number): number {
    let index = from;
    while (index >= 0 && at(this.items, index).end <= position) index = at(this.parents, index);
    return index;
  }
}
