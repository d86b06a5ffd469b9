import { appendFileSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse as parseJsonc } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { expect, onTestFinished, test, vi } from "vitest";
import { stamped } from "../../../src/app/setup/files.js";
import { install, setupStatus } from "../../../src/app/setup/install.js";
import { birdWorkspace } from "../../support/birds.js";
import { EXAMPLE, runCli } from "../../support/cli.js";
import { scratchFolder, writeFiles } from "../../support/files.js";
import { connect } from "../../support/mcp.js";

const AGENT = ".claude/agents/graph-retriever.md";
const SKILL = ".claude/skills/retrieve/SKILL.md";
const actions = (project) => install("claude", project).files.map(({ action }) => action);
const read = (project, path) => readFileSync(join(project, path), "utf8");
const projectWith = (files) => writeFiles(scratchFolder(), files);

test("installs at the workspace's root, and changes nothing the second time", async () => {
  const project = projectWith({ "lineage/shop/nodes.jsonl": "", "src/main.js": "" });
  expect(setupStatus("claude", project).map(({ state }) => state)).toEqual(["missing", "missing", "missing"]);
  expect(readdirSync(project).sort()).toEqual(["lineage", "src"]);
  const first = await runCli(["setup", "claude"], { cwd: join(project, "src") });
  expect(first).toMatchObject({ status: 0, stdout: expect.stringContaining(`added     ${SKILL}`) });
  expect(setupStatus("claude", project).map(({ state }) => state)).toEqual(["current", "current", "current"]);
  expect(actions(project)).toEqual(["unchanged", "unchanged", "unchanged"]);
});

test("keeps the other servers, keys, indentation and line ends of .mcp.json", () => {
  const config = { note: "ours", mcpServers: { other: { command: "other", env: { A: "1" } } } };
  const project = projectWith({ ".mcp.json": `\ufeff${JSON.stringify(config, null, "\t").replaceAll("\n", "\r\n")}` });
  install("claude", project);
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
    expect(() => install("claude", project)).toThrow("Cannot add to .mcp.json");
    expect(readdirSync(project)).toEqual([".mcp.json"]);
    expect(setupStatus("claude", project)[0].state).toBe("invalid");
  },
);

test("writes nothing through a link that leaves the project", () => {
  const [project, outside] = [scratchFolder(), scratchFolder()];
  symlinkSync(outside, join(project, ".claude"), "junction");
  expect(() => install("claude", project)).toThrow("leads out of the project");
  expect([readdirSync(project), readdirSync(outside)]).toEqual([[".claude"], []]);
});

const CONFIGS = {
  claude: [".mcp.json", (text) => JSON.parse(text).mcpServers],
  cursor: [".cursor/mcp.json", (text) => JSON.parse(text).mcpServers],
  vscode: [".vscode/mcp.json", (text) => parseJsonc(text).servers],
  codex: [".codex/config.toml", (text) => parseToml(text).mcp_servers],
};
const serversOf = (agent, project) => CONFIGS[agent][1](read(project, CONFIGS[agent][0]));

function withPackageIn(folder) {
  mkdirSync(join(folder, "node_modules"), { recursive: true });
  symlinkSync(EXAMPLE, join(folder, "node_modules/graph-retriever"), "junction");
  return folder;
}

test.each([
  ["claude", "in the project", (project) => withPackageIn(project) && ""],
  ["cursor", "in the project", (project) => withPackageIn(project) && ""],
  ["vscode", "beside the PATH, as on Windows", () => withPackageIn(scratchFolder())],
  ["codex", "in a global lib/", () => join(withPackageIn(join(scratchFolder(), "lib")), "../bin")],
])("the entry for %s starts the text view from a subfolder, with the package %s", async (agent, _, installed) => {
  onTestFinished(() => vi.unstubAllEnvs());
  const project = writeFiles(birdWorkspace(), { "src/deep/main.js": "" });
  vi.stubEnv("PATH", installed(project));
  expect(install(agent, project).files[0]).toMatchObject({ action: "added", note: undefined });
  expect(install(agent, project).files[0].action).toBe("unchanged");
  const { command, args } = serversOf(agent, project)["graph-retriever"];
  expect([command, args.join()]).toEqual(["node", expect.not.stringContaining(EXAMPLE)]);
  const { call } = await connect(join(project, "src/deep"), { args });
  expect(await call("node", { id: "auk" })).toContain("The auk {auk}");
});

test("with no package to find, the entry names a shim on the PATH, or else this machine's path", () => {
  onTestFinished(() => vi.unstubAllEnvs());
  const bin = projectWith({ "graph-retriever": "", "graph-retriever.exe": "", ".bin/graph-retriever": "" });
  const project = scratchFolder();
  vi.stubEnv("PATH", join(bin, ".bin"));
  expect(install("codex", project).files[0].note).toContain("a path on this machine");
  vi.stubEnv("PATH", bin);
  expect(install("codex", project).files[0].action).toBe("updated");
  expect(serversOf("codex", project)["graph-retriever"].command).toBe("graph-retriever");
});

test("the first release's entry is replaced", () => {
  const released = { command: "node", args: ["node_modules/graph-retriever/dist/cli.js", "mcp"] };
  const project = projectWith({ ".mcp.json": JSON.stringify({ mcpServers: { "graph-retriever": released } }) });
  expect(actions(project)[0]).toBe("updated");
  expect(serversOf("claude", project)["graph-retriever"].args.slice(-2)).toEqual(["--view", "text"]);
});

test.each([
  ["vscode", '{\n  // Ours.\n  "servers": {\n    "other": { "command": "other" },\n  },\n}\n'],
  ["codex", 'model = "some" # Ours.\r\n\r\n[mcp_servers.other]\r\ncommand = "other"'],
])("%s keeps its comments and other servers", (agent, text) => {
  const project = projectWith({ [CONFIGS[agent][0]]: text });
  install(agent, project);
  expect(read(project, CONFIGS[agent][0])).toContain("Ours.");
  expect(Object.keys(serversOf(agent, project))).toEqual(["other", "graph-retriever"]);
});

test("Codex's file is left alone when it is unsound, takes no table, or has the user's own entry", () => {
  const setUp = (text) => install("codex", projectWith({ ".codex/config.toml": text }));
  expect(() => setUp("model = ")).toThrow("not TOML");
  expect(() => setUp("mcp_servers = { other = { command = 'x' } }")).toThrow("inline");
  expect(setUp('[mcp_servers."graph-retriever"]\ncommand = "mine"').files[0].action).toBe("kept");
});
