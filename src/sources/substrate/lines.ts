import { lineCounter } from "../../base/text/lines.js";
import type { Problem } from "./records.js";

/** Blanks the code fence that a model may leave around a whole file. */
export function unfenced(text: string): string {
  const opening = /^\s{0,20}```\w{0,10}(?=\n)/.exec(text)?.[0];
  if (!opening) return text;
  const rest = text.slice(opening.length).trimEnd();
  return opening.replace(/[^\n]/g, "") + (rest.endsWith("\n```") ? rest.slice(0, -3) : rest);
}

/** Reports each merge conflict and blanks its markers, so that both sides are read at their own lines. */
export function withoutConflicts(text: string, file: string, problems: Problem[], firstLine: number = 1): string {
  if (!text.includes("<<<<<<<")) return text;
  const lineAt = lineCounter(text, firstLine);
  let open = false;
  return text.replace(/^(?:<{7}|\|{7}|={7}|>{7})(?: .*)?$/gm, (marker: string, offset: number) => {
    if (marker.startsWith("<")) {
      const message = "merge-conflict markers: both sides were read. Finish the merge";
      problems.push({ file, line: lineAt(offset), message });
    } else if (!open) return marker;
    open = !marker.startsWith(">");
    return "";
  });
}
