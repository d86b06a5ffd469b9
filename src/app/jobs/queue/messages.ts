// What passes through Redis. Anyone who can reach it can write there, so both ends check what they read.
import { z } from "zod";
import { digest } from "../../../base/digest.js";
import { isRow, type OutputRow } from "../item.js";
import { pinsSchema } from "../output/checkpoint.js";
import type { Task } from "../task.js";

const count = z.number().min(1).optional();

/** Strict, so that a worker refuses an option that a newer release has added, and does not ignore it. */
const taskSchema = z.strictObject({
  command: z.enum(["dedup", "batch"]),
  planner: z.enum(["local", "claude"]),
  model: z.string().optional(),
  mode: z.enum(["lexical", "semantic", "hybrid"]).optional(),
  labels: z.array(z.string()).optional(),
  limit: count,
  maxIterations: count,
  deadlineMs: count,
  feedback: z.boolean().optional(),
}) satisfies z.ZodType<Task>;

export const requestSchema = z.object({
  pins: pinsSchema.extend({ options: taskSchema }),
  item: z.object({ id: z.string(), text: z.string() }),
  tokenBudget: count,
});

export const replySchema = z.union([z.object({ row: z.custom<OutputRow>(isRow) }), z.object({ refusal: z.string() })]);

export type JobReply = z.infer<typeof replySchema>;

/** One queue for each repo. BullMQ allows no colon in the name. Braces put all its keys in one slot of a cluster. */
export function queueName(repo: string, inOneSlot: boolean): string {
  const name = `graph-retriever-${encodeURIComponent(repo)}`;
  return inOneSlot ? `{${name}}` : name;
}

/** As BullMQ names a queue's keys. */
export const keyOf = (queue: string, key: string): string => `bull:${queue}:${key}`;

/** Equal for the same work, so that BullMQ ignores a job that it already has. */
export const jobId = (...work: unknown[]): string =>
  `item-${work.map((part) => digest(JSON.stringify(part))).join("-")}`;
