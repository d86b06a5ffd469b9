// CSV as trackers and spreadsheets write it.
import { createRequire } from "node:module";
import type * as Csv from "csv-parse/sync";
import { lazy } from "../../../base/collections.js";
import { codeOf } from "../../../base/errors.js";
import type { Fields } from "../fields.js";
import type { Problem } from "../records.js";
import { type FieldNames, isKnownName } from "./names.js";

const csv = lazy((): typeof Csv => createRequire(import.meta.url)("csv-parse/sync"));

const DELIMITERS = [",", ";", "\t", "|"];
/** A report's title and filters may stand above the header. */
const HEADER_LINES = 20;
const LENIENT = { relax_quotes: true, relax_column_count: true, record_delimiter: "\n" } as const;

export interface TableHeader {
  names: string[];
  delimiter: string;
  line: number;
  /** How many of the names are an id's, a title's or a body's. */
  known: number;
}

/** The first line that has the most known names, with the delimiter that shows them. */
export function headerOf(text: string, wanted: FieldNames): TableHeader | undefined {
  let best: TableHeader | undefined;
  for (const [index, line] of text.split("\n", HEADER_LINES).entries()) {
    for (const delimiter of DELIMITERS) {
      const names = line.split(delimiter).map((cell) => cell.trim().replace(/^"(.*)"$/, "$1"));
      const known = new Set(names.filter((name) => isKnownName(name, wanted))).size;
      if (known > (best?.known ?? 0)) best = { names, delimiter, line: index + 1, known };
    }
  }
  return best;
}

/** A column that is repeated, as Jira's Labels is, gives a list. */
export function tableRows(
  text: string,
  header: TableHeader,
  file: string,
  problems: Problem[],
): { value: Fields; line: number }[] {
  const [first, ...rows] = cellRows(text, header, file, problems);
  const names = first?.cells ?? [];
  return rows.flatMap(({ cells, line }) => {
    if (cells.every((cell) => !cell.trim()) || cells.join() === names.join()) return [];
    // With one column, a delimiter can only be part of the text.
    const own = names.length === 1 ? [cells.join(`${header.delimiter} `)] : cells;
    if (own.slice(names.length).some((cell) => cell.trim())) {
      const fault = `it has ${own.length} cells, and the header ${names.length}`;
      const remedy = `Put text that holds ${JSON.stringify(header.delimiter)} in quotes`;
      problems.push({ file, line, message: `the row was skipped: ${fault}. ${remedy}` });
      return [];
    }
    const value: Fields = Object.create(null);
    for (const [index, name] of names.entries()) {
      const key = name.trim();
      value[key] = value[key] && own[index] ? [value[key], own[index]].flat() : value[key] || own[index];
    }
    return { value, line };
  });
}

/** From the header on, each with the line on which it starts. */
function cellRows(
  text: string,
  { delimiter, line: headerLine }: TableHeader,
  file: string,
  problems: Problem[],
): { cells: string[]; line: number }[] {
  const rows: { cells: string[]; line: number }[] = [];
  let line = headerLine;
  const keep = (cells: string[]): null => {
    rows.push({ cells, line });
    line += cells.join().split("\n").length;
    return null;
  };
  const start = text.split("\n", headerLine - 1).reduce((length, above) => length + above.length + 1, 0);
  try {
    csv().parse(text.slice(start), { ...LENIENT, ltrim: delimiter !== "\t", delimiter, on_record: keep });
  } catch (error) {
    if (!(error instanceof csv().CsvError)) throw error;
    const fault = codeOf(error) === "CSV_QUOTE_NOT_CLOSED" ? "a quote is never closed" : "a quote is out of place";
    problems.push({ file, line, message: `${fault}, so this row and the rest were skipped` });
  }
  return rows;
}
