// Sorted keys, each with a list of numbers that is read on demand. Terms and names are stored this way.
import { at, lazy } from "../base/collections.js";
import { type BlockContent, type Blocks, bytesOf, numbersOf } from "./blocks.js";

/** The keys are distinct. Key `k` has `values[starts[k]]` up to `values[starts[k + 1]]`. Keys with no values are left out. */
export function writeTable(
  name: string,
  keys: readonly string[],
  starts: Uint32Array,
  values: Uint32Array,
): BlockContent {
  const order: number[] = [];
  for (let k = 0; k < keys.length; k++) if (starts[k] !== starts[k + 1]) order.push(k);
  order.sort((a, b) => ((keys[a] as string) < (keys[b] as string) ? -1 : 1));
  const ranges = new Uint32Array(order.length * 2);
  order.forEach((k, position) => {
    ranges[position * 2] = starts[k] as number;
    ranges[position * 2 + 1] = starts[k + 1] as number;
  });
  return {
    [`${name}.keys`]: Buffer.from(order.map((k) => keys[k]).join("\n")),
    [`${name}.ranges`]: bytesOf(ranges),
    [`${name}.values`]: bytesOf(values),
  };
}

export function writeMapTable(name: string, lists: Map<string, number[]>): BlockContent {
  const starts = [0];
  for (const list of lists.values()) starts.push(at(starts, starts.length - 1) + list.length);
  return writeTable(name, [...lists.keys()], Uint32Array.from(starts), Uint32Array.from([...lists.values()].flat()));
}

export class Table {
  private readonly keys: () => string[];
  private readonly ranges: () => Uint32Array;
  private readonly readValues: (start: number, end: number) => Uint32Array;

  constructor(blocks: Blocks, name: string) {
    this.ranges = lazy(() => numbersOf(blocks.read(`${name}.ranges`)));
    this.keys = lazy(() => (this.ranges().length ? blocks.read(`${name}.keys`).toString().split("\n") : []));
    this.readValues = (start, end) => numbersOf(blocks.read(`${name}.values`, start * 4, end * 4));
  }

  get(key: string): Uint32Array {
    const [start, end] = this.range(key);
    return start === end ? new Uint32Array() : this.readValues(start, end);
  }

  count(key: string): number {
    const [start, end] = this.range(key);
    return end - start;
  }

  private range(key: string): [start: number, end: number] {
    const keys = this.keys();
    let low = 0;
    for (let high = keys.length; low < high; ) {
      const middle = (low + high) >>> 1;
      if ((keys[middle] as string) < key) low = middle + 1;
      else high = middle;
    }
    return keys[low] === key ? [at(this.ranges(), low * 2), at(this.ranges(), low * 2 + 1)] : [0, 0];
  }
}
