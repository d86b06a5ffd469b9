import { asText, type Fields, fieldsOf, isFields } from "../fields.js";
import type { Reader } from "../input.js";
import { jsonRows } from "../json-rows.js";
import { MAX_DAMAGE, MAX_ID_LENGTH } from "../limits.js";
import type { FileRecords } from "../records.js";

export interface Row {
  fields: Fields;
  line: number;
  /** The text under the first of the keys that has any. Otherwise it reports the row, which should be skipped. */
  id(...keys: [string, ...string[]]): string | undefined;
}

/** A reader of JSON rows, from a reader of one. */
export function rowReader(readRow: (row: Row, records: FileRecords) => void): Reader {
  return (text, file, records) => {
    const row: Row = {
      fields: {},
      line: 0,
      id(...keys: [string, ...string[]]): string | undefined {
        const value = row.fields[keys.find((key) => asText(row.fields[key])) ?? keys[0]];
        const id = asText(value);
        const fault = idFault(id, value, keys[0]);
        if (fault) skip(fault);
        return fault ? undefined : id;
      },
    };
    const skip = (fault: string): void => {
      if (records.problems.length > MAX_DAMAGE) return;
      records.problems.push({ file, line: row.line, message: `the row was skipped: ${fault}` });
    };
    for (const { value, line } of jsonRows(text, file, records.problems)) {
      row.line = line;
      row.fields = fieldsOf(value);
      if (isFields(value)) readRow(row, records);
      else skip("it is not a JSON object");
    }
  };
}

export function idFault(id: string | undefined, value: unknown, key: string): string | undefined {
  if (id === undefined) return `it has no "${key}"`;
  if (id.length > MAX_ID_LENGTH) return `its "${key}" is over ${MAX_ID_LENGTH} characters`;
  if (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER) {
    return `its "${key}" is too large a number to keep its digits. Put it in quotes`;
  }
  return undefined;
}
