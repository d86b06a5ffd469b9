import { at, firstWhere } from "./collections.js";

export type Range = readonly [start: number, end: number];

/** Whole numbers, held as ranges, so that "all" and "all but these" take no room by their number. */
export class RangeSet implements Iterable<number> {
  readonly length: number = 0;

  /** Each range's start and then its end, in rising order. */
  private constructor(private readonly bounds: readonly number[]) {
    for (let i = 0; i < bounds.length; i += 2) this.length += at(bounds, i + 1) - at(bounds, i);
  }

  /** The numbers may come in any order, and more than once. */
  static of(numbers: ArrayLike<number>): RangeSet {
    const bounds: number[] = [];
    const sorted = Int32Array.from(numbers).sort();
    for (let i = 0; i < sorted.length; i++) extend(bounds, at(sorted, i), at(sorted, i) + 1);
    return new RangeSet(bounds);
  }

  static ofRanges(ranges: readonly Range[]): RangeSet {
    const bounds: number[] = [];
    for (const [start, end] of ranges.toSorted((a, b) => a[0] - b[0])) if (start < end) extend(bounds, start, end);
    return new RangeSet(bounds);
  }

  static union(sets: readonly RangeSet[]): RangeSet {
    return sets.length === 1 ? at(sets, 0) : RangeSet.ofRanges(sets.flatMap((set) => set.ranges()));
  }

  /** Of no sets, it is empty. */
  static intersection([first = new RangeSet([]), ...others]: readonly RangeSet[]): RangeSet {
    return others.reduce((all, one) => all.and(one), first);
  }

  has(number: number): boolean {
    return firstWhere(this.bounds.length, (i) => at(this.bounds, i) > number) % 2 === 1;
  }

  and(other: RangeSet): RangeSet {
    return this.combined(other, true);
  }

  without(other: RangeSet): RangeSet {
    return this.combined(other, false);
  }

  filter(passes: (number: number) => boolean): RangeSet {
    const bounds: number[] = [];
    for (const number of this) if (passes(number)) extend(bounds, number, number + 1);
    return new RangeSet(bounds);
  }

  some(passes: (number: number) => boolean): boolean {
    for (const number of this) if (passes(number)) return true;
    return false;
  }

  /** The numbers in these positions. */
  slice(from: number, to: number): number[] {
    const numbers: number[] = [];
    let position = 0;
    for (const [start, end] of this.ranges()) {
      const last = Math.min(end, start + to - position);
      for (let number = start + Math.max(0, from - position); number < last; number++) numbers.push(number);
      position += end - start;
    }
    return numbers;
  }

  *[Symbol.iterator](): Generator<number> {
    const { bounds } = this;
    for (let i = 0; i < bounds.length; i += 2)
      for (let number = at(bounds, i); number < at(bounds, i + 1); number++) yield number;
  }

  private ranges(): Range[] {
    const { bounds } = this;
    return Array.from({ length: bounds.length / 2 }, (_, i) => [at(bounds, 2 * i), at(bounds, 2 * i + 1)]);
  }

  /** What lies in this set, and either in the other or outside it. After an odd number of bounds, one is inside. */
  private combined({ bounds: theirs }: RangeSet, inOther: boolean): RangeSet {
    const [ours, bounds] = [this.bounds, [] as number[]];
    for (let i = 0, j = 0; i < ours.length; ) {
      const bound = Math.min(at(ours, i), theirs[j] ?? Infinity);
      if (ours[i] === bound) i++;
      if (theirs[j] === bound) j++;
      const isInside = i % 2 === 1 && (j % 2 === 1) === inOther;
      if (isInside !== (bounds.length % 2 === 1)) bounds.push(bound);
    }
    return new RangeSet(bounds);
  }
}

/** Adds a range that starts no earlier than the last one does. */
function extend(bounds: number[], start: number, end: number): void {
  const last = bounds.length - 1;
  if (last > 0 && start <= at(bounds, last)) bounds[last] = Math.max(end, at(bounds, last));
  else bounds.push(start, end);
}
