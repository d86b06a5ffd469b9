const PAGE_BITS = 10;
const IN_PAGE = 2 ** PAGE_BITS - 1;

/** Positive numbers by index. It takes room only near the indices that are used, and is quicker than a `Map`. */
export class ScoreMap {
  /** In the order of their first use. */
  readonly keys: number[] = [];
  private readonly pages: Map<number, Float64Array> = new Map();
  private lastNumber = -1;
  private lastPage: Float64Array | undefined;

  get(key: number): number {
    return this.pageOf(key)?.[key & IN_PAGE] ?? 0;
  }

  add(key: number, amount: number): void {
    if (!(amount > 0)) return;
    const page = this.pageOf(key) ?? this.addPage();
    if (page[key & IN_PAGE] === 0) this.keys.push(key);
    (page[key & IN_PAGE] as number) += amount;
  }

  max(): number {
    let most = 0;
    for (const key of this.keys) most = Math.max(most, this.get(key));
    return most;
  }

  /** The keys of the `count` highest scores, best first. Equal scores go by key. */
  top(count: number, keys: readonly number[] = this.keys): number[] {
    if (count === 0) return [];
    const scores = Float64Array.from(keys, (key) => this.get(key));
    const floor = keys.length > count ? (scores.toSorted()[keys.length - count] as number) : 0;
    return keys
      .filter((_, i) => (scores[i] as number) >= floor)
      .sort((a, b) => this.get(b) - this.get(a) || a - b)
      .slice(0, count);
  }

  private pageOf(key: number): Float64Array | undefined {
    if (key >> PAGE_BITS !== this.lastNumber) {
      this.lastNumber = key >> PAGE_BITS;
      this.lastPage = this.pages.get(this.lastNumber);
    }
    return this.lastPage;
  }

  private addPage(): Float64Array {
    this.lastPage = new Float64Array(IN_PAGE + 1);
    this.pages.set(this.lastNumber, this.lastPage);
    return this.lastPage;
  }
}
