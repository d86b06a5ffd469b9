import { join, relative, resolve } from "node:path";
import { filesByKind } from "../../../base/wording.js";
import { forwardSlashes } from "../../../sources/substrate/fields.js";
import { isInside } from "../../../sources/substrate/folder.js";
import type { ClaudeHealth } from "../../doctor/claude.js";
import type { Health } from "../../doctor/examine.js";
import type { Issue } from "../../doctor/issue.js";
import type { SubstrateHealth } from "../../doctor/substrate.js";
import { oneLine, paint } from "../terminal.js";
import { countFacts, embeddingFact, type Fact, factLines, tally } from "./status.js";

const SETUPS: Record<ClaudeHealth["setup"], string> = {
  absent: "not set up. `setup claude` adds /retrieve",
  "server-only": "only the MCP server is set up. `setup claude` adds /retrieve",
  current: "set up, and current",
  customised: "set up, with changes of your own",
  outdated: "set up by another release",
  incomplete: "partly set up",
};

export function healthLines(health: Health, listProblems: boolean): string[] {
  const { workspace, repos, substrates, claude, issues } = health;
  // A repo that could not be opened has an issue, and no substrate.
  const examined = new Set([...substrates, ...issues].flatMap(({ repo }) => repo ?? []));
  return [
    `${paint("bold", `graph-retriever ${health.version}`)} on Node ${health.node}`,
    ...factLines([
      ["tool schemas", health.tool_schema_digest],
      ["cache folder", health.cache_folder],
      ["workspace", workspace ?? "none"],
      ["repos", repos.join(", ") || "none"],
      ["Claude API", claude.credentials ? "credentials are set" : "no credentials; only --planner claude needs them"],
      ["Claude Code", SETUPS[claude.setup]],
    ]),
    ...substrates.flatMap((substrate) => [
      "",
      paint("bold", oneLine(substrate.repo)),
      ...factLines(substrateFacts(substrate)),
      ...(listProblems ? problemLines(substrate, join(workspace ?? ".", "lineage", substrate.repo)) : []),
    ]),
    "",
    ...issues.flatMap((issue) => issueLines(issue, examined.size > 1)),
    ...(issues.length ? [] : [paint("green", "Nothing is wrong.")]),
  ];
}

function substrateFacts(substrate: SubstrateHealth): Fact[] {
  const { cache, freshness, search, feedback } = substrate;
  const revisions = [
    freshness.indexed_revision && `indexed at ${freshness.indexed_revision.slice(0, 12)}`,
    freshness.current_revision && `now at ${freshness.current_revision.slice(0, 12)}`,
  ].filter(Boolean);
  const skipped = tally(substrate.skipped);
  const unparsed = filesByKind(substrate.unparsed);
  return [
    ["generation", substrate.generation],
    ...countFacts(substrate),
    [
      "index",
      cache.path ? `${cache.parsed_files ? "brought up to date" : "up to date"}, in ${cache.path}` : "in memory",
    ],
    embeddingFact(substrate.embeddings),
    ["search", search.mode],
    ["source", substrate.source_root ?? "not known"],
    ["freshness", `${freshness.decision}${revisions.length ? ` (${revisions.join(", ")})` : ""}: ${freshness.reason}`],
    ...(unparsed ? [["not parsed", `${unparsed}. These files are searched only as text`] satisfies Fact] : []),
    ...(skipped ? [["not extracted", `${skipped}. \`extract --list-skipped\` names the files`] satisfies Fact] : []),
    ["problems", `${substrate.problems.length}`],
    ["feedback", feedback.open ? `${tally(feedback)}. \`feedback list\` ranks them` : tally(feedback)],
  ];
}

/** Each starts with a path and a line, which an editor or a terminal can open. */
function problemLines({ problems, unresolved }: SubstrateHealth, folder: string): string[] {
  const base = isInside(resolve("."), folder) ? relative(".", folder) : folder;
  const line = (place: { file: string; line: number }, text: string): string =>
    `${paint("cyan", oneLine(`${forwardSlashes(join(base, place.file))}:${place.line}`))}: ${oneLine(text)}`;
  const damage = problems.map((problem) => line(problem, problem.message));
  const references = unresolved.map((one) =>
    line(one, `no ${one.label} fits "${one.reference}"${one.uses > 1 ? ` (${one.uses} links)` : ""}`),
  );
  return [
    ...(damage.length ? ["", "Skipped and damaged files:", ...damage] : []),
    ...(references.length ? ["", "Unresolved references:", ...references] : []),
  ];
}

function issueLines({ severity, repo, message, remedy }: Issue, nameRepo: boolean): string[] {
  const where = nameRepo && repo ? `${repo}: ` : "";
  return [
    `${paint(severity === "error" ? "red" : "yellow", `${severity}:`)} ${oneLine(where + message)}`,
    `  ${oneLine(remedy)}`,
  ];
}
