// What is kept of traces and logs: counts by place. It grows with the places that were seen, and not with the traffic.
import { compareText } from "../../base/collections.js";

/** Where in a system something ran. Nothing of a request is here but its method and the shape of its path. */
export interface RuntimeSite {
  /** Only a trace names these two. */
  service?: string;
  environment?: string;
  method?: string;
  /** Present when it served a request. */
  route?: string;
  /** The route is a real path with its ids blanked, and no template. */
  isPath?: true;
  /** Known only from its caller's side. */
  isRemote?: true;
  code?: { path?: string; line?: number; names: string[] };
}

export interface Seen {
  count: number;
  errors: number;
  /** In milliseconds since 1970. */
  first: number;
  last: number;
  /** Where the last one is. The file is relative to `lineage/{repo}/`. */
  file: string;
  line: number;
}

/** One service called another. */
export interface ServiceCall {
  /** The function that made the call, then the request that it was serving, as far as either is known. */
  from: RuntimeSite[];
  to: RuntimeSite;
}

export type Counted<Key> = [key: Key, seen: Seen][];

export function once(time: number, failed: boolean, file: string, line: number): Seen {
  return { count: 1, errors: Number(failed), first: time, last: time, file, line };
}

/** The result does not depend on the order in which they are added. */
export function merged(a: Seen | undefined, b: Seen): Seen {
  if (!a) return b;
  const { last, file, line } = (b.last - a.last || compareText(b.file, a.file) || b.line - a.line) > 0 ? b : a;
  return { count: a.count + b.count, errors: a.errors + b.errors, first: Math.min(a.first, b.first), last, file, line };
}

export class Tally<Key> {
  private readonly numbers: Map<string, number> = new Map();
  private readonly keys: Key[] = [];
  private readonly seen: (Seen | undefined)[] = [];

  constructor(earlier: Counted<Key> = []) {
    for (const [key, seen] of earlier) this.add(key, seen);
  }

  get size(): number {
    return this.keys.length;
  }

  has(key: Key): boolean {
    return this.numbers.has(JSON.stringify(key));
  }

  numberOf(key: Key): number {
    const text = JSON.stringify(key);
    const known = this.numbers.get(text);
    if (known !== undefined) return known;
    this.numbers.set(text, this.keys.length);
    // Parsed again, so that no slice of a large text is kept alive.
    return this.keys.push(JSON.parse(text)) - 1;
  }

  keyAt(number: number): Key {
    return this.keys[number] as Key;
  }

  /** Returns the key's number. */
  add(key: Key, seen: Seen): number {
    const number = this.numberOf(key);
    this.seen[number] = merged(this.seen[number], seen);
    return number;
  }

  counted(): Counted<Key> {
    return this.keys.flatMap((key, number): Counted<Key> => {
      const seen = this.seen[number];
      return seen ? [[key, seen]] : [];
    });
  }
}
