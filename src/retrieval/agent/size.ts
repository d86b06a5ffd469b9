// Keeps a reply within what a model's client accepts.
import { InputError } from "../../base/errors.js";
import { clip } from "../../base/wording.js";

/** Claude Code takes 50,000 characters and 25,000 tokens. The densest text, such as CJK, has 1.7 bytes a token. */
export const MAX_REPLY_BYTES = 40_000;
/** What a result may take, leaving room for the status and notes around it. */
export const MAX_RESULT_BYTES = 36_000;
export const MAX_ERROR_LENGTH = 4000;
export const MAX_GUIDANCE_LENGTH = 8000;
/** More rows than this, or a larger bundle, never fit in a reply. */
export const MAX_ROWS = 400;
export const MAX_BUNDLE_TOKENS = 11_000;
const LONGEST_TEXT = 8000;
const LONGEST_LIST = 400;

export function sizeOf(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value));
}

/**
 * The last resort, for what no paging can shorten: cuts long texts and lists ever shorter until `fits` holds.
 * The value keeps its shape, and gains a `cut` that says what happened.
 */
export function cutToFit<Value extends object>(
  value: Value,
  fits: (value: Value) => boolean,
): Value & { cut?: string } {
  let result = value;
  for (let share = 1; !fits(result) && share * LONGEST_LIST >= 1; share /= 1.5) {
    const [characters, items] = [Math.max(300, Math.floor(share * LONGEST_TEXT)), Math.floor(share * LONGEST_LIST)];
    const cut = `Texts were cut to ${characters} characters and lists to ${items} items. Ask for less at a time.`;
    result = { ...(shorten(value, characters, items) as Value), cut };
  }
  return result;
}

function shorten(value: unknown, characters: number, items: number): unknown {
  if (typeof value === "string") return clip(value, characters);
  if (Array.isArray(value)) return value.slice(0, items).map((item) => shorten(item, characters, items));
  if (typeof value !== "object" || value === null) return value;
  // No result has more named fields than this, so only a node's own properties are ever dropped.
  const entries = Object.entries(value).slice(0, Math.max(items, 40));
  return Object.fromEntries(entries.map(([key, inner]) => [key, shorten(inner, characters, items)]));
}

/** The largest of `limit` and ever smaller limits whose page fits, or else the smallest. */
export async function largestPage<Page>(
  limit: number,
  pageAt: (limit: number) => Page | Promise<Page>,
  measure: (page: Page) => number,
  room: number = MAX_RESULT_BYTES,
): Promise<Page> {
  let page = await pageAt(limit);
  let rows = limit;
  for (let size = measure(page); size > room && rows > 1; size = measure(page)) {
    // A little under the proportion, since rows differ in size.
    rows = Math.max(1, Math.floor((0.9 * rows * room) / size));
    try {
      page = await pageAt(rows);
    } catch (error) {
      // A tool may have a least size, as a bundle has for its headings.
      if (error instanceof InputError) return page;
      throw error;
    }
  }
  return page;
}
