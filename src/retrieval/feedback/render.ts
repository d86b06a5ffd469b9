// A feedback file's name and text. Whatever a question or a node holds stays inside one quoted string.
import { clip } from "../../base/wording.js";
import type { Retrieval } from "../loop/retrieval.js";
import { FEEDBACK_FORMAT_VERSION } from "./folder.js";
import type { Suggestion } from "./suggestion.js";

const MAX_TEXT_LENGTH = 1000;
/** In code points, of up to four bytes each: with the date and a number, under any file system's limit. */
const MAX_SLUG_LENGTH = 56;
const ANSWERS_NAMED = 10;
/** What JSON leaves raw and YAML or a terminal would act on, and what would start a tag, a link or a heading. */
const NEEDS_ESCAPE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029\ufeff\ufffe\uffff]|<(?=[\w/!?])|(?<=\])\(|(?<=#)#/gu;
const UNQUOTED_KEYS = new Set(["id", "observed_problem", "retriever_confidence"]);
const FREE_TEXT_KEYS = new Set(["returned_for_query", "evidence", "suggested_refinement"]);

const clipped = (text: string): string => clip(text, MAX_TEXT_LENGTH);

function quoted(text: string): string {
  return JSON.stringify(text).replace(NEEDS_ESCAPE, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** The question's words, in lower case. Two questions with the same words are one question. */
export function questionKey(question: string): string {
  return questionWords(question).join(" ");
}

function questionWords(question: string): string[] {
  const text = clipped(question.trim().normalize("NFC")).toLowerCase();
  return text.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? [];
}

export function slugOf(question: string): string {
  const letters = [...questionWords(question).join("-")];
  const slug = letters.slice(0, MAX_SLUG_LENGTH + 1).join("");
  return (letters.length > MAX_SLUG_LENGTH ? slug.replace(/-[^-]*$/, "") : slug) || "question";
}

export function feedbackText(retrieval: Retrieval, suggestions: readonly Suggestion[], date: string): string {
  const { question, answer, trace } = retrieval;
  const named = answer.slice(0, ANSWERS_NAMED).map(({ node_id }) => node_id);
  if (answer.length > named.length) named.push(`and ${answer.length - named.length} more`);
  return [
    `# Retrieval feedback — ${slugOf(question).replaceAll("-", " ")} — ${date}`,
    "",
    "## Retrieval",
    `- query as asked: ${quoted(clipped(question.trim().normalize("NFC")))}`,
    `- final query: ${quoted(clipped(trace.at(-1)?.query ?? question))}`,
    `- answer: ${quoted(named.join(", ") || "not in this graph")}`,
    `- confidence: ${retrieval.confidence}`,
    `- iterations: ${retrieval.iterations}`,
    `- planner: ${retrieval.planner}`,
    `- generation: ${quoted(retrieval.generation)}`,
    `- format_version: ${FEEDBACK_FORMAT_VERSION}`,
    "",
    "## Refinement suggestions",
    ...suggestions.map(itemText),
  ].join("\n");
}

function itemText(suggestion: Suggestion): string {
  const lines = Object.entries(suggestion).map(([key, value]: [string, string], i) => {
    const text = UNQUOTED_KEYS.has(key) ? value : quoted(FREE_TEXT_KEYS.has(key) ? clipped(value) : value);
    return `${i ? " " : "-"} ${key}: ${text}\n`;
  });
  return lines.join("");
}
