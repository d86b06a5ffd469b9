// Claude Code's validator passes unknown tool names and missing scripts, so these tests start each install.
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { load } from "js-yaml";
import { expect, test } from "vitest";
import { install } from "../../../src/app/setup/install.js";
import { birdWorkspace } from "../../support/birds.js";
import { EXAMPLE, runCli } from "../../support/cli.js";
import { scratchFolder } from "../../support/files.js";
import { connect } from "../../support/mcp.js";

const json = (path) => JSON.parse(readFileSync(path, "utf8"));
const plugin = json(".claude-plugin/plugin.json");

function markdown(path) {
  const [, frontmatter, body] = /^---\n(.*?)\n---\n(.*)$/s.exec(readFileSync(path, "utf8"));
  return { ...load(frontmatter), body };
}

function serverOf(root, file = ".claude-plugin/plugin.json") {
  const [[name, { command, args }]] = Object.entries(json(join(root, file)).mcpServers);
  return { name, command, args: args.map((arg) => arg.replace(/\$\{CLAUDE_PLUGIN_ROOT\}/, root)) };
}

/** The plugin as git would deliver it, with these further files. */
function checkout(...more) {
  const root = scratchFolder();
  for (const path of [".claude-plugin", "package.json", ...more]) cpSync(path, join(root, path), { recursive: true });
  return root;
}

test.each(["plugin", "project"])("all that the agent and the skill name exists, in a %s", async (kind) => {
  const project = birdWorkspace();
  if (kind === "project") install("claude", project);
  const [root, files] = kind === "plugin" ? [EXAMPLE, EXAMPLE] : [project, join(project, ".claude")];
  const server = kind === "plugin" ? serverOf(root) : serverOf(root, ".mcp.json");
  const { tools } = await (await connect(project, server)).client.listTools();
  const agent = markdown(join(files, "agents/graph-retriever.md"));
  const skill = markdown(join(files, "skills/retrieve/SKILL.md"));

  // Every tool but `retrieve`, and so none that edits a file or runs a shell.
  const prefix = kind === "plugin" ? `mcp__plugin_${plugin.name}_${server.name}__` : `mcp__${server.name}__`;
  const granted = tools.filter(({ name }) => name !== "retrieve");
  expect(agent.tools.split(", ").sort()).toEqual(granted.map(({ name }) => prefix + name).sort());
  expect(skill.name).toBe("retrieve");
  expect(/the subagent `(.+?)`/.exec(skill.body)[1]).toBe(
    kind === "plugin" ? `${plugin.name}:${agent.name}` : agent.name,
  );

  const known = [...granted.flatMap(({ name }) => name), ...JSON.stringify(granted).match(/\w+(?=":)/g)];
  for (const [, word] of agent.body.matchAll(/`(\w+)`/g)) expect(known).toContain(word);
  const [, command] = /`graph-retriever (\w+)`/.exec(skill.body);
  expect((await runCli([command, "--help"])).stdout).toContain(`Usage: graph-retriever ${command}`);
});

test("the package ships the plugin, at the same version", () => {
  const { version, files } = json("package.json");
  expect(plugin.version).toBe(version);
  expect(files).toEqual(expect.arrayContaining(["agents", "skills", ".claude-plugin"]));
});

test("a plugin from git uses the program on the PATH, or says what to do", async () => {
  const { args } = serverOf(checkout());
  const bare = spawnSync(process.execPath, args, { env: { PATH: "" }, encoding: "utf8" });
  expect(bare).toMatchObject({ status: 1, stdout: "", stderr: expect.stringContaining("npm ci") });

  const PATH = scratchFolder();
  mkdirSync(join(PATH, "node_modules"));
  symlinkSync(EXAMPLE, join(PATH, "node_modules/graph-retriever"), "junction");
  const { call } = await connect(birdWorkspace(), { args, env: { PATH } });
  expect(await call("node", { id: "auk" })).toContain("The auk {auk}");
});

test("a plugin from git that has its dependencies builds itself", async () => {
  const root = checkout("src", "scripts", "data", "tsconfig.json");
  symlinkSync(resolve("node_modules"), join(root, "node_modules"), "junction");
  const { call } = await connect(birdWorkspace(), { args: serverOf(root).args, env: { PATH: "" } });
  expect(await call("node", { id: "auk" })).toContain("The auk {auk}");
  expect(existsSync(join(root, "dist/cli.js"))).toBe(true);
});
