import { unique } from "../../base/collections.js";
import { plural } from "../../base/wording.js";
import { bestGrade, type EvidenceGrade } from "../observed/evidence.js";
import type { Ontology } from "../tools/ontology.js";
import type { Tool } from "../tools/tool.js";
import { type SubjectRow, subjectRowOf, subjectWarnings } from "./impact/rows.js";
import { resolveSubject } from "./impact/subject.js";
import type { CodeOwners } from "./ownership/code-owners.js";
import { cursorAt, offsetOf } from "./ownership/cursor.js";
import { type OwnershipRole, type OwnershipRow, ROLES, rolesOf } from "./ownership/roles.js";

const DEFAULT_LIMIT = 50;

export interface OwnershipInput {
  subject: string;
  limit?: number;
  cursor?: string;
}

export interface OwnershipResult {
  repo: string;
  generation: string;
  subject: SubjectRow;
  /** The best of its endpoints' grades; `unknown` when it has no endpoint, and was not observed. */
  evidence_grade: EvidenceGrade;
  /** Contracts, handlers, holders, then consumers. */
  results: OwnershipRow[];
  total: number;
  /** Of every page. */
  counts: Record<OwnershipRole, number>;
  /** Null on the last page. */
  next_cursor: string | null;
  /** The CODEOWNERS entries for the files of its contract, handler and holder. Null when no checkout is known. */
  code_owners: CodeOwners[] | null;
  warnings: string[];
}

export const ownershipTool: Tool<OwnershipInput, OwnershipResult> = {
  name: "ownership",
  description:
    "For a route, handler or service: its contract, its handler, " +
    "the class that holds it, its known consumers and its " +
    "CODEOWNERS entry. Each endpoint's evidence_grade says whether it is only declared, or was seen in traces or logs.",
  input: (z) =>
    z.strictObject({
      subject: z.string().describe('A route ("GET /api/orders"), handler, service, file or node id.'),
      limit: z.int().min(1).optional().describe(`How many rows to a page; ${DEFAULT_LIMIT} by default.`),
      cursor: z.string().optional().describe("The `next_cursor` of the page before."),
    }),
  run: (ontology, input) => ownershipOf(ontology, input),
  evidence: ({ subject, results, total, counts }) => ({
    outcome: ROLES.map((role) => plural(counts[role], role)).join(", "),
    hits: [...subject.nodes, ...results.map(({ role, hop, path, operation_id, ...hit }) => hit)],
    walked: results.flatMap(({ path }) => path),
    exhaustive: results.length === total,
  }),
};

/** With `siblings`, consumers in those repos are found too. */
export async function ownershipOf(
  ontology: Ontology,
  { subject: typed, limit = DEFAULT_LIMIT, cursor }: OwnershipInput,
  siblings: readonly Ontology[] = [],
): Promise<OwnershipResult> {
  const { graph, sourceRoot } = ontology;
  const generation = [ontology, ...siblings].map((repo) => repo.graph.generation).join();
  const scope = { request: JSON.stringify([graph.repo, typed.trim()]), generation };
  const offset = offsetOf(scope, cursor);
  const subject = resolveSubject(ontology, typed);
  const rows = rolesOf(ontology, subject, siblings);
  const owned = rows.filter(({ role }) => role !== "consumer");
  const paths = unique([...subject.nodes, ...owned].flatMap(({ location }) => location?.path ?? []));
  const counts = ROLES.map((role) => [role, rows.filter((row) => row.role === role).length]);
  return {
    repo: graph.repo,
    generation: graph.generation,
    subject: subjectRowOf(ontology, subject),
    evidence_grade: bestGrade(owned),
    results: rows.slice(offset, offset + limit),
    total: rows.length,
    counts: Object.fromEntries(counts),
    next_cursor: offset + limit < rows.length ? cursorAt(scope, offset + limit) : null,
    code_owners: sourceRoot ? (await import("./ownership/code-owners.js")).codeOwnersOf(sourceRoot, paths) : null,
    warnings: [...subjectWarnings([subject]), ...ontology.warnings],
  };
}
