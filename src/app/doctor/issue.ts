import { messageOf } from "../../base/errors.js";

/** Something wrong, with what to do about it. An `error` stops retrieval; a `warning` only makes it worse. */
export interface Issue {
  severity: "error" | "warning";
  repo?: string;
  message: string;
  remedy: string;
}

export function warningIf(holds: boolean, message: string, remedy: string): Issue[] {
  return holds ? [{ severity: "warning", message, remedy }] : [];
}

/** The product's errors give their cause, and then their remedy as the last sentence. */
export function errorIssue(error: unknown): Issue {
  const message = messageOf(error);
  const cut = message.lastIndexOf(". ") + 1;
  const remedy = cut ? message.slice(cut + 1) : "Correct this, and run `graph-retriever doctor` again.";
  return { severity: "error", message: cut ? message.slice(0, cut) : message, remedy };
}
