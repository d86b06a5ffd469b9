// The file of a team's keys. It holds only their hashes.

import { createHash, randomBytes } from "node:crypto";
import { closeSync, mkdirSync, openSync, readFileSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { unique } from "../../base/collections.js";
import { codeOf, InputError, messageOf, OperationError } from "../../base/errors.js";
import { stampOf } from "../../base/stamps.js";
import { writeWhole } from "../../base/write-file.js";
import { decodeText } from "../../sources/substrate/decode.js";

const VERSION = 1;
const NAME = /^[\p{L}\p{N}][\p{L}\p{N}._@-]{0,63}$/u;
const LOCK_WAIT_MS = 5000;

const keySchema = z.looseObject({
  name: z.string().regex(NAME),
  sha256: z.string().regex(/^[0-9a-f]{64}$/),
  repos: z.array(z.string()),
  feedback: z.boolean().default(false),
  created: z.string().optional(),
});
const fileSchema = z.looseObject({ version: z.literal(VERSION), keys: z.array(keySchema) });

export type Key = z.infer<typeof keySchema>;

/** A key is 256 random bits, so a slow or salted hash would add nothing. */
const hashOf = (secret: string): string => createHash("sha256").update(secret).digest("hex");

export function readKeys(path: string): Key[] {
  return readFile(path).keys;
}

function readFile(path: string): z.infer<typeof fileSchema> {
  let data: unknown;
  try {
    // An empty file has no keys yet.
    data = JSON.parse(decodeText(readFileSync(path)).trim() || `{"version": ${VERSION}, "keys": []}`);
  } catch (error) {
    const remedy = codeOf(error) === "ENOENT" ? "Make it with `graph-retriever serve add-key`" : "Mend it";
    throw new InputError(`Cannot read the keys in ${path}: ${messageOf(error)}. ${remedy}.`);
  }
  const { version } = Object(data);
  if (version > VERSION)
    throw new InputError(`${path} has version ${version}, and this release reads ${VERSION}. Update graph-retriever.`);
  const parsed = fileSchema.safeParse(data);
  if (parsed.success) return parsed.data;
  throw new InputError(`${path} is not a file of keys. Mend it:\n${z.prettifyError(parsed.error)}`);
}

/** Returns the key itself, which is kept nowhere. */
export async function addKey(path: string, name: string, repos: string[], feedback: boolean): Promise<string> {
  if (!NAME.test(name)) throw new InputError("A key's name has up to 64 letters, digits and . _ @ -, such as ci-bot.");
  if (!repos.length || repos.some((repo) => /[\\/*]/.test(repo)))
    throw new InputError("Name each repo that the key may read, as its folder under lineage/ is called: --repos A,B.");
  const secret = `grk_${randomBytes(32).toString("base64url")}`;
  const names = unique(repos.map((repo) => repo.normalize("NFC")));
  await changeKeys(path, (keys) => {
    if (keys.some((key) => key.name === name))
      throw new InputError(`There is already a key called ${name}. Revoke it first, or choose another name.`);
    return [...keys, { name, sha256: hashOf(secret), repos: names, feedback, created: new Date().toISOString() }];
  });
  return secret;
}

export function revokeKey(path: string, name: string): Promise<void> {
  return changeKeys(path, (keys) => {
    if (keys.some((key) => key.name === name)) return keys.filter((key) => key.name !== name);
    throw new InputError(`No key is called ${name}. \`graph-retriever serve list-keys\` names them.`);
  });
}

/** Under a lock, so that a key which is added at the same moment cannot bring a revoked one back. */
async function changeKeys(path: string, change: (keys: Key[]) => Key[]): Promise<void> {
  mkdirSync(dirname(path), { recursive: true });
  const lock = `${path}.lock`;
  for (const end = Date.now() + LOCK_WAIT_MS; !tryLock(lock); await sleep(20)) {
    if (Date.now() > end) throw new OperationError(`Another command is changing ${path}. If none is, delete ${lock}.`);
  }
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    const file = stats ? readFile(path) : { version: VERSION, keys: [] };
    const text = `${JSON.stringify({ ...file, keys: change(file.keys) }, null, 2)}\n`;
    writeWhole(path, text, { durable: true, mode: stats?.mode ?? 0o600 });
  } finally {
    rmSync(lock, { force: true });
  }
}

function tryLock(lock: string): boolean {
  try {
    closeSync(openSync(lock, "wx"));
    return true;
  } catch (error) {
    if (codeOf(error) === "EEXIST") return false;
    throw new OperationError(`Cannot write beside the file of keys: ${messageOf(error)}.`);
  }
}

/** The keys as the file has them now. */
export class KeyRing {
  private readonly path: string;
  private stamp: string | undefined;
  private byHash: Map<string, Key> = new Map();

  constructor(path: string) {
    this.path = path;
  }

  /** Throws when the file cannot be read. Older keys never serve in its place, since one may have been revoked. */
  all(): Key[] {
    const stamp = stampOf(this.path).text;
    if (stamp !== this.stamp) this.byHash = new Map(readKeys(this.path).map((key) => [key.sha256, key]));
    this.stamp = stamp;
    return [...this.byHash.values()];
  }

  find(secret: string): Key | undefined {
    this.all();
    return this.byHash.get(hashOf(secret));
  }
}
