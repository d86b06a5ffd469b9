import { chmodSync, existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { GitError, openCheckout, runGit, streamGit } from "../../src/base/git.js";
import { extract } from "../../src/sources/code/extract.js";
import { commit, git, open, repository } from "../support/checkouts.js";
import { scratchFolder, writeFiles } from "../support/files.js";

function checkout(files = { "a.ts": "export const a = 1;\n" }) {
  const root = scratchFolder();
  return { root, head: repository(root, files) };
}

/** A program that leaves a mark when it runs. */
function marker(folder, name) {
  const mark = join(scratchFolder(), "ran");
  writeFiles(folder, { [name]: `#!/bin/sh\ntouch ${mark}\n` });
  chmodSync(join(folder, name), 0o755);
  return { program: join(folder, name), ran: () => existsSync(mark) };
}

async function collect(records) {
  const all = [];
  for await (const record of records) all.push(record);
  return all;
}

test.each(["", ".", "./"])("a git in the current folder is not run, with %j on the PATH", async (entry) => {
  const { root, head } = checkout();
  const { ran } = marker(root, "git");
  const before = process.cwd();
  process.chdir(root);
  onTestFinished(() => process.chdir(before));
  vi.stubEnv("PATH", entry + delimiter + process.env.PATH);
  expect((await openCheckout(root)).head).toBe(head);
  expect(await runGit(root, ["ls-files"])).toBe("a.ts\n");
  expect(ran()).toBe(false);
});

test("no command runs a program that the checkout configures", async () => {
  const { root } = checkout();
  commit(root, { "a.ts": "export const a = 2;\n" });
  const { program, ran } = marker(scratchFolder(), "driver");
  for (const key of ["diff.x.textconv", "diff.x.command", "diff.external", "filter.x.clean"])
    git(root, "config", key, program);
  writeFiles(root, { ".gitattributes": "* filter=x diff=x\n", "a.ts": "export const a = 3;\n" });
  for (const args of [["diff"], ["diff-index", "-p", "HEAD"], ["log", "-p"], ["show"], ["blame", "a.ts"]]) {
    expect(await runGit(root, args)).toContain("export const a");
  }
  expect(ran()).toBe(false);
});

test("a stream gives whole records, takes input, and can be left early", async () => {
  const names = Array.from({ length: 400 }, (_, n) => `${"é".repeat(100)}${1000 + n}`);
  const { root, head } = checkout(Object.fromEntries(names.map((name) => [name, ""])));
  expect(await collect(streamGit(root, ["ls-files", "-z"], { separator: "\0" }))).toEqual(names);
  const kinds = streamGit(root, ["cat-file", "--batch-check=%(objecttype)"], { input: `${head}\n`.repeat(50_000) });
  expect((await kinds.next()).value).toBe("commit");
  expect((await kinds.return()).done).toBe(true);
});

test("a failure has git's reason, and a cancellation the caller's", async () => {
  const { root } = checkout();
  await expect(runGit(root, ["log", "nowhere"])).rejects.toThrow(/git log failed in .*unknown revision/);
  await expect(collect(streamGit(root, ["log", "nowhere"]))).rejects.toThrow(GitError);
  const stop = new AbortController();
  const running = runGit(root, ["log"], { signal: stop.signal });
  stop.abort(new Error("enough"));
  await expect(running).rejects.toThrow("enough");
});

test("a plain folder is no checkout, and a new repository has no head", async () => {
  const root = scratchFolder();
  expect(await openCheckout(root)).toBeUndefined();
  git(root, "init", "-q");
  expect(await openCheckout(root)).toEqual({ folder: root, prefix: "", shallow: false, head: undefined });
});

describe("in a checkout that another user owns", () => {
  const REMEDY = /dubious ownership.*git config --global --add safe\.directory/;

  test("extract and a diff pass on git's reason and remedy", async () => {
    const { root } = checkout();
    vi.stubEnv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1");
    vi.stubEnv("GIT_CONFIG_GLOBAL", join(scratchFolder(), "none"));
    vi.stubEnv("GIT_CONFIG_NOSYSTEM", "1");
    const { problems } = await extract({ dir: root, workspace: root, repo: "shop" });
    expect(problems).toEqual([{ path: ".git", message: expect.stringMatching(REMEDY) }]);
    expect(readFileSync(join(root, "lineage/shop/nodes.jsonl"), "utf8")).toContain("a.ts");
    await expect((await open(root)).impact([], { diff: "HEAD" })).rejects.toThrow(REMEDY);
  });
});
