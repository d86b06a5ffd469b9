// The small file beside an output that says which run the output belongs to.
import { existsSync, readFileSync } from "node:fs";
import { z } from "zod";
import { InputError } from "../../../base/errors.js";
import { VERSION } from "../../../base/package.js";
import { writeWhole } from "../../../base/write-file.js";
import { decodeText } from "../../../sources/substrate/decode.js";
import { fieldsOf } from "../../../sources/substrate/fields.js";
import type { Pins } from "../pins.js";

const FORMAT = "graph-retriever-run";
const FORMAT_VERSION = 1;

interface Checkpoint extends Pins {
  /** A digest of the items. */
  input: string;
  /** Spent on attempts that failed, whose rows have since been dropped. */
  lost_tokens: number;
  /** The release that wrote it. The first did not say. */
  release?: string;
}

export const pinsSchema = z.object({
  repo: z.string(),
  generation: z.string(),
  prompt: z.string().nullable(),
  search: z.string(),
  options: z.record(z.string(), z.unknown()),
}) satisfies z.ZodType<Pins>;

const schema = pinsSchema.extend({ input: z.string(), lost_tokens: z.number().min(0), release: z.string().optional() });

export const checkpointPath = (out: string): string => `${out}.checkpoint`;

export function readCheckpoint(out: string): Checkpoint | undefined {
  const path = checkpointPath(out);
  if (!existsSync(path)) return undefined;
  const saved = fieldsOf(parseJson(decodeText(readFileSync(path))));
  if (saved.format === FORMAT && Number(saved.format_version) > FORMAT_VERSION) {
    throw new InputError(
      `${path} has format version ${saved.format_version}, ` +
        `and this release reads ${FORMAT_VERSION}. Upgrade graph-retriever.`,
    );
  }
  const parsed = schema.safeParse(saved);
  if (saved.format === FORMAT && parsed.success) return parsed.data;
  throw new InputError(`${path} is damaged, or is not a run's checkpoint. Choose another --out, or remove both files.`);
}

export function writeCheckpoint(out: string, checkpoint: Checkpoint): void {
  const saved = { format: FORMAT, format_version: FORMAT_VERSION, ...checkpoint, release: VERSION };
  writeWhole(checkpointPath(out), `${JSON.stringify(saved, null, 2)}\n`, { durable: true });
}

/** Undefined for anything that is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
