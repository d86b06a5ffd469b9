import type { TokenUsage } from "../../retrieval/loop/retrieval.js";

/** A draft or a question. */
export interface Item {
  id: string;
  /** Empty when the row has none, which makes the item fail. */
  text: string;
  file: string;
  line: number;
}

/** One line of the output. With `error`, the item failed, and the next run tries it again. */
export interface OutputRow {
  id: string;
  error?: string;
  usage?: TokenUsage;
  [key: string]: unknown;
}

/** Does one item, here or on a worker. It gives nothing when interrupted, and throws only when the run has to stop. */
export type Execute = (item: Item, tokenBudget: number | undefined) => Promise<OutputRow | undefined>;
