import { spawn } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { onTestFinished, vi } from "vitest";
import { CLI, runCli, spawnCli } from "../../support/cli.js";
import { jsonl, workspaceWith, writeFiles } from "../../support/files.js";

export const FINDINGS = [
  ["Receipts are lost while the mail server is down", "`ReceiptMailer` logs a failed send and never retries it."],
  [
    "A double click on Pay charges the customer twice",
    "`PayButton` stays enabled, and the order has no idempotency key.",
  ],
  ["Search ignores accents in author names", "`AuthorIndex` compares raw bytes, so a plain spelling finds nothing."],
  ["The nightly export runs out of memory", "`CatalogueExporter` loads every book before it writes the first row."],
  ["Refunds round the wrong way", "`RefundCalculator` uses floating point, and loses a cent on each line."],
].map(([title, text], i) => ({ id: `BUG-${i + 1}`, label: "Finding", title, text }));

/** Retellings of the findings, with a word of their own each. */
export const drafts = (count) =>
  Array.from({ length: count }, (_, i) => {
    const { title, text } = FINDINGS[i % FINDINGS.length];
    return { id: `d${i}`, text: i % 3 ? `${title}\n\n${text} Seen on till${i}.` : `Shelf${i} label${i} fades` };
  });
export const questions = (count) => drafts(count).map(({ id, text }) => ({ id, question: text }));

/** A workspace with the findings and an input file. Commands run inside it. */
export function job(rows, command = "dedup") {
  const cwd = workspaceWith({ "nodes.jsonl": jsonl(FINDINGS) });
  writeFiles(cwd, { "in.jsonl": Array.isArray(rows) ? jsonl(rows) : rows });
  const args = (out) => [command, "in.jsonl", "--out", out];
  const text = (out = "out.jsonl") => (existsSync(join(cwd, out)) ? readFileSync(join(cwd, out), "utf8") : "");
  const lines = (out) => text(out).split("\n").slice(0, -1);
  return {
    cwd,
    text,
    write: (files) => writeFiles(cwd, files),
    rows: (out) => lines(out).map((line) => JSON.parse(line)),
    run: (...flags) => runCli([...args("out.jsonl"), ...flags], { cwd }),
    spawn: (...flags) => spawnCli([...args("out.jsonl"), ...flags], { cwd }),
    start: (...flags) => start([...args("out.jsonl"), ...flags], cwd),
    reaches: (count) => until(() => lines().length >= count),
    async undisturbed(...flags) {
      await runCli([...args("undisturbed.jsonl"), ...flags], { cwd });
      return text("undisturbed.jsonl");
    },
  };
}

export const until = (condition) => vi.waitUntil(condition, { timeout: 50_000, interval: 2 });

export function start(args, cwd) {
  const child = spawn(process.execPath, [CLI, ...args], { cwd, stdio: ["ignore", "ignore", "pipe"] });
  let stderr = "";
  child.stderr.on("data", (chunk) => {
    stderr += chunk;
  });
  const ended = new Promise((done) => child.on("close", (status, signal) => done({ status, signal, stderr })));
  const kill = (signal = "SIGKILL") => {
    child.kill(signal);
    return ended;
  };
  onTestFinished(async () => void (await kill()));
  return { ended, kill, says: (words) => until(() => stderr.includes(words)) };
}

/** Seeded, and in rising order. */
export const randomPoints = (count, max, seed) =>
  fc.sample(fc.noBias(fc.integer({ min: 1, max })), { numRuns: count, seed }).sort((a, b) => a - b);

/** Drafts that the local evidence leaves in doubt: each has a finding's pattern, in another class. */
export const doubtful = (count) =>
  Array.from({ length: count }, (_, i) => ({
    id: `d${i}`,
    text:
      "Invoices are lost while the mail server is down\n\n" +
      `\`InvoiceMailer\` logs a failed send and never retries it (${i}).`,
  }));
export const OPINION = { verdict: "related", node_id: "BUG-1", probability: 0.2, reason: "Another mailer." };

/** A turn that the server holds back until it is opened. */
export function gate(turn) {
  let open = () => {};
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return { open, turn: () => opened.then(() => turn) };
}
