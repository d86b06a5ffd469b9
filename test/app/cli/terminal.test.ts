import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { CLI, runCli, spawnCli } from "../../support/cli.js";
import { workspaceWith } from "../../support/files.js";
import { graphWorkspace } from "../../support/ontology.js";
import { preloading } from "./preload.js";

const ESCAPE = "\x1b";
const onTerminal = () => ({
  ...preloading("for (const stream of [process.stdin, process.stdout, process.stderr]) stream.isTTY = true;"),
  TERM: "xterm",
  NO_COLOR: "",
});

function start(args, env = {}) {
  const child = spawn(process.execPath, [CLI, ...args], { env: { ...process.env, ...env } });
  const said = { stdout: "", stderr: "" };
  for (const name of Object.keys(said)) child[name].on("data", (chunk) => (said[name] += chunk));
  return { child, ended: once(child, "close").then(([status]) => ({ status, ...said })) };
}

test("colour is for a terminal without NO_COLOR", async () => {
  const piped = (await runCli(["node", "F-001"])).stdout;
  const node = async (env) => (await spawnCli(["node", "F-001"], { env })).stdout;
  const [coloured, refused] = await Promise.all([onTerminal(), { ...onTerminal(), NO_COLOR: "1" }].map(node));
  expect([piped.includes(ESCAPE), coloured.includes(`${ESCAPE}[1m`), refused]).toEqual([false, true, piped]);
  expect(coloured.replace(new RegExp(`${ESCAPE}\\[\\d+m`, "g"), "")).toBe(piped);
});

test("no id, title, text or question reaches the terminal as a control sequence", async () => {
  const trick = `${ESCAPE}[2J\x9b1A\b\u202e`;
  const id = `L${trick}1`;
  const cwd = graphWorkspace([{ id, title: `Lantern${trick}`, text: `A lantern${trick}.` }]);
  const commands = [
    ["retrieve", `lantern${trick}`],
    ["node", id],
    ["node", `${id}\rx`],
    ["list", "--json"],
  ];
  const runs = [];
  for (const args of commands) runs.push(await runCli(args, { cwd }));
  for (const { stdout, stderr } of runs) {
    expect(stdout + stderr).toContain("[2J");
    expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
  }
  expect(runs[3].json().results[0].node_id).toBe(id);
});

test("a closed pipe is a quiet end, and a closed stderr withholds no result", async () => {
  const [unread, unheard] = [start(["list"]), start(["node", "nothing"])];
  unread.child.stdout.destroy();
  unheard.child.stderr.destroy();
  expect(await unread.ended).toMatchObject({ status: 0, stderr: "" });
  expect((await unheard.ended).status).toBe(2);
});

test("on a terminal it asks for the question, and Ctrl-C there is no error", async () => {
  const type = (input) => spawnCli(["retrieve", "--json", "--no-feedback"], { input, env: onTerminal() });
  const [asked, left] = await Promise.all([type("stock holds\r"), type("sto\x03")]);
  expect([asked.stderr.includes("Question: "), asked.json().question]).toEqual([true, "stock holds"]);
  expect([left.status, left.stdout, left.stderr.includes("error")]).toEqual([1, "", false]);
});

test("Ctrl-C during a slow planner gives the best answer so far", async () => {
  const server = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const env = { ANTHROPIC_API_KEY: "dummy", ANTHROPIC_BASE_URL: `http://127.0.0.1:${server.address().port}` };
  const { child, ended } = start(["retrieve", "stock holds", "--planner", "claude", "--json", "--no-feedback"], env);
  server.on("request", () => child.kill("SIGINT"));
  const { status, stdout } = await ended;
  const { stop_reason, answer } = JSON.parse(stdout);
  expect([status, stop_reason, answer.length > 0]).toEqual([0, "cancelled", true]);
});

test("Ctrl-C during a cold build says that there is no result yet", async () => {
  const gaps = Array.from({ length: 25 }, (_, i) => [`doc-gaps/detail/DOC-GAP-${i}.md`, `# DOC-GAP-${i} — Gap\n`]);
  // A build listens for signals only now and then, so the clock is made to race.
  const env = preloading(`let now = 0;
  performance.now = () => (now += 100);
  process.on("newListener", (name) => {
    if (name === "SIGINT") queueMicrotask(() => process.kill(process.pid, "SIGINT"));
  });`);
  const run = await spawnCli(["retrieve", "gap"], { cwd: workspaceWith(Object.fromEntries(gaps)), env });
  expect(run).toMatchObject({ status: 1, stdout: "", stderr: expect.stringContaining("Stopped while indexing") });
});
