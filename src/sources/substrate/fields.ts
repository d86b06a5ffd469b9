// Values as people write them: keys in any case, numbers for ids, one item for a list.

export type Fields = Record<string, unknown>;

const FOLDED = /^[a-z0-9_]*$/;

/** `Node ID`, `nodeId` and `NODE-ID` are all `node_id`. */
export function foldKey(key: string): string {
  if (FOLDED.test(key)) return key;
  return key
    .trim()
    .replace(/([a-z0-9])([A-Z])/g, "$1_$2")
    .replace(/[\s-]+/g, "_")
    .toLowerCase();
}

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** An object with its keys folded. Anything else has no fields. */
export function fieldsOf(value: unknown): Fields {
  if (!isFields(value)) return {};
  for (const key in value) {
    if (!FOLDED.test(key)) return Object.fromEntries(Object.entries(value).map(([key, item]) => [foldKey(key), item]));
  }
  return value;
}

/** A string or number as trimmed text; undefined for anything else, and for blank text. */
export function asText(value: unknown): string | undefined {
  if (typeof value === "number") return String(value);
  return (typeof value === "string" && value.trim()) || undefined;
}

export function asTexts(value: unknown): string[] {
  return (Array.isArray(value) ? value : [value]).flatMap((item) => asText(item) ?? []);
}

export function asLine(value: unknown): number | undefined {
  const line = typeof value === "string" ? Number(value) : value;
  return typeof line === "number" && Number.isSafeInteger(line) && line > 0 ? line : undefined;
}

export function forwardSlashes(path: string): string {
  return path.replaceAll("\\", "/");
}
