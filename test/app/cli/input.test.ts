import { truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createProgram } from "../../../src/app/cli/program.js";
import { runCli, spawnCli } from "../../support/cli.js";
import { scratchFolder, workspaceWith } from "../../support/files.js";

const SMALL_HEAP = { NODE_OPTIONS: "--max-old-space-size=512" };

test.each([
  ["no substrate", () => ["list", "--workspace", scratchFolder()], /No lineage\/ folder.*extract/],
  ["an unknown repo", () => ["list", "--repo", "../bookshop"], /Unknown repo.*--repo: bookshop/],
  ["an empty question", () => ["retrieve", " "], /question is empty.*such as/],
  ["an unknown id", () => ["node", "F-01"], /No node has the id.*F-001/s],
  ["a bad flag", () => ["list", "--limt", "3"], /unknown option.*Did you mean --limit/s],
  ["a bad value", () => ["traverse", "F-001", "--depth", "0"], /whole number, 1 or more/],
  ["a deadline that no timer can hold", () => ["mcp", "--deadline-ms", "3000000000"], /from 1 to 86400000/],
  ["a mistyped command", () => ["retreive"], /Did you mean retrieve/],
])("%s gets its cause and remedy", async (_, args, message) => {
  const { status, stdout, stderr } = await runCli(args());
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test("a damaged row and an oversized file cost only themselves, with a warning", async () => {
  const cwd = workspaceWith({ "nodes.jsonl": '{"id":\n{"id":"L-1"}\n]\n', "edges.jsonl": "" });
  truncateSync(join(cwd, "lineage/shop/edges.jsonl"), 2 ** 30);
  const { status, stdout, stderr } = await spawnCli(["list"], { cwd, env: SMALL_HEAP });
  expect([status, stdout.includes("nodes.jsonl:2")]).toEqual([0, true]);
  expect(stderr).toMatch(
    /^warning: The substrate has 3 problems.*doctor --problems.*\nwarning: The graph is incomplete.*\n$/,
  );
});

const utf16 = (text) => Buffer.from(`\ufeff${text}\r\n`, "utf16le");
const ENDLESS = { input: "why ".repeat(2 ** 22), env: SMALL_HEAP };

test("a question is read from stdin, in any encoding, up to the limit", async () => {
  const args = ["retrieve", "--json", "--no-feedback"];
  expect((await runCli(args, { input: utf16("Where is the café?") })).json().question).toBe("Where is the café?");
  expect(await spawnCli(args, ENDLESS)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("limit of 100000"),
  });
});

test("a draft is read from stdin as a question is", async () => {
  const draft = "A double click on Pay charges the customer twice";
  const args = ["dedup", "--text", "-", "--json"];
  const check = async (input) => (await runCli(args, { input })).json();
  expect(await check(utf16(draft))).toEqual(await check(draft));
  expect((await spawnCli(args, ENDLESS)).stderr).toContain("The draft on stdin is over the limit");
});

test("help is a command too, and a page past the end says so", async () => {
  expect(await runCli(["help", "node"])).toMatchObject({ status: 0, stdout: expect.stringContaining("--section") });
  expect((await runCli(["list", "--label", "Feature", "--offset", "9"])).stdout).toBe(
    "4 in all, and --offset is past the last.\n",
  );
});

test("every command's help has examples, and its own options before the common ones", () => {
  const leaves = (command) => (command.commands.length ? command.commands.flatMap(leaves) : [command]);
  for (const command of leaves(createProgram()).filter((leaf) => leaf.name() !== "mcp-worker")) {
    let help = "";
    command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
    expect(help).toMatch(new RegExp(`Examples:\n.*graph-retriever .*${command.name()}`, "s"));
    expect(help).not.toMatch(/Common options:.*\nOptions:/s);
  }
});
