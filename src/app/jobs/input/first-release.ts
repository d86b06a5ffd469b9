// How 0.1.0 read a run's input: `id`, `title` and `text` alone, with no secret masked. Its checkpoints pin that.
import { decodeText } from "../../../sources/substrate/decode.js";
import { asText, fieldsOf } from "../../../sources/substrate/fields.js";
import { jsonRows } from "../../../sources/substrate/json-rows.js";
import { idFault } from "../../../sources/substrate/readers/rows.js";
import type { Item } from "../item.js";

export function rowsAsFirstReleased(bytes: Buffer, file: string, field: "text" | "question"): Item[] {
  return [...jsonRows(decodeText(bytes), file, [])].flatMap(({ value, line }) => {
    const fields = fieldsOf(value);
    const id = asText(fields.id);
    const text = [field === "text" && asText(fields.title), asText(fields[field])].filter(Boolean).join("\n\n");
    return id === undefined || idFault(id, fields.id, "id") ? [] : { id, text, file, line };
  });
}
