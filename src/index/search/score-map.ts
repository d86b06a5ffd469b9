const PAGE_BITS = 10;
const IN_PAGE = 2 ** PAGE_BITS - 1;

/** Positive numbers by index. It takes room only near the indices that are used, and is quicker than a `Map`. */
export class ScoreMap {
  /** In the order of their first use. */
  readonly keys: number[] = [];
  private readonly pages: (Float64Array | undefined)[] = [];

  get(key: number): number {
    const number = key >>> PAGE_BITS;
    const page = number < this.pages.length ? this.pages[number] : undefined;
    return page === undefined ? 0 : (page[key & IN_PAGE] as number);
  }

  /** Returns the key's number after it. */
  add(key: number, amount: number): number {
    if (!(amount > 0)) return this.get(key);
    const { pages } = this;
    const number = key >>> PAGE_BITS;
    while (pages.length <= number) pages.push(undefined);
    pages[number] ??= new Float64Array(IN_PAGE + 1);
    const page = pages[number];
    const before = page[key & IN_PAGE] as number;
    if (before === 0) this.keys.push(key);
    page[key & IN_PAGE] = before + amount;
    return before + amount;
  }

  /** Replaces each number with another positive one. */
  update(change: (score: number, key: number) => number): this {
    for (const key of this.keys)
      (this.pages[key >>> PAGE_BITS] as Float64Array)[key & IN_PAGE] = change(this.get(key), key);
    return this;
  }

  max(): number {
    let most = 0;
    for (const key of this.keys) most = Math.max(most, this.get(key));
    return most;
  }

  /** The keys of the `count` highest scores, best first. Equal scores go by key. */
  top(count: number, keys: readonly number[] = this.keys): number[] {
    if (count === 0) return [];
    const floor = this.lowestOfBest(count, keys);
    const best = keys.filter((key) => this.get(key) >= floor);
    return best.sort((a, b) => this.get(b) - this.get(a) || a - b).slice(0, count);
  }

  /** The scores are cut back to the best whenever they double, and any under the last of those is passed over. */
  private lowestOfBest(count: number, keys: readonly number[]): number {
    if (keys.length <= count) return 0;
    const kept = new Float64Array(2 * count);
    let [floor, free] = [0, kept.length];
    for (const key of keys) {
      if (this.get(key) > floor) kept[--free] = this.get(key);
      if (free === 0) [floor, free] = [kept.sort().fill(0, 0, count)[count] as number, count];
    }
    return kept.sort()[count] as number;
  }
}
