import { lineCounter } from "../../base/text/lines.js";
import { MAX_DAMAGE, MAX_ROW_LENGTH } from "./limits.js";
import { unfenced, withoutConflicts } from "./lines.js";
import type { Problem } from "./records.js";

interface JsonRow {
  value: unknown;
  line: number;
}

interface RawRow {
  text: string;
  line: number;
}

/** Escapes that can hide a carriage return or a decomposed accent from the decoder. */
const HIDDEN_FORMS = /\\(?:r|u0[3-9a-f]|u11|u30[9a])/i;

/** A string, which is passed over; a trailing comma; or a number that Python writes and JSON lacks. */
const LOOSE_JSON = /"[^"\\]*(?:\\.[^"\\]*)*"?|,(?=\s*[}\]])|NaN|-?Infinity/g;

/**
 * Reads JSON Lines, a JSON array, or indented objects one after another. A damaged row costs only itself.
 * It gives a row at a time, so that a large file's rows are never all held at once.
 */
export function* jsonRows(source: string, file: string, problems: Problem[]): Generator<JsonRow> {
  const text = unfenced(withoutConflicts(source, file, problems));
  const start = Math.max(0, text.search(/\S/));
  const head = text.slice(start, start + 200);
  const isArray = head.startsWith("[");
  const rows = isArray || /^\{[ \t]*\n\s*"/.test(head) ? bracketed(text, isArray ? start + 1 : start) : lines(text);
  for (const { text: row, line } of rows) {
    if (problems.length >= MAX_DAMAGE) {
      problems.push({ file, line, message: `over ${MAX_DAMAGE} damaged rows, so the rest was skipped. Is this JSON?` });
      return;
    }
    const parsed = parseRow(row);
    if (typeof parsed === "string") problems.push({ file, line, message: parsed });
    else yield { value: parsed.value, line };
  }
}

function parseRow(text: string): { value: unknown } | string {
  if (text.length > MAX_ROW_LENGTH) return `the row is over ${MAX_ROW_LENGTH} characters, and was skipped. Split it`;
  try {
    return { value: parseJson(text) };
  } catch (error) {
    const cause = error instanceof RangeError ? "is nested too deeply" : "is not valid JSON";
    return `the row ${cause}, and was skipped. Write one whole JSON object a line`;
  }
}

function parseJson(text: string): unknown {
  const reviver = HIDDEN_FORMS.test(text) ? normalised : undefined;
  try {
    return JSON.parse(text, reviver);
  } catch (error) {
    const strict = text.replace(LOOSE_JSON, (found) => (found.startsWith('"') ? found : found === "," ? "" : "null"));
    if (strict === text) throw error;
    return JSON.parse(strict, reviver);
  }
}

function normalised(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.replace(/\r\n?/g, "\n").normalize("NFC") : value;
}

function* lines(text: string): Generator<RawRow> {
  for (let start = 0, line = 1; start < text.length; line++) {
    const end = text.indexOf("\n", start) + 1 || text.length;
    const row = text.slice(start, end).trim();
    start = end;
    if (row === "" || row.startsWith("#") || row.startsWith("//")) continue;
    yield { text: row.endsWith(",") ? row.slice(0, -1) : row, line };
  }
}

/** JSON.parse gives no positions, so the rows are cut out first. */
function* bracketed(text: string, from: number): Generator<RawRow> {
  const lineAt = lineCounter(text);
  const rowStart = /[^\s,\]]/g;
  rowStart.lastIndex = from;
  for (let found = rowStart.exec(text); found; found = rowStart.exec(text)) {
    rowStart.lastIndex = endOfValue(text, found.index);
    yield { text: text.slice(found.index, rowStart.lastIndex), line: lineAt(found.index) };
  }
}

function endOfValue(text: string, start: number): number {
  let column = 0;
  while (column < 80 && (text[start - column - 1] === " " || text[start - column - 1] === "\t")) column++;
  const nextRow = `\n${text.slice(start - column, start)}{`;
  let depth = 0;
  let quoted = false;
  let lists = 0;
  for (let index = start; index < text.length; index++) {
    const char = text[index];
    if (char === "\n") {
      // A row that lost a quote or a brace ends where the next starts in its column.
      if (depth === 0 || (lists === 0 && text.startsWith(nextRow, index))) return index;
      quoted = false;
    } else if (quoted) {
      if (char === "\\") index++;
      else if (char === '"') quoted = false;
    } else if (char === '"') quoted = true;
    else if (depth === 0 && index > start && (char === "," || char === "]")) return index;
    else if (char === "{" || char === "[") {
      depth++;
      if (char === "[") lists++;
    } else if (char === "}" || char === "]") {
      if (char === "]") lists--;
      if (--depth <= 0) return index + 1;
    }
  }
  return text.length;
}
