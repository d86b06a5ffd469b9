// JSON as trackers give it: rows, pages of rows one after another, or an object around the list.
import { createRequire } from "node:module";
import type * as Jsonc from "jsonc-parser";
import { lazy } from "../../../base/collections.js";
import { isFields } from "../fields.js";
import { jsonRows } from "../json-rows.js";
import type { Problem } from "../records.js";
import { type FieldNames, isKnownName } from "./names.js";

const jsonc = lazy((): typeof Jsonc => createRequire(import.meta.url)("jsonc-parser"));

const LIST_KEY = /^(?:issues|items|bugs|nodes|results|values|data|drafts|questions)$/i;

export interface ExportRow {
  value: unknown;
  line: number;
}

export function exportedJson(source: string, wanted: FieldNames, file: string, problems: Problem[]): ExportRow[] {
  const text = source.replace(/^(?:[ \t]*(?:#|\/\/).*\n){1,100}/, (comments) => comments.replace(/.+/g, ""));
  const listKeyOf = (value: unknown): string | undefined => {
    const keys = isFields(value) ? Object.keys(value) : [];
    const key = keys.find((name) => LIST_KEY.test(name) && Array.isArray((value as Record<string, unknown>)[name]));
    return keys.some((name) => name !== key && isKnownName(name, wanted)) ? undefined : key;
  };
  // One object around every issue may be far longer than a row can be.
  const whole = wholeObject(text);
  const wholeKey = listKeyOf(whole);
  if (whole && wholeKey) {
    const lines = linesUnder(text, wholeKey);
    return (whole[wholeKey] as unknown[]).map((value, index) => ({ value, line: lines[index] ?? 1 }));
  }
  return [...jsonRows(text, file, problems)].flatMap(({ value, line }) => {
    const key = listKeyOf(value);
    const page = key && isFields(value) ? value[key] : value;
    const isPage = Array.isArray(page) && page.every(isFields);
    return (isPage ? page : [value]).map((item) => ({ value: item, line }));
  });
}

function wholeObject(text: string): Record<string, unknown> | undefined {
  try {
    return /^\s*\{/.test(text) ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

/** The line on which each item of the list starts. */
function linesUnder(text: string, key: string): number[] {
  const lines: number[] = [];
  const note = (line: number, [parent, index, below]: Jsonc.JSONPath): void => {
    if (parent === key && typeof index === "number" && below === undefined) lines[index] = line + 1;
  };
  jsonc().visit(text, {
    onObjectBegin: (_offset, _length, line, _column, path) => note(line, path()),
    onLiteralValue: (_value, _offset, _length, line, _column, path) => note(line, path()),
  });
  return lines;
}
