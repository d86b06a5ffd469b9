/** An element that the caller's own bookkeeping guarantees. */
export function at<T>(items: ArrayLike<T>, index: number): T {
  return items[index] as T;
}

export function append<K, V>(lists: Map<K, V[]>, key: K, value: V): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

export function groupBy<K, V>(values: Iterable<V>, keyOf: (value: V) => K): Map<K, V[]> {
  const groups = new Map<K, V[]>();
  for (const value of values) append(groups, keyOf(value), value);
  return groups;
}

export function unique<T>(values: Iterable<T>): T[] {
  return [...new Set(values)];
}

/** The first value of each key, in their order. */
export function uniqueBy<T>(values: Iterable<T>, keyOf: (value: T) => unknown): T[] {
  const firsts = new Map<unknown, T>();
  for (const value of values) {
    const key = keyOf(value);
    if (!firsts.has(key)) firsts.set(key, value);
  }
  return [...firsts.values()];
}

/** Of equals, the first. `values` must not be empty. */
export function maxBy<T>(values: readonly T[], scoreOf: (value: T) => number): T {
  return values.reduce((best, value) => (scoreOf(value) > scoreOf(best) ? value : best));
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < b.length; i++) total += (a[i] as number) * (b[i] as number);
  return total;
}

/** The same numbers, in an array of the same type and of at least this length. */
export function withRoom<Numbers extends Uint32Array | Float64Array>(numbers: Numbers, length: number): Numbers {
  if (numbers.length >= length) return numbers;
  const longer = new (numbers.constructor as new (length: number) => Numbers)(length * 2);
  longer.set(numbers);
  return longer;
}

/** Orders by code unit, so that the order is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** Computes a value at its first use. */
export function lazy<T>(compute: () => T): () => T {
  let held: { value: T } | undefined;
  return () => {
    held ??= { value: compute() };
    return held.value;
  };
}

/** Computes a value once for each object, and keeps it for as long as the object lives. */
export function perObject<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const held = new WeakMap<Key, Value>();
  return (key) => {
    if (!held.has(key)) held.set(key, compute(key));
    return held.get(key) as Value;
  };
}

const REMEMBERED_WORDS = 40_000;

/** Computes a value once for each word, since most words of a text were met in earlier ones. */
export function remembering<Value extends NonNullable<unknown>>(
  compute: (word: string) => Value,
): (word: string) => Value {
  const known = new Map<string, Value>();
  return (word) => {
    const held = known.get(word);
    if (held !== undefined) return held;
    const value = compute(word);
    // Forgetting all at once costs far less than keeping track of which was used last.
    if (known.size >= REMEMBERED_WORDS) known.clear();
    known.set(word, value);
    return value;
  };
}

/** Gives each distinct text a number. One that repeats the last needs no look-up. */
export class Numbering extends Map<string, number> {
  private last: string | undefined;
  private lastNumber = 0;

  of(text: string): number {
    if (text !== this.last) this.lastNumber = this.get(text) ?? this.set(text, this.size).size - 1;
    this.last = text;
    return this.lastNumber;
  }
}

/** Binary search: the first of `length` positions that passes, where all later ones do too. */
export function firstWhere(length: number, passes: (position: number) => boolean): number {
  let low = 0;
  for (let high = length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
