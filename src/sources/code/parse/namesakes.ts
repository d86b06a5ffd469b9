// The locals of one name, found by place. A generated file may have thousands, so a look-up does not go through them.
import { at, firstWhere } from "../../../base/collections.js";
import type { SyntaxSpan } from "./spans.js";

interface Entry<Local> extends SyntaxSpan {
  local: Local;
  order: number;
  /** The position of the nearest earlier entry that ends later, or -1. */
  outer: number;
}

export class Namesakes<Local extends { scope: SyntaxSpan }> {
  private readonly entries: Entry<Local>[] = [];
  private isSorted = true;

  add(local: Local): void {
    const { start, end } = local.scope;
    this.entries.push({ start, end, local, order: this.entries.length, outer: -1 });
    this.isSorted = false;
  }

  /** Those whose scope has the position, in the order in which they were added. */
  around(position: number): Local[] {
    const entries = this.sorted();
    const started = firstWhere(entries.length, (i) => at(entries, i).start > position);
    const found: Entry<Local>[] = [];
    for (let i = started - 1; i >= 0; ) {
      const entry = at(entries, i);
      if (position < entry.end) found.push(entry);
      i = position < entry.end ? i - 1 : entry.outer;
    }
    return found.sort((a, b) => a.order - b.order).map(({ local }) => local);
  }

  private sorted(): Entry<Local>[] {
    const { entries } = this;
    if (this.isSorted) return entries;
    entries.sort((a, b) => a.start - b.start);
    entries.forEach((entry, i) => {
      entry.outer = i - 1;
      while (entry.outer >= 0 && at(entries, entry.outer).end <= entry.end)
        entry.outer = at(entries, entry.outer).outer;
    });
    this.isSorted = true;
    return entries;
  }
}
