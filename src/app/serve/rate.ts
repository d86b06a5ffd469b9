import { LRUCache } from "lru-cache";

const MINUTE_MS = 60_000;

/** A token bucket for each key. It holds a minute's requests, and fills at the same rate. */
export class RateLimit {
  readonly perMinute: number;
  private readonly buckets = new LRUCache<string, { tokens: number; at: number }>({ max: 10_000 });

  constructor(perMinute: number) {
    this.perMinute = perMinute;
  }

  /** Takes one request. Returns 0, or else the seconds until one is allowed. */
  take(key: string, now: number = performance.now()): number {
    const { perMinute } = this;
    const before = this.buckets.get(key) ?? { tokens: perMinute, at: now };
    const tokens = Math.min(perMinute, before.tokens + ((now - before.at) * perMinute) / MINUTE_MS);
    this.buckets.set(key, { tokens: tokens < 1 ? tokens : tokens - 1, at: now });
    return tokens < 1 ? Math.ceil(((1 - tokens) * 60) / perMinute) : 0;
  }
}
