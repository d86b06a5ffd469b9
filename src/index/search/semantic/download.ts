import { createHash } from "node:crypto";
import { constants, existsSync, mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { open } from "node:fs/promises";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { sum } from "../../../base/collections.js";
import { codeOf, InputError } from "../../../base/errors.js";
import { embeddingsFolder } from "./choice.js";
import { readRecord, save } from "./files.js";
import { downloadFailure, type HubFile, isHubFile, listModel, requestFile } from "./hub.js";

/** Written last: a download is whole once it lists files that match their checksums. */
const RECEIPT = "download.json";
const ATTEMPTS = 3;
const RETRY_DELAY_MS = 250;
const SHA256_LENGTH = 64;

export function downloadFolder(name: string): string {
  return embeddingsFolder("models", name.replace("/", "--"));
}

/** Makes `downloadFolder(name)` hold the model, and asks the hub only if it does not yet. */
export async function downloadModel(
  name: string,
  onBytes: (done: number, total: number) => void,
  signal?: AbortSignal,
): Promise<void> {
  const folder = downloadFolder(name);
  const isHere = (file: HubFile): boolean => matches(join(folder, file.path), file);
  const { files: received } = readRecord(join(folder, RECEIPT));
  if (Array.isArray(received) && received.every((file) => isHubFile(file) && isHere(file))) return;
  try {
    const files = await retrying(() => listModel(name, signal), signal);
    const total = sum(files.map(({ size }) => size));
    let done = 0;
    for (const file of files) {
      const report = (bytes: number): void => onBytes(done + bytes, total);
      if (!isHere(file)) await retrying(() => downloadFile(name, file, report, signal), signal);
      report(file.size);
      done += file.size;
    }
    save(join(folder, RECEIPT), JSON.stringify({ files }));
  } catch (error) {
    signal?.throwIfAborted();
    throw error instanceof InputError ? error : downloadFailure(name, error);
  }
}

async function retrying<T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await work();
    } catch (error) {
      if (attempt === ATTEMPTS || error instanceof InputError) throw error;
      await sleep(RETRY_DELAY_MS * attempt, undefined, { signal });
    }
  }
}

async function downloadFile(
  name: string,
  file: HubFile,
  onBytes: (done: number) => void,
  signal?: AbortSignal,
): Promise<void> {
  const target = join(downloadFolder(name), file.path);
  // Named by its checksum and written by position, so two processes can only put the same bytes in the same places.
  const partial = `${target}.${file.checksum}.partial`;
  mkdirSync(dirname(target), { recursive: true });
  const handle = await open(partial, constants.O_CREAT | constants.O_WRONLY);
  try {
    let position = (await handle.stat()).size;
    if (position < file.size) {
      const { status, body } = await requestFile(name, file.path, position, signal);
      if (status === 200) position = 0;
      else if (status !== 206) throw new Error(`HTTP ${status} for ${file.path}`);
      for await (const chunk of body ?? []) {
        position += (await handle.write(chunk, 0, chunk.length, position)).bytesWritten;
        if (position > file.size) break;
        onBytes(position);
      }
    }
  } finally {
    await handle.close();
  }
  try {
    if (matches(partial, file)) return renameSync(partial, target);
  } catch (error) {
    if (codeOf(error) !== "ENOENT") throw error;
  }
  rmSync(partial, { force: true });
  // Another process may have finished it.
  if (!matches(target, file)) throw new Error(`${file.path} does not match its checksum`);
}

function matches(path: string, { size, checksum }: HubFile): boolean {
  if (!existsSync(path)) return false;
  const hash = checksum.length === SHA256_LENGTH ? createHash("sha256") : createHash("sha1").update(`blob ${size}\0`);
  return hash.update(readFileSync(path)).digest("hex") === checksum;
}
