// The facts of each file from the last run. Disposable: whatever goes wrong here costs only a parse.
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { cacheRoot } from "../../base/cache-folder.js";
import { digest } from "../../base/digest.js";
import type { FileFacts } from "./facts.js";

function fileFor(source: string): string {
  return join(cacheRoot(), "extract", `${digest(source)}.jsonl`);
}

/** The bundle that holds this module holds the readers too, so facts are trusted only whole, and by the code that found them. */
function seal(body: string): string {
  return digest(readFileSync(new URL(import.meta.url))) + digest(body);
}

export function loadFacts(source: string): Map<string, FileFacts> {
  try {
    const text = readFileSync(fileFor(source), "utf8");
    const [first, body] = [text.slice(0, text.indexOf("\n")), text.slice(text.indexOf("\n") + 1)];
    const files: FileFacts[] = first === seal(body) ? body.split("\n").map((line) => JSON.parse(line)) : [];
    return new Map(files.map((file) => [file.path, file]));
  } catch {
    return new Map();
  }
}

export function saveFacts(source: string, files: FileFacts[]): void {
  const file = fileFor(source);
  try {
    const body = files.map((facts) => JSON.stringify(facts)).join("\n");
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(`${file}.${process.pid}`, `${seal(body)}\n${body}`, { mode: 0o600 });
    renameSync(`${file}.${process.pid}`, file);
  } catch {
    // The next run parses everything again.
  }
}
