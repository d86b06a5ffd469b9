import type { TokenUsage } from "../../retrieval/loop/retrieval.js";
import type { FieldsRead } from "../../sources/substrate/exports/entries.js";
import { isFields } from "../../sources/substrate/fields.js";
import type { Problem } from "../../sources/substrate/records.js";

/** A draft or a question. */
export interface Item {
  id: string;
  /** Empty when the row has none, which makes the item fail. */
  text: string;
  file: string;
  line: number;
}

/** What an input file or folder gave. */
export interface ItemsRead {
  items: Item[];
  /** Rows and files that gave no item. */
  rejected: Problem[];
  /** Damage that cost no item. */
  warnings: Problem[];
  /** Absent for documents. */
  fields?: FieldsRead;
}

/** One line of the output. With `error`, the item failed, and the next run tries it again. */
export interface OutputRow {
  id: string;
  error?: string;
  usage?: TokenUsage;
  [key: string]: unknown;
}

export function isRow(value: unknown): value is OutputRow {
  const hasResult = (row: object): boolean => ["candidates", "trace", "error"].some((key) => key in row);
  return isFields(value) && typeof value.id === "string" && hasResult(value);
}

/** Does one item, here or on a worker. It gives nothing when interrupted, and throws only when the run has to stop. */
export type Execute = (item: Item, tokenBudget: number | undefined) => Promise<OutputRow | undefined>;
