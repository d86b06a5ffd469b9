import { plural } from "../../../base/wording.js";
import type { Conflict, Coverage, Iteration, Retrieval } from "../../../retrieval/loop/retrieval.js";
import { listNumber, oneLine, paint, screenWidth } from "../terminal.js";
import { flowLines } from "./flow.js";
import { knownFreshnessLines } from "./freshness.js";
import { hitLines } from "./hits.js";
import { overviewLines } from "./overview.js";

const CONFIDENCE_COLOURS = { HIGH: "green", MEDIUM: "yellow", LOW: "red" } as const;
const NEAREST_SHOWN = 3;
const ANSWERS_WITH_EXCERPTS = 5;
const PASSIVE = { corrects: "corrected", refutes: "refuted", supersedes: "superseded" };

export function retrievalLines(retrieval: Retrieval): string[] {
  const { answer, related, confidence, freshness, usage } = retrieval;
  const lines = [retrieval.summary, "", ...answerLines(retrieval)];
  if (answer.length || related.length) lines.push("");
  if (retrieval.source_places) {
    const places = retrieval.source_places.map(
      ({ title, path, line }) => `  ${oneLine(title)}  ${paint("cyan", oneLine(`${path}:${line}`))}`,
    );
    lines.push("In the source, and not in the ontology:", ...places, "");
  }
  const chance = retrieval.probability === undefined ? "" : ` (${retrieval.probability.toFixed(2)})`;
  lines.push(
    `Confidence: ${paint(CONFIDENCE_COLOURS[confidence], confidence)}${chance}: ${retrieval.confidence_reason}.`,
  );
  lines.push(...(retrieval.next_steps ?? []).map((step) => oneLine(step)));
  lines.push(...knownFreshnessLines(freshness));
  lines.push(`Trace (${retrieval.stop_reason}):`, ...retrieval.trace.map(iterationLine));
  if (usage)
    lines.push(
      `Tokens: ${usage.input_tokens} in, ${usage.cache_read_tokens} from cache, ` +
        `${usage.cache_write_tokens} to cache, ${usage.output_tokens} out; requests: ${usage.requests}.`,
    );
  if (retrieval.feedback_file) lines.push(`Feedback: ${retrieval.feedback_file}`);
  return lines;
}

function answerLines({ answer, related, conflicts, flow, overview, set, repos }: Retrieval): string[] {
  const withRepo = repos !== undefined;
  if (!answer.length && !overview) {
    const nearest = related.slice(0, NEAREST_SHOWN).flatMap((hit, i) => hitLines(hit, i + 1, "brief", withRepo));
    return nearest.length ? ["Related:", ...nearest] : [];
  }
  if (flow) return flowLines(flow);
  if (overview) return overviewLines(overview);
  // The members of a set are equals, so all of them have excerpts or none does.
  const hasExcerpt = (i: number): boolean => (set ? answer.length <= ANSWERS_WITH_EXCERPTS : i < ANSWERS_WITH_EXCERPTS);
  return answer.flatMap((hit, i) => [
    ...hitLines(hit, i + 1, hasExcerpt(i) ? "full" : "brief", withRepo),
    ...conflicts.filter(({ node_id }) => node_id === hit.node_id).map(conflictLine),
  ]);
}

function conflictLine({ relation, by }: Conflict): string {
  return (
    `    ${paint("yellow", `${PASSIVE[relation]} by ${by.node_id}`)}: ` +
    `${oneLine(by.title, screenWidth() / 2)}  ${paint("cyan", by.cite)}`
  );
}

function iterationLine({ number, query, why, read, walked, added }: Iteration): string {
  const did = [
    `${added.length} new`,
    read.length && `read ${read.length}`,
    walked.length && `walked ${plural(walked.length, "edge")}`,
  ];
  const half = screenWidth() / 2;
  return paint(
    "dim",
    `${listNumber(number)} ${oneLine(why, half + 20)}: ` +
      `“${oneLine(query, half)}” → ${did.filter(Boolean).join(", ")}`,
  );
}

export function coverageLines(coverage: Coverage): string[] {
  return [
    `${paint("bold", coverage.decision)}: the goal should be ${coverage.goal_state}.`,
    `Coverage ${coverage.coverage_score.toFixed(2)}, uncertainty ${coverage.uncertainty_score.toFixed(2)}, ` +
      `risk ${coverage.risk_score.toFixed(2)}.`,
    coverage.rationale,
    ...coverage.gaps.map((gap) => `Gap: ${gap}`),
  ];
}
