// What trackers and spreadsheets call an item's id, title and body. Each list is folded, and in order of preference.
import { foldKey } from "../fields.js";

export interface FieldNames {
  title: readonly string[];
  body: readonly string[];
}

/** The number or key that people cite comes before the database's own id. */
export const ID_NAMES: readonly string[] = [
  ...["issue_key", "key", "iid", "number", "issue_number", "#", "id"],
  ...["issue_id", "bug_id", "task_id", "ticket_id", "work_item_id", "question_id"],
];

export const ISSUE: FieldNames = {
  title: ["title", "summary", "subject", "name"],
  body: ["text", "body", "description", "content", "details", "repro_steps", "notes", "summary"],
};

export const QUESTION: FieldNames = { title: [], body: ["question", "questions", "query", "text"] };

export function isKnownName(name: string, { title, body }: FieldNames): boolean {
  const folded = foldKey(name);
  return [ID_NAMES, title, body].some((names) => names.includes(folded));
}
