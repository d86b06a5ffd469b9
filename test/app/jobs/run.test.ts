import { spawnSync } from "node:child_process";
import { linkSync, readdirSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { CLI, runCli } from "../../support/cli.js";
import { jsonl } from "../../support/files.js";
import { drafts, FINDINGS, job, questions, randomPoints } from "./harness.js";

describe("a run that is stopped", () => {
  it.each([
    ["dedup", drafts(120)],
    ["batch", questions(60)],
  ])("%s ends as an undisturbed run does, after kills at random points", async (command, items) => {
    const run = job(items, command);
    const expected = await run.undisturbed();
    for (const point of randomPoints(3, items.length / 4, 7)) {
      const child = run.start("--concurrency", "3");
      await run.reaches(point);
      await child.kill();
    }
    const kept = run.rows().length;
    expect(kept).toBeLessThan(items.length);
    expect((await run.run("--json")).json()).toMatchObject({ done: items.length, earlier: kept });
    expect(run.rows().map(({ id }) => id)).toEqual(items.map(({ id }) => id));
    expect(run.text()).toBe(expected);
    expect(readdirSync(run.cwd).filter((name) => name.startsWith("out"))).toEqual([
      "out.jsonl",
      "out.jsonl.checkpoint",
    ]);
  });

  it("redoes a row that was torn or damaged, and no other", async () => {
    const run = job(drafts(4));
    await run.run();
    const whole = run.text();
    const [first, , third, fourth] = whole.split("\n");
    run.write({ "out.jsonl": `${third}\n\0\0\0\n${first}\n${fourth.slice(0, 30)}` });
    const again = await run.run("--json");
    expect(again.json()).toMatchObject({ done: 4, earlier: 2 });
    expect(again.stderr).toContain("out.jsonl:2: a damaged line");
    expect(run.text()).toBe(whole);
  });

  it.each(["SIGINT", "SIGTERM"])("says what %s left undone", async (signal) => {
    const run = job(drafts(1000));
    const child = run.start();
    await run.reaches(1);
    const { status, stderr } = await child.kill(signal);
    const done = run.rows().length;
    expect(status).toBe(1);
    expect(stderr).toContain("it was interrupted");
    expect(stderr).toContain(`${done} done, 0 failed, ${1000 - done} skipped`);
  });

  it("stops on a full disk, and resumes", async () => {
    const run = job(drafts(40));
    const expected = await run.undisturbed();
    const command = [process.execPath, CLI, "dedup", "in.jsonl", "--out", "out.jsonl"];
    const full = spawnSync("sh", ["-c", 'ulimit -f 16 && exec "$@"', "sh", ...command], {
      cwd: run.cwd,
      encoding: "utf8",
    });
    expect(full.status).toBe(1);
    expect(full.stderr).toMatch(/no room .* run the same command.*\n.* \d+ of 40 kept/);
    expect((await run.run("--json")).json().earlier).toBeGreaterThan(0);
    expect(run.text()).toBe(expected);
  });
});

describe("what a run pins", () => {
  const changedPrompt = (run) => ({
    "out.jsonl.checkpoint": run.text("out.jsonl.checkpoint").replace("null", '"abc"'),
  });
  it.each([
    ["the input has changed", () => ({ "in.jsonl": jsonl(drafts(4)) }), []],
    ["the substrate's generation is", () => ({ "lineage/shop/nodes.jsonl": jsonl(FINDINGS.slice(1)) }), []],
    ["the prompt is", changedPrompt, []],
    ["the option labels is Finding, not unset", () => ({}), ["--label", "Finding"]],
  ])("says that %s, and wants --restart", async (change, files, flags) => {
    const run = job(drafts(3));
    await run.run();
    const before = run.text();
    run.write(files(run));
    const refused = await run.run(...flags);
    expect(refused.status).toBe(2);
    expect(refused.stderr).toMatch(new RegExp(`resumed: ${change}[^;]*--restart`));
    expect(run.text()).toBe(before);
    expect((await run.run(...flags, "--restart", "--json")).json()).toMatchObject({ earlier: 0, skipped: 0 });
    expect(run.text()).toBe(await run.undisturbed(...flags));
  });

  it("minds neither the input's encoding nor the concurrency", async () => {
    const run = job(drafts(3));
    await run.run();
    run.write({ "in.jsonl": Buffer.from(`\ufeff${jsonl(drafts(3)).replaceAll("\n", "\r\n")}`, "utf16le") });
    expect((await run.run("--json", "--concurrency", "2")).json()).toMatchObject({ done: 3, earlier: 3 });
  });

  it("resumes from a checkpoint of format 1, and refuses a newer one", async () => {
    const run = job([{ id: "a", text: "Refunds" }]);
    const { generation } = (await runCli(["build", "--json"], { cwd: run.cwd })).json();
    const saved = (format_version) =>
      JSON.stringify({
        format: "graph-retriever-run",
        format_version,
        repo: "shop",
        generation,
        prompt: null,
        search: "lexical",
        options: { command: "dedup", planner: "local" },
        input: "90ed266f654f392d",
        lost_tokens: 0,
      });
    const row = { id: "a", verdict: "new", score: 0, candidates: [], reason: "Kept." };
    run.write({ "out.jsonl": jsonl([row]), "out.jsonl.checkpoint": saved(1) });
    expect((await run.run()).status).toBe(0);
    expect(run.rows()).toEqual([row]);
    run.write({ "out.jsonl.checkpoint": saved(2) });
    expect((await run.run("--restart")).stderr).toMatch(/format version 2.*Upgrade/);
  });

  it("starts again when the output was removed", async () => {
    const run = job(drafts(3));
    await run.run();
    rmSync(join(run.cwd, "out.jsonl"));
    expect((await run.run("--json", "--limit", "1")).json()).toMatchObject({ done: 3, earlier: 0 });
  });
});

describe("the output path", () => {
  it.each([
    ["in.jsonl", "is the input"],
    ["soft.jsonl", "is the input"],
    ["hard.jsonl", "is the input"],
    ["notes.txt", "is not a run's output"],
    ["other.jsonl", "is not a run's output"],
    ["copy.jsonl", "has no"],
    ["notes.txt/out.jsonl", "is under a file"],
    ["lineage", "is not an ordinary file"],
    ["lineage/shop/new/out.jsonl", "is inside the ontology"],
  ])("is refused when it is %s, even with --restart", async (out, fault) => {
    const run = job(drafts(2));
    const files = {
      "notes.txt": "Keep me",
      "other.jsonl": jsonl(drafts(1)),
      "copy.jsonl": jsonl([{ id: "d0", candidates: [] }]),
      "in.jsonl": jsonl(drafts(2)),
    };
    run.write(files);
    symlinkSync("in.jsonl", join(run.cwd, "soft.jsonl"));
    linkSync(join(run.cwd, "in.jsonl"), join(run.cwd, "hard.jsonl"));
    const listed = readdirSync(run.cwd, { recursive: true });
    const { status, stderr } = await run.run("--out", out, "--restart");
    expect([status, stderr]).toEqual([2, expect.stringContaining(fault)]);
    for (const [name, text] of Object.entries(files)) expect(run.text(name)).toBe(text);
    expect(readdirSync(run.cwd, { recursive: true })).toEqual(listed);
  });

  it("is refused when another file has replaced an old output", async () => {
    const run = job(drafts(2));
    await run.run();
    run.write({ "out.jsonl": "Keep me\n" });
    expect((await run.run("--restart")).status).toBe(2);
    expect(run.text()).toBe("Keep me\n");
  });

  it.each(["empty.jsonl", "new folder/é/out.jsonl"])("may be %s", async (out) => {
    const run = job(drafts(2));
    run.write({ "empty.jsonl": "" });
    expect((await run.run("--out", out)).status).toBe(0);
    expect(run.rows(out)).toHaveLength(2);
  });
});

describe("two processes on one output", () => {
  it("leave it as one would", async () => {
    const run = job(drafts(80));
    const expected = await run.undisturbed();
    const ends = await Promise.all([run.spawn(), run.spawn(), run.spawn()]);
    expect(ends.some(({ status }) => status === 0)).toBe(true);
    for (const { stderr } of ends) expect(stderr).toMatch(/80 done|Another run/);
    expect(run.text()).toBe(expected);
  });

  it("respect a claim from another machine until it falls silent", async () => {
    const run = job(drafts(2));
    run.write({ "out.jsonl.lock/1@elsewhere": "" });
    expect(await run.run()).toMatchObject({ status: 1, stderr: expect.stringContaining("1@elsewhere") });
    utimesSync(join(run.cwd, "out.jsonl.lock/1@elsewhere"), 0, 0);
    expect((await run.run()).status).toBe(0);
  });

  it("stop writing once their claim is taken", async () => {
    const run = job(drafts(1000));
    const ended = run.run();
    await run.reaches(1);
    rmSync(join(run.cwd, "out.jsonl.lock"), { recursive: true });
    expect(await ended).toMatchObject({ status: 1, stderr: expect.stringContaining("taken over") });
  });
});

describe("bad rows", () => {
  it("are reported with their lines, and the rest run", async () => {
    const lines = [
      '{"id": "a", "question": "refunds"}',
      "{broken",
      '{"question": "no id"}',
      '{"id": "a", "question": "again"}',
      '{"id": "b"}',
      JSON.stringify({ id: "c", question: "long ".repeat(30_000) }),
      '{"id": "d", "question": "receipts"}',
    ];
    const run = job(lines.join("\n"), "batch");
    const { status, stderr, json } = await run.run("--json");
    expect(status).toBe(1);
    expect(json()).toMatchObject({ total: 7, done: 2, failed: 2, skipped: 3 });
    for (const line of [2, 3, 4, 5, 6]) expect(stderr).toContain(`in.jsonl:${line}: `);
    expect(run.rows()).toMatchObject([
      { id: "a", question: "refunds", feedback_file: null },
      { id: "b", error: "It has no question." },
      { id: "c", error: expect.stringContaining("the limit is") },
      { id: "d", question: "receipts" },
    ]);
  });
});
