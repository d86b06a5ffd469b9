import { isFields } from "../fields.js";
import { MAX_DEPTH } from "../limits.js";

const INLINE = /^(?:text|mention|emoji|inlineCard|status|date)$/;

/** A field's text: a string, a list of them, or a document in the format of Jira Cloud (ADF). */
export function plainText(value: unknown): string {
  return written(value, 0).replace(/\r\n?/g, "\n").normalize("NFC").trim();
}

function written(value: unknown, depth: number): string {
  if (typeof value === "string" || typeof value === "number") return String(value);
  if (depth > MAX_DEPTH) return "";
  if (Array.isArray(value)) return value.map((item) => written(item, depth + 1)).join("\n");
  if (!isFields(value) || typeof value.type !== "string") return "";
  const { type, text, attrs, content } = value;
  if (INLINE.test(type)) return written(text ?? (isFields(attrs) ? (attrs.text ?? attrs.url) : ""), depth + 1);
  const inner = (Array.isArray(content) ? content : []).map((item) => written(item, depth + 1)).join("");
  return inner.endsWith("\n") ? inner : `${inner}\n`;
}
