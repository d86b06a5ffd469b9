import { randomUUID } from "node:crypto";
import { cpSync, renameSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import {
  doubtful,
  drafts,
  FINDINGS,
  gate,
  job,
  OPINION,
  questions,
  randomPoints,
  start,
  until,
} from "../app/jobs/harness.js";
import { jsonl, scratchFolder, writeFiles } from "../support/files.js";
import { messagesServer, reply, SILENCE, toolUse } from "../support/messages-server.js";
import { behindTls, ownCluster, ownRedis, redisUrl } from "./redis.js";

const CLAUDE = ["--planner", "claude"];
const opinion = () => reply(toolUse("verdict", OPINION));

/** Each has a repo of its own, and so a queue of its own on a Redis that is shared. */
async function fleet(items, command, url) {
  const run = job(items, command);
  const repo = `shop-${randomUUID()}`;
  renameSync(join(run.cwd, "lineage/shop"), join(run.cwd, "lineage", repo));
  const queue = ["--queue", url ?? (await redisUrl())];
  /** On a copy of the ontology, as on another machine. */
  async function worker(flags = [], findings = FINDINGS) {
    const cwd = scratchFolder();
    cpSync(join(run.cwd, "lineage"), join(cwd, "lineage"), { recursive: true });
    const pull = (nodes) => writeFiles(cwd, { [`lineage/${repo}/nodes.jsonl`]: jsonl(nodes) });
    pull(findings);
    const process = start(["worker", ...queue, ...flags], cwd);
    await process.says("Waiting for");
    return { ...process, pull };
  }
  return { run, queue, worker };
}

describe("workers", () => {
  it.each([
    ["dedup", drafts(400), 1],
    ["batch", questions(200), 2],
  ])("give %s's undisturbed output, though one of two and the run are killed", async (command, items, seed) => {
    const { run, queue, worker } = await fleet(items, command);
    const [doomed] = await Promise.all([worker(), worker()]);
    const [first, second] = randomPoints(2, items.length / 2, seed);
    const submitter = run.start(...queue);
    await run.reaches(first);
    await doomed.kill();
    await run.reaches(second);
    await submitter.kill();
    expect(run.rows().length).toBeLessThan(items.length);
    expect((await run.run(...queue)).status).toBe(0);
    expect(run.text()).toBe(await run.undisturbed());
  });

  it("take over the job that a killed worker had in hand", async () => {
    const server = await messagesServer(SILENCE, opinion());
    const { run, queue, worker } = await fleet(doubtful(1));
    const doomed = await worker(CLAUDE);
    const submitter = run.start(...queue, ...CLAUDE);
    await until(() => server.requests.length);
    await doomed.kill();
    await worker(CLAUDE);
    expect((await submitter.ended).status).toBe(0);
    expect(run.rows()).toMatchObject([{ reason: "Claude: Another mailer." }]);
  });

  it("finish the job in hand on SIGTERM, and its result outlives the run that asked", async () => {
    const held = gate(opinion());
    const server = await messagesServer(held.turn);
    const { run, queue, worker } = await fleet(doubtful(1));
    const leaving = await worker(CLAUDE);
    const submitter = run.start(...queue, ...CLAUDE);
    await until(() => server.requests.length);
    await submitter.kill();
    leaving.kill("SIGTERM");
    await leaving.says("Stopping");
    held.open();
    expect(await leaving.ended).toMatchObject({ status: 0, stderr: expect.stringContaining("Jobs done: 1") });
    expect((await run.run(...queue, ...CLAUDE)).status).toBe(0);
    expect(server.requests).toHaveLength(1);
  });

  it("do the same job once for two runs, but a failed one again", async () => {
    const server = await messagesServer(reply(toolUse("verdict", {})), opinion());
    const { run, queue, worker } = await fleet(doubtful(3));
    await worker(CLAUDE);
    expect((await run.run(...queue, ...CLAUDE, "--json")).json()).toMatchObject({ done: 2, failed: 1 });
    await Promise.all([run.spawn(...queue, ...CLAUDE), run.undisturbed(...queue, ...CLAUDE)]);
    expect(run.text()).toBe(run.text("undisturbed.jsonl"));
    expect(run.text()).not.toContain('"error"');
    expect(server.requests).toHaveLength(4);
  });

  it("refuse another generation, until their files catch up", async () => {
    const { run, queue, worker } = await fleet(drafts(5));
    const stale = await worker([], FINDINGS.slice(1));
    const refused = await run.run(...queue, "--wait", "1");
    expect(refused).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/error: No worker .* refused.*generation/),
    });
    expect(run.rows()).toEqual([]);
    stale.pull(FINDINGS);
    expect((await run.run(...queue)).status).toBe(0);
  });

  it("leave what they refuse to a worker that fits", async () => {
    const { run, queue, worker } = await fleet(drafts(60));
    await Promise.all([worker([], FINDINGS.slice(1)), worker()]);
    expect((await run.run(...queue)).status).toBe(0);
    expect(run.text()).toBe(await run.undisturbed());
  });

  it("send nothing to Claude unless they were started for it", async () => {
    const server = await messagesServer(opinion());
    const { run, queue, worker } = await fleet(doubtful(1));
    await worker();
    expect((await run.run(...queue, ...CLAUDE, "--wait", "1")).stderr).toContain("not started with --planner claude");
    expect(server.requests).toEqual([]);
  });

  it("are asked for when there are none", async () => {
    const { run, queue } = await fleet(drafts(2));
    expect(await run.run(...queue, "--wait", "1")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("Start `graph-retriever worker`"),
    });
  });
});

describe("Redis", () => {
  it("stops the run when it goes away, and the run and its worker carry on when it is back", async () => {
    const redis = await ownRedis();
    const { run, queue, worker } = await fleet(drafts(400), "dedup", redis.url);
    const survivor = await worker();
    const submitter = run.start(...queue);
    await run.reaches(20);
    await redis.stop();
    const unreachable = { status: 1, stderr: expect.stringContaining(`Cannot use Redis at ${redis.url}`) };
    expect(await submitter.ended).toMatchObject(unreachable);
    expect(await run.run(...queue)).toMatchObject(unreachable);
    await redis.start();
    expect((await run.run(...queue)).status).toBe(0);
    expect(run.text()).toBe(await run.undisturbed());
    await redis.stop();
    expect((await survivor.kill("SIGTERM")).status).toBe(0);
  });

  it("has its password used, and never shown", async () => {
    const { url } = await ownRedis("--requirepass", "right-word");
    const { run, queue, worker } = await fleet(drafts(2), "dedup", url.replace("//", "//:right-word@"));
    const refused = await run.run("--queue", url.replace("//", "//:wrong-word@"));
    expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining("WRONGPASS") });
    const helper = await worker();
    expect((await run.run(...queue)).status).toBe(0);
    expect(refused.stderr + (await helper.kill()).stderr + run.text("out.jsonl.checkpoint")).not.toContain("-word");
  });

  it("is named by a URL", async () => {
    expect(await job(drafts(1)).run("--queue", "jobs")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("Redis URL"),
    });
  });
});

describe("Redis as teams run it", () => {
  const user = (...rules) => ["--user", "jobs", "on", ">word", ...rules];
  const LIMITED = user("~bull:*", "+@all", "-@admin", "-@dangerous");
  const asUser = (url) => url.replace("//", "//jobs:word@");

  it("serves a user without admin rights, and waits for a slow worker", async () => {
    const held = gate(opinion());
    const server = await messagesServer(held.turn);
    const { run, queue, worker } = await fleet(doubtful(1), "dedup", asUser((await ownRedis(...LIMITED)).url));
    const helper = await worker(CLAUDE);
    const submitter = run.start(...queue, ...CLAUDE, "--wait", "1");
    await until(() => server.requests.length);
    // Longer than the run waits when it sees no worker.
    await sleep(4000);
    held.open();
    const { status, stderr } = await submitter.ended;
    expect(stderr + (await helper.kill()).stderr).not.toContain("NOPERM");
    expect(status, stderr).toBe(0);
  });

  it("says which rights a user lacks", async () => {
    const { url } = await ownRedis(...user("~other:*", "+@all"));
    expect(await job(drafts(1)).run("--queue", asUser(url))).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/NOPERM.*~bull:\*/),
    });
  });

  it("counts no worker of another database", async () => {
    const { url } = await ownRedis();
    const { run, queue, worker } = await fleet(drafts(2), "dedup", `${url}/1`);
    await worker();
    expect(await run.run("--queue", `${url}/2`, "--wait", "1")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(`No worker at ${url}/2`),
    });
    expect((await run.run(...queue)).status).toBe(0);
  });

  it("works in cluster mode through any node, and stops the run when the cluster has gone", async () => {
    const nodes = await ownCluster(...LIMITED);
    const { run, worker } = await fleet(drafts(20), "dedup", asUser(nodes[0].url));
    const helper = await worker();
    expect(await run.run("--queue", asUser(nodes[1].url))).toMatchObject({ status: 0 });
    expect(run.text()).toBe(await run.undisturbed());
    expect((await helper.kill("SIGTERM")).status).toBe(0);

    const keys = async () => (await Promise.all(nodes.map(({ client }) => client.keys("*:wait")))).flat();
    const submitter = run.start("--queue", asUser(nodes[2].url), "--restart", "--limit", "1");
    await until(async () => (await keys()).length);
    await Promise.all(nodes.map(({ stop }) => stop()));
    expect(await submitter.ended).toMatchObject({ status: 1, stderr: expect.stringContaining("Cannot use Redis") });
  });

  it("sends the server's name over TLS, and checks its certificate", async () => {
    const { url, authority } = await behindTls(await ownRedis());
    const { run, queue, worker } = await fleet(drafts(2), "dedup", url);
    expect(await run.run(...queue)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("NODE_EXTRA_CA_CERTS"),
    });
    vi.stubEnv("NODE_EXTRA_CA_CERTS", authority);
    onTestFinished(() => void vi.unstubAllEnvs());
    await worker();
    expect((await run.spawn(...queue)).status).toBe(0);
  });
});
