// The questions whose answers a maintainer has given, kept as a gold set that `eval` runs.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { digest } from "../../base/digest.js";
import { writeWhole } from "../../base/write-file.js";
import type { Substrate } from "../../sources/substrate/workspace.js";
import { FEEDBACK_FORMAT_VERSION, feedbackFolder, readText, refuseLink, writableFolder } from "./folder.js";
import { questionKey } from "./render.js";

const QUESTIONS = "questions.jsonl";

export function questionsFile(substrate: Substrate): string | undefined {
  const folder = feedbackFolder(substrate);
  const name = folder?.file(QUESTIONS);
  return name && folder?.pathOf(name);
}

/** Takes the place of an earlier row for the same words. Returns the file's path. */
export function keepQuestion(substrate: Substrate, question: string, nodes: readonly string[]): string {
  const folder = writableFolder(substrate);
  const path = questionsFile(substrate) ?? join(folder, QUESTIONS);
  refuseLink(path);
  const id = `Q-${digest(questionKey(question)).slice(0, 10)}`;
  const answer_set = nodes.map((node) => ({ node, grade: 3 }));
  // This intent has no floor, so a known miss does not fail the gate.
  const row = {
    format_version: FEEDBACK_FORMAT_VERSION,
    id,
    question,
    intent: "from-feedback",
    metric: "MRR",
    answer_set,
  };
  const earlier = existsSync(path) ? readText(path).split(/\r?\n/) : [];
  const others = earlier.filter((line) => line.trim() && !line.includes(`"${id}"`));
  writeWhole(path, `${[...others, JSON.stringify(row)].join("\n")}\n`, { durable: true });
  return path;
}
