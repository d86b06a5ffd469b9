import { groupBy, unique } from "../../base/collections.js";
import { InputError } from "../../base/errors.js";
import { hitOf } from "../tools/hits.js";
import type { Ontology } from "../tools/ontology.js";
import { type Hit, type Page, pageOf } from "../tools/results.js";
import { type Paging, pagingShape, type Tool } from "../tools/tool.js";
import { type ChangedWith, changedWith } from "./changed-with.js";
import { closureOf } from "./impact/closure.js";
import type { Subjects } from "./impact/diff/subjects.js";
import {
  blindSpots,
  GROUPS,
  groupOf,
  type ImpactGroup,
  type ImpactRow,
  impactRowOf,
  possibleRowOf,
  type SubjectRow,
  subjectRowOf,
  subjectWarnings,
} from "./impact/rows.js";
import type { ImpactStep } from "./impact/step.js";
import { resolveSubject } from "./impact/subject.js";
import { type TestFile, testsToRun } from "./impact/tests.js";
import { possibleUses } from "./impact/unresolved-uses.js";

const DEFAULT_LIMIT = 50;

export interface ImpactInput extends Paging {
  subject?: string | string[];
  /** Takes the subjects from git: what changed since this ref, or with `true` what is uncommitted. */
  diff?: string | boolean;
  /** No limit by default. */
  depth?: number;
  /** Only these are shown; all are still walked through and counted. */
  groups?: ImpactGroup[];
}

export interface RepoRevision {
  repo: string;
  /** The commit that was indexed. */
  revision: string | null;
  generation: string;
}

export type GroupCounts = Partial<Record<ImpactGroup, number>>;

export interface ImpactResult extends Page<ImpactRow> {
  subjects: SubjectRow[];
  /** Changed files that the graph knows nothing of. */
  unindexed: string[];
  /** Of the whole closure, whatever is shown. */
  counts: GroupCounts;
  /** What only a mention leads to. `limit` and `offset` page it as they do `results`. */
  mentions: Page<ImpactRow> & { counts: GroupCounts };
  /** The files that history shows usually changing with the subject's, whether or not the graph joins them. */
  changed_with: ChangedWith[];
  /** Code that has a subject's name where the graph has no edge to it. It may be affected, and is not followed. */
  possible: Page<Hit>;
  /** The test files that the change reaches, nearest first. */
  tests_to_run: Page<TestFile>;
  depth: number | null;
  /** The nodes at the depth limit that lead further. */
  frontier: Page<Hit>;
  traversal_complete: boolean;
  /** The subject's repo, then each that the change reaches. */
  repos: RepoRevision[];
  blind_spots: string[];
  warnings: string[];
}

export const impactTool: Tool<ImpactInput, ImpactResult> = {
  name: "impact",
  description:
    "What a change affects: callers, importers, implementations, " +
    "endpoints and tests, then the features, findings and " +
    "documents that rest on them, nearest first, each with its cited path. " +
    "What rests only on a mention is listed apart, " +
    "as are possible uses that the graph could not resolve, and the test files to run.",
  input: (z) =>
    z.strictObject({
      subject: z
        .union([z.string(), z.array(z.string())])
        .optional()
        .describe('A file, symbol, endpoint ("GET /api/orders"), configuration key or node id; or several.'),
      diff: z
        .union([z.string(), z.boolean()])
        .optional()
        .describe("Take the subjects from git: a ref for what changed since it, or true for uncommitted edits."),
      depth: z.int().min(1).optional().describe("How many hops to follow; no limit by default."),
      groups: z.array(z.enum(GROUPS)).optional().describe("Show only these. Counts are still of everything."),
      ...pagingShape(z, DEFAULT_LIMIT),
    }),
  run: (ontology, input) => impactOf(ontology, input),
  evidence: ({ subjects, results, mentions, possible, total, more, traversal_complete }) => {
    const rows = [...results, ...mentions.results];
    return {
      outcome: `${total} affected, and ${mentions.total} by mention`,
      hits: [...subjects.flatMap(({ nodes }) => nodes), ...rows, ...possible.results],
      walked: unique(rows.flatMap(({ path }) => path)),
      exhaustive: traversal_complete && !more && !mentions.more && !possible.total,
    };
  },
};

/** With `siblings`, the change is followed into those repos too. */
export async function impactOf(
  ontology: Ontology,
  input: ImpactInput,
  siblings: readonly Ontology[] = [],
): Promise<ImpactResult> {
  const { depth = Infinity, limit = DEFAULT_LIMIT, offset = 0, groups } = input;
  const { subjects, unindexed, warnings } = await subjectsOf(ontology, input);
  const { dependents, mentions, frontier, listed } = closureOf(ontology, subjects, { depth, siblings });
  const rank = ({ node }: ImpactStep): number => (node.stub ? GROUPS.length : GROUPS.indexOf(groupOf(node)));
  const listing = (steps: ImpactStep[]): Page<ImpactRow> & { counts: GroupCounts } => {
    const grouped = groupBy(steps, ({ node }) => groupOf(node));
    const shown = steps.filter(({ node }) => !groups?.length || groups.includes(groupOf(node)));
    shown.sort((a, b) => a.hop - b.hop || rank(a) - rank(b));
    const counts = GROUPS.flatMap((group) => (grouped.has(group) ? [[group, grouped.get(group)?.length]] : []));
    return { counts: Object.fromEntries(counts), ...pageOf(shown, offset, limit, impactRowOf) };
  };
  const reached = unique([ontology, ...[...dependents, ...mentions].map((step) => step.ontology)]);
  return {
    subjects: subjects.map((subject) => subjectRowOf(ontology, subject)),
    unindexed,
    ...listing(dependents),
    mentions: listing(mentions),
    changed_with: changedWith(
      ontology.history,
      subjects.flatMap(({ nodes }) => nodes.flatMap(({ location }) => location?.path ?? [])),
    ),
    possible: pageOf(possibleUses(ontology, subjects, listed), offset, limit, (use) => possibleRowOf(ontology, use)),
    tests_to_run: pageOf(testsToRun(ontology.graph, subjects, dependents), offset, limit, (file) => file),
    depth: input.depth ?? null,
    frontier: pageOf(frontier, offset, limit, (step) => hitOf(step.ontology.graph, step.node, 1 / step.hop)),
    traversal_complete: frontier.length === 0 && reached.every(({ losses }) => losses.length === 0),
    repos: reached.map(revisionOf),
    blind_spots: blindSpots(reached),
    warnings: [...warnings, ...subjectWarnings(subjects), ...ontology.warnings],
  };
}

function revisionOf({ graph, settings }: Ontology): RepoRevision {
  return { repo: graph.repo, revision: settings.manifest.commit ?? null, generation: graph.generation };
}

async function subjectsOf(ontology: Ontology, { subject = [], diff = false }: ImpactInput): Promise<Subjects> {
  const subjects = unique([subject].flat()).map((text) => resolveSubject(ontology, text));
  if (diff === false) {
    if (subjects.length) return { subjects, unindexed: [], warnings: [] };
    throw new InputError("Give a file, symbol, endpoint, configuration key or node id, or --diff to ask git.");
  }
  const { diffSubjects } = await import("./impact/diff/subjects.js");
  const changed = await diffSubjects(ontology, diff === true ? "HEAD" : diff);
  return { ...changed, subjects: [...subjects, ...changed.subjects] };
}
