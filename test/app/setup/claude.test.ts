import { appendFileSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { claudeSetupStatus, setUpClaude } from "../../../src/app/setup/claude.js";
import { stamped } from "../../../src/app/setup/files.js";
import { runCli } from "../../support/cli.js";
import { scratchFolder, writeFiles } from "../../support/files.js";

const AGENT = ".claude/agents/graph-retriever.md";
const SKILL = ".claude/skills/retrieve/SKILL.md";
const actions = (project) => setUpClaude(project).files.map(({ action }) => action);
const read = (project, path) => readFileSync(join(project, path), "utf8");
const projectWith = (files) => writeFiles(scratchFolder(), files);

test("installs at the workspace's root, and changes nothing the second time", async () => {
  const project = projectWith({ "lineage/shop/nodes.jsonl": "", "src/main.js": "" });
  expect(claudeSetupStatus(project).map(({ state }) => state)).toEqual(["missing", "missing", "missing"]);
  expect(readdirSync(project).sort()).toEqual(["lineage", "src"]);
  const first = await runCli(["setup", "claude"], { cwd: join(project, "src") });
  expect(first).toMatchObject({ status: 0, stdout: expect.stringContaining(`added     ${SKILL}`) });
  expect(claudeSetupStatus(project).map(({ state }) => state)).toEqual(["current", "current", "current"]);
  expect(actions(project)).toEqual(["unchanged", "unchanged", "unchanged"]);
});

test("keeps the other servers, keys, indentation and line ends of .mcp.json", () => {
  const config = { note: "ours", mcpServers: { other: { command: "other", env: { A: "1" } } } };
  const project = projectWith({ ".mcp.json": `\ufeff${JSON.stringify(config, null, "\t").replaceAll("\n", "\r\n")}` });
  setUpClaude(project);
  expect(JSON.parse(read(project, ".mcp.json"))).toMatchObject(config);
  expect(read(project, ".mcp.json")).toContain('\r\n\t\t"graph-retriever": {');
});

test("never overwrites what the user wrote or changed", () => {
  const own = { ".mcp.json": '{"mcpServers": {"graph-retriever": {"command": "mine"}}}', [SKILL]: "My own skill." };
  const project = projectWith(own);
  expect(actions(project)).toEqual(["kept", "added", "kept"]);
  appendFileSync(join(project, AGENT), "Answer in French.\n");
  expect(actions(project)).toEqual(["kept", "kept", "kept"]);
  writeFileSync(join(project, AGENT), read(project, AGENT).replace("Answer in French.\n", "").replace("60", "20"));
  expect(actions(project)[1]).toBe("kept");
  expect(read(project, AGENT)).toContain("maxTurns: 20");
  for (const [path, content] of Object.entries(own)) expect(read(project, path)).toBe(content);
});

test("updates an untouched file of another release, whatever git did to its line ends", () => {
  const project = projectWith({ [AGENT]: stamped("An older prompt.\n").replaceAll("\n", "\r\n") });
  expect(actions(project)).toEqual(["added", "updated", "added"]);
  expect(read(project, AGENT)).toContain("name: graph-retriever");
});

test.each(["{ oops", "[]", '{"mcpServers": []}', Buffer.from('{"name": "café"}', "latin1")])(
  "writes nothing when .mcp.json is unsound: %#",
  (text) => {
    const project = projectWith({ ".mcp.json": text });
    expect(() => setUpClaude(project)).toThrow("Cannot add to .mcp.json");
    expect(readdirSync(project)).toEqual([".mcp.json"]);
    expect(claudeSetupStatus(project)[0].state).toBe("invalid");
  },
);

test("writes nothing through a link that leaves the project", () => {
  const [project, outside] = [scratchFolder(), scratchFolder()];
  symlinkSync(outside, join(project, ".claude"), "junction");
  expect(() => setUpClaude(project)).toThrow("leads out of the project");
  expect([readdirSync(project), readdirSync(outside)]).toEqual([[".claude"], []]);
});

test("names the program in the way that travels best", ({ onTestFinished }) => {
  onTestFinished(() => vi.unstubAllEnvs());
  const entryFor = (project, path) => {
    vi.stubEnv("PATH", path);
    const [{ note }] = setUpClaude(project).files;
    return { ...JSON.parse(read(project, ".mcp.json")).mcpServers["graph-retriever"], note };
  };
  const bin = projectWith({ "graph-retriever": "", ".bin/graph-retriever": "" });
  const local = "node_modules/graph-retriever/dist/cli.js";
  expect(entryFor(projectWith({ [local]: "" }), bin)).toEqual({ command: "node", args: [local, "mcp"] });
  expect(entryFor(scratchFolder(), bin)).toEqual({ command: "graph-retriever", args: ["mcp"] });
  expect(entryFor(scratchFolder(), join(bin, ".bin")).note).toContain("a path on this machine");
});
