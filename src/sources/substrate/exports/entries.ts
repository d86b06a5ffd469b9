// The issues or questions of an export, whichever tracker wrote it. Runs and collections both read them here.
import { maskSecrets } from "../../../base/secrets/mask.js";
import { asText, type Fields, fieldsOf, foldKey, isFields } from "../fields.js";
import { isSentenceLong } from "../readers/props.js";
import { idFault } from "../readers/rows.js";
import type { Problem } from "../records.js";
import { type ExportRow, exportedJson } from "./json.js";
import { type FieldNames, ID_NAMES, QUESTION } from "./names.js";
import { plainText } from "./rich-text.js";
import { headerOf, tableRows } from "./table.js";

const JSON_FILE = /\.(?:jsonl?|ndjson)$/i;
const TABLE_FILE = /\.[ct]sv$/i;
/** After any comments, fence or conflict marker. */
const JSON_START = /^(?:[ \t]*(?:(?:#|\/\/|```|<{7}).*)?\n)*[ \t]*(?:\{|\[\s*[{["\]])/;
const LIST_MARKER = /^(?:[-*+•]|\d{1,4}[.)])\s+(?:\[[ x]\]\s+)?/;
const NAMES_SHOWN = 12;

export interface Entry {
  /** Absent when the file has no ids at all. */
  id: string | undefined;
  title: string;
  body: string;
  line: number;
  /** All of the row, with folded keys. Secrets are not masked here. */
  fields: Fields;
}

/** The fields that were read, as the file spells them. */
export type FieldsRead = Record<"id" | "title" | "body", string[]>;

interface Row {
  written: Fields;
  fields: Fields;
  line: number;
}

export const isExport = (name: string): boolean => JSON_FILE.test(name) || TABLE_FILE.test(name);

/** `text` is not masked yet, since a mask could take a cell's closing quote. Throws when no field holds the text. */
export function readEntries(
  text: string,
  wanted: FieldNames,
  file: string,
  problems: Problem[],
): { entries: Entry[]; read: FieldsRead } {
  const rows = rowsOf(text, wanted, file, problems);
  const spellings = new Map<string, string>();
  for (const { written } of rows) for (const name in written) spellings.set(foldKey(name), name);
  if (rows.length && ![...wanted.title, ...wanted.body].some((name) => spellings.has(name)))
    throw new Error(noTextField([...spellings.values()], wanted));

  const idName = idNameOf(rows, spellings);
  const used = { id: new Set(idName ? [idName] : []), title: new Set<string>(), body: new Set<string>() };
  const entries = rows.flatMap(({ fields, line }): Entry | [] => {
    const id = idName && asText(fields[idName]);
    const fault = idName && idFault(id, fields[idName], spellings.get(idName) ?? idName);
    if (fault) {
      problems.push({ file, line, message: `the row was skipped: ${fault}` });
      return [];
    }
    const take = (part: "title" | "body", taken?: string): { name?: string; text: string } => {
      for (const name of wanted[part]) {
        const text = name === taken ? "" : plainText(fields[name]);
        if (!text) continue;
        used[part].add(name);
        return { name, text: maskSecrets(text) };
      }
      return { text: "" };
    };
    const title = take("title");
    return { id, title: title.text, body: take("body", title.name).text, line, fields };
  });

  const spelled = (names: Iterable<string>): string[] => [...names].map((name) => spellings.get(name) ?? name);
  if (entries.length && !used.body.size && used.title.size) {
    const isProse = (name: string): boolean => entries.some(({ fields }) => isSentenceLong(plainText(fields[name])));
    const [prose] = spelled([...spellings.keys()].filter((name) => !used.title.has(name) && isProse(name)));
    const remedy = prose ? `If "${prose}" is the body, name it "description"` : "Export the body or description too";
    problems.push({ file, line: 1, message: `only titles were read. ${remedy}` });
  }
  return { entries, read: { id: spelled(used.id), title: spelled(used.title), body: spelled(used.body) } };
}

function rowsOf(text: string, wanted: FieldNames, file: string, problems: Problem[]): Row[] {
  const rows = valuesOf(text, wanted, file, problems);
  const isList = wanted === QUESTION && rows.every(({ value }) => typeof value === "string");
  return rows.flatMap(({ value, line }): Row | [] => {
    if (isList) return { written: { question: value }, fields: { question: value }, line };
    if (!isFields(value)) {
      problems.push({ file, line, message: "the row was skipped: it is not a JSON object" });
      return [];
    }
    // Jira keeps all but the key one level down.
    const inner = fieldsOf(value).fields;
    const written = isFields(inner) ? { ...inner, ...value } : value;
    return { written, fields: fieldsOf(written), line };
  });
}

function valuesOf(text: string, wanted: FieldNames, file: string, problems: Problem[]): ExportRow[] {
  if (!text.trim()) return [];
  if (JSON_FILE.test(file) || JSON_START.test(text.slice(0, 10_000))) return exportedJson(text, wanted, file, problems);
  const header = headerOf(text, wanted);
  if (header && (TABLE_FILE.test(file) || header.known > 1)) return tableRows(text, header, file, problems);
  if (TABLE_FILE.test(file)) throw new Error(noTextField(/\S.{0,200}/.exec(text)?.[0].split(/[,;\t]/) ?? [], wanted));
  if (wanted !== QUESTION) return exportedJson(text, wanted, file, problems);
  return text.split("\n").flatMap((line, index) => {
    const value = line.trim().replace(LIST_MARKER, "");
    return /^#+(?:\s|$)|^[-=*`]*$/.test(value) ? [] : { value, line: index + 1 };
  });
}

/** The one that tells most rows apart: an export of several projects repeats their issues' numbers. */
function idNameOf(rows: Row[], present: ReadonlyMap<string, string>): string | undefined {
  if (present.has("id") && (present.has("text") || present.has("question"))) return "id";
  const distinct = (name: string): number => new Set(rows.flatMap(({ fields }) => asText(fields[name]) ?? [])).size;
  const [best] = ID_NAMES.filter((name) => present.has(name))
    .map((name) => ({ name, count: distinct(name) }))
    .sort((a, b) => b.count - a.count);
  return best?.count ? best.name : undefined;
}

function noTextField(present: string[], wanted: FieldNames): string {
  const names = present.slice(0, NAMES_SHOWN).map((name) => JSON.stringify(maskSecrets(name)));
  const found = `${names.join(", ") || "none"}${present.length > NAMES_SHOWN ? " and more" : ""}`;
  const remedy = wanted === QUESTION ? 'Name one "question"' : 'Name them "title" and "description"';
  return `no field is known to hold the text. Its fields are ${found}. ${remedy}`;
}
