// The text view's inputs. A model reads their schemas on every turn, so each has only what it reaches for.
import type { z } from "zod";
import { GROUPS } from "../../../query/analysis/impact/rows.js";
import { MAX_NODES } from "../../../query/tools/nodes.js";
import type { Zod } from "../../../query/tools/tool.js";

const MAX_BODIES = 8;
export const DEFAULT_BUNDLE_TOKENS = 3000;

type Shape = Record<string, z.ZodType>;

/** `z.int()` would add the largest safe integer to every schema. */
const integer = (z: Zod, least: number, most: number = 1_000_000): z.ZodOptional<z.ZodInt> =>
  z.int().min(least).max(most).optional();

export const paging = (z: Zod): Shape => ({ limit: integer(z, 1), offset: integer(z, 0) });

export const bodies = (z: Zod): z.ZodType =>
  integer(z, 0, MAX_BODIES).describe("How many come with their code or text.");

const names = (z: Zod): z.ZodOptional<z.ZodArray<z.ZodString>> => z.array(z.string()).optional();

function conditions(z: Zod): z.ZodType {
  const scalar = z.union([z.string(), z.number(), z.boolean()]);
  const checked = z.record(z.string(), z.union([scalar, z.array(scalar)]));
  return z
    .looseObject({})
    .refine(
      (value) => checked.safeParse(value).success,
      "each value must be a text, number or boolean, or a list of them",
    )
    .optional();
}

type ToolName = "search" | "node" | "traverse" | "impact" | "ownership" | "bundle" | "dedup";

export const INPUTS: Record<ToolName, (z: Zod) => Shape> = {
  search: (z) => ({
    text: z.string().optional(),
    regex: z.boolean().optional().describe("`text` is a JavaScript pattern; start it with (?i) to ignore case."),
    path: z.string().optional().describe("Only under this folder or file, or *.ext."),
    labels: names(z).describe('["Commit"] searches git history.'),
    kinds: names(z),
    where: conditions(z).describe(
      'As {"severity":["HIGH"],"route":"/api/*"}. Also title, text, edge; with an id, linked_to, out:TYPE, in:TYPE.',
    ),
    not: conditions(z).describe("As `where`, negated."),
    bodies: bodies(z),
    ...paging(z),
  }),
  node: (z) => ({
    id: z.union([z.string(), z.array(z.string()).min(1).max(MAX_NODES)]),
    section: z.string().optional().describe("Of a record."),
    offset: integer(z, 0),
  }),
  traverse: (z) => ({
    id: z.string().describe("As for `node`."),
    to: z.string().optional().describe("Gives the shortest paths to this node."),
    direction: z.enum(["in", "out", "both"]).optional(),
    edges: names(z).describe("Types, such as CALLS, USES, IMPORTS, EXTENDS, COVERS."),
    depth: integer(z, 1).describe("1 by default."),
    labels: names(z),
    kinds: names(z),
    ...paging(z),
  }),
  impact: (z) => ({
    subject: z
      .union([z.string(), z.array(z.string())])
      .optional()
      .describe("A symbol, file, path:line, route or setting."),
    diff: z.union([z.string(), z.boolean()]).optional().describe("Or a git ref; true for uncommitted edits."),
    depth: integer(z, 1),
    groups: z.array(z.enum(GROUPS)).optional(),
    ...paging(z),
  }),
  ownership: (z) => ({ subject: z.string(), limit: integer(z, 1), cursor: z.string().optional() }),
  bundle: (z) => ({
    task: z.string(),
    budget: integer(z, 1).describe(`Tokens; ${DEFAULT_BUNDLE_TOKENS} by default.`),
    view: z.enum(["evidence", "files"]).optional(),
  }),
  dedup: (z) => ({ text: z.string().describe("The draft, title first."), labels: names(z), limit: integer(z, 1) }),
};
