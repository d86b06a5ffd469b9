// The maintainer's decisions: a log that is only ever appended to. The last row for a suggestion counts.
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../base/errors.js";
import { asText, asTexts, fieldsOf } from "../../sources/substrate/fields.js";
import { jsonRows } from "../../sources/substrate/json-rows.js";
import type { Problem } from "../../sources/substrate/records.js";
import type { Substrate } from "../../sources/substrate/workspace.js";
import { FEEDBACK_FORMAT_VERSION, feedbackFolder, readText, refuseLink, writableFolder } from "./folder.js";
import type { Occurrence } from "./read.js";

export const RESOLUTIONS = ["applied", "rejected"] as const;
export type Resolution = (typeof RESOLUTIONS)[number];

export interface FeedbackDecision {
  id: string;
  decision: Resolution;
  /** The node's digest at that time; null if the graph had no such node. */
  node_digest: string | null;
  /** The feedback files that had made the suggestion by then. */
  files: string[];
  decided_at: string | null;
  note?: string;
}

const DECISIONS = "decisions.jsonl";
const LINE_FEED = 0x0a;

/** The latest decision on each suggestion. */
export function readDecisions(substrate: Substrate, problems: Problem[]): Map<string, FeedbackDecision> {
  const decisions = new Map<string, FeedbackDecision>();
  const folder = feedbackFolder(substrate);
  const name = folder?.file(DECISIONS);
  if (!folder || !name) return decisions;
  const file = folder.prefix + name;
  for (const { value, line } of jsonRows(readText(folder.pathOf(name)), file, problems)) {
    const row = fieldsOf(value);
    if (Number(row.format_version) > FEEDBACK_FORMAT_VERSION) {
      throw new InputError(
        `${file}:${line} has format_version ${row.format_version}, ` +
          `and this release reads up to ${FEEDBACK_FORMAT_VERSION}. Update graph-retriever.`,
      );
    }
    const [id, note] = [asText(row.id), asText(row.note)];
    const decision = RESOLUTIONS.find((resolution) => resolution === asText(row.decision)?.toLowerCase());
    if (!id || !decision) {
      problems.push({ file, line, message: 'the row was skipped: it needs an id, and "applied" or "rejected"' });
      continue;
    }
    const [node_digest, decided_at] = [asText(row.node_digest) ?? null, asText(row.decided_at) ?? null];
    decisions.set(id, { id, decision, node_digest, files: asTexts(row.files), decided_at, ...(note && { note }) });
  }
  return decisions;
}

/** One small append, so that two processes' rows cannot interleave. */
export function appendDecision(substrate: Substrate, decision: FeedbackDecision, about: Occurrence): void {
  const path = join(writableFolder(substrate), feedbackFolder(substrate)?.file(DECISIONS) ?? DECISIONS);
  refuseLink(path);
  const before = existsSync(path) ? readFileSync(path) : Buffer.alloc(0);
  if (before.includes(0) || before.toString("utf8", 0, 200).trimStart().startsWith("["))
    throw new InputError(`A row cannot be added to ${path} as it is saved. Save it as UTF-8, one JSON object a line.`);
  const { node_id, observed_problem } = about;
  const row = JSON.stringify({ format_version: FEEDBACK_FORMAT_VERSION, ...decision, node_id, observed_problem });
  appendFileSync(path, `${before.length && before.at(-1) !== LINE_FEED ? "\n" : ""}${row}\n`);
}

export function rejects(decision: FeedbackDecision | undefined, digest: string | undefined): boolean {
  return decision?.decision === "rejected" && (!digest || !decision.node_digest || digest === decision.node_digest);
}

/** A suggestion that is made again is open again, unless it was rejected for the same state of its node. */
export function settles(decision: FeedbackDecision | undefined, { file, node_digest }: Occurrence): boolean {
  if (!decision) return false;
  return decision.files.length === 0 || decision.files.includes(file) || rejects(decision, node_digest);
}
