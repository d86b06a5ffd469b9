import { remembering } from "../../../base/collections.js";
import type { Fields } from "../fields.js";
import type { Props, Scalar, Section } from "../records.js";

const MAX_PROP_LENGTH = 200;
const MAX_PROP_ITEMS = 50;
const GRADES = new Set(["severity", "criticality", "priority"]);
const GRADE = /\b(?:CRITICAL|BLOCKER|HIGH|MEDIUM|LOW|INFO)\b/;

/** Says nothing about the subject, so it is neither a property nor text. */
const BOOKKEEPING = /(?:^|_)(?:hash|sha|digest)$|^(?:prompt|extractor|schema)_version$|^session_id$/;
export const isBookkeeping: (key: string) => boolean = remembering((key) => BOOKKEEPING.test(key));

export function isShort(value: unknown): value is Scalar {
  if (typeof value === "string") return value.length <= MAX_PROP_LENGTH && !value.includes("\n");
  return typeof value === "boolean" || Number.isFinite(value);
}

/** Fewer words make a name or a value. */
export function isSentenceLong(text: string): boolean {
  return /^(?:\S+\s+){6}\S/.test(text);
}

export function isShortList(value: unknown): value is Scalar[] {
  return Array.isArray(value) && value.length <= MAX_PROP_ITEMS && value.every(isShort);
}

/** `high (data loss)` and `**High**` are both `HIGH`. */
export function gradeOf(text: string): string | undefined {
  const head = text.slice(0, MAX_PROP_LENGTH);
  const first = /[\p{L}\p{N}]+(?:[./-][\p{L}\p{N}]+)*/u.exec(head)?.[0].toUpperCase();
  const known = GRADE.exec(first ?? "") ?? GRADE.exec(head);
  if (known && first !== "VERY") return known[0];
  return /^[\p{L} ]{1,20}$/u.test(head) ? head.trim().toUpperCase() : first;
}

export function isKnownGrade(grade: string | undefined): grade is string {
  return grade !== undefined && GRADE.test(grade);
}

/** `slow-query (on large tables)` is `slow-query`. */
export function withoutRemark(text: string): string {
  const bare = text.slice(0, MAX_PROP_LENGTH).replace(/[`*]/g, "");
  return (bare.split(/ \(| [—–+-] |[;,] /, 1)[0] ?? "").trim().replace(/\.$/, "");
}

export function setProp(props: Props, name: string, value: Scalar | Scalar[] | undefined): void {
  if (value === undefined || name === "__proto__") return;
  let normal: Scalar | Scalar[] | undefined = value;
  if (typeof value === "string") {
    if (GRADES.has(name)) normal = gradeOf(value);
    else if (name === "category") normal = withoutRemark(value).toLowerCase();
    else if (name === "http_method") normal = value.toUpperCase();
  }
  if (normal !== undefined && normal !== "" && !(Array.isArray(normal) && normal.length === 0)) props[name] = normal;
}

/** Sorts a row's fields: short values become properties, and longer text becomes a section. */
export function addFields(
  fields: Fields,
  except: ReadonlySet<string>,
  into: { props: Props; sections?: Section[]; line: number },
): void {
  for (const name in fields) {
    const value = fields[name];
    if (value === null || value === undefined || except.has(name) || isBookkeeping(name)) continue;
    if (isShort(value) || isShortList(value)) setProp(into.props, name, value);
    else if (into.sections) {
      const text = flattened(value, 0).trim();
      if (text) into.sections.push({ name, text, line: into.line });
    }
  }
}

function flattened(value: unknown, depth: number): string {
  if (typeof value !== "object") return String(value);
  if (value === null || depth > 4) return "";
  const lines = Object.entries(value).map(([key, item]) => {
    const text = flattened(item, depth + 1);
    return text && !Array.isArray(value) ? `${key}: ${text}` : text;
  });
  return lines.filter(Boolean).join("\n");
}

export function dateIn(text: string | undefined): string | undefined {
  return text && /\d{4}-\d\d-\d\d/.exec(text)?.[0];
}
