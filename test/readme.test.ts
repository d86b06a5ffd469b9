// The manual's commands and examples, run as a reader would run them, on a copy of the example.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { transformSync } from "esbuild";
import { describe, expect, test } from "vitest";
import { createProgram } from "../src/app/cli/program.js";
import { git } from "./support/checkouts.js";
import { EXAMPLE, runCli, spawnCli } from "./support/cli.js";
import { scratchFolder, writeFiles } from "./support/files.js";

const PAGES = ["README.md", ...readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : []))];
const read = (page) => readFileSync(page, "utf8").replaceAll("\r\n", "\n");
const blocks = (page, language) =>
  [...read(page).matchAll(/^```(\w*)\n(.*?)^```$/gms)].flatMap(([, name, code]) => (name === language ? code : []));
const shellLines = (page) => blocks(page, "sh").flatMap((code) => code.trimEnd().split("\n"));

/** The arguments that a line gives the program. */
function argumentsOf(line) {
  const [, rest] = /(?:dist\/cli\.js|^graph-retriever) (.*?)(?: +#.*)?$/.exec(line);
  return [...rest.matchAll(/"(.*?)"|\S+/g)].map(([word, quoted]) => quoted ?? word);
}

/** A project that has the example and the package. All tests share it, since they add only feedback and new files. */
const project = scratchFolder();
cpSync("lineage", join(project, "lineage"), { recursive: true });
mkdirSync(join(project, "node_modules"));
symlinkSync(EXAMPLE, join(project, "node_modules/graph-retriever"), "junction");

describe("the README", () => {
  const [own, first, second, ...rest] = shellLines("README.md");

  test("has two commands for a fresh clone, and shows what the first one prints", async () => {
    expect(first).toMatch(/^npm ci && node dist\/cli\.js retrieve ".+"$/);
    expect(second).toBe("npm ci && npm test");
    const { status, stdout, stderr } = await spawnCli(argumentsOf(first), { cwd: project });
    expect([status, stderr]).toEqual([0, ""]);
    expect(stdout).toContain(blocks("README.md", "text")[0]);
  });

  test.each(rest.filter((line) => line.startsWith("node ")))("is right that: %s", async (line) => {
    const { status, stdout } = await runCli(argumentsOf(line), { cwd: project });
    expect(status).toBe(0);
    expect(stdout).toContain(/# (?:finds|says) (.+)/.exec(line)[1]);
  });

  test("has commands that work in a new repository", async () => {
    const cwd = writeFiles(scratchFolder(), {
      "http.py": 'def retry(request):\n    """Retries a failed request."""\n    return request()\n',
    });
    git(cwd, "init", "-q");
    git(cwd, "commit", "-qm", "Start", "--allow-empty");
    const printed = {};
    for (const args of [own, ...rest].filter((line) => line.startsWith("graph-retriever ")).map(argumentsOf)) {
      const { status, stdout, stderr } = await runCli(args, { cwd });
      expect([args, status, stderr]).toEqual([args, 0, ""]);
      printed[args[0]] = stdout;
    }
    expect(printed).toMatchObject({
      retrieve: expect.stringContaining("http.py:1"),
      impact: expect.stringContaining("A change to http.py"),
      doctor: expect.stringContaining("Nothing is wrong"),
      setup: expect.stringContaining("/retrieve"),
    });
  });
});

describe("the examples in TypeScript", () => {
  const programs = ["README.md", "docs/library.md"].flatMap((page) => blocks(page, "ts"));

  test("compile, on every page", () => {
    const tsc = (cwd, ...flags) =>
      spawnSync(process.execPath, [resolve("node_modules/typescript/bin/tsc"), ...flags], { cwd, encoding: "utf8" });
    // Against declarations, so that the source is not checked as well. They lie where they find node_modules.
    const source = resolve(".test-build/types").replaceAll("\\", "/");
    const entry = ["--ignoreConfig", "src/index.ts", "--module", "nodenext", "--lib", "es2023", "--rootDir", "src"];
    tsc(EXAMPLE, ...entry, "--noCheck", "--declaration", "--emitDeclarationOnly", "--outDir", source);
    const GIVEN = 'export {};\ndeclare const retriever: import("graph-retriever").Retriever;\n';
    const examples = PAGES.flatMap((page) =>
      blocks(page, "ts").map((code, index) => [
        `${page}-${index + 1}.mts`,
        code.startsWith("import ") ? code.replaceAll('from "../', `from "${source}/retrieval/`) : GIVEN + code,
      ]),
    );
    const compilerOptions = {
      module: "nodenext",
      target: "es2023",
      lib: ["es2023"],
      strict: true,
      noEmit: true,
      skipLibCheck: true,
      types: ["node"],
      typeRoots: [resolve("node_modules/@types")],
      paths: { "graph-retriever": [`${source}/index.d.ts`] },
    };
    const cwd = writeFiles(scratchFolder(), {
      ...Object.fromEntries(examples),
      "tsconfig.json": JSON.stringify({ compilerOptions }),
    });
    expect(tsc(cwd)).toMatchObject({ stdout: "", status: 0 });
  });

  test.each([
    [0, /^POST \/api\/orders nodes\.jsonl:7$/m],
    [1, /REFACTOR-001\.md:1/],
    [2, /^1\. .*search: .*Not in this graph/s],
    [3, /REFACTOR-001.*REFACTOR-004.*F-002\.yaml/s],
    [4, /No node has the id.*F-001/s],
  ])("number %i runs", (index, printed) => {
    const cwd = writeFiles(project, { "example.mjs": transformSync(programs[index], { loader: "ts" }).code });
    expect(execFileSync(process.execPath, ["example.mjs"], { cwd, encoding: "utf8" })).toMatch(printed);
  });
});

describe("the manual", () => {
  const commandsUnder = (command) => command.commands.flatMap((child) => [child, ...commandsUnder(child)]);

  test("names every command, flag and variable", () => {
    const commands = commandsUnder(createProgram());
    const sources = readdirSync("src", { recursive: true }).filter((file) => file.endsWith(".ts"));
    const names = [
      ...commands.flatMap((command) => [command.name(), ...command.options.map(({ long }) => long)]),
      ...sources.flatMap((file) => read(join("src", file)).match(/GRAPH_RETRIEVER_[A-Z_]+/g) ?? []),
    ];
    const inCode = `${read("docs/commands.md")}${read("docs/scripts.md")}`.replace(/^```.*?^```$/gms, "");
    const named = new Set(inCode.match(/`.+?`/g).flatMap((code) => code.match(/[\w-]+/g) ?? []));
    expect(names.filter((name) => !named.has(name))).toEqual([]);
  });

  test("has filters and a gold set that work", async () => {
    const cwd = writeFiles(project, { "gold.yaml": blocks("docs/commands.md", "yaml")[0] });
    for (const line of shellLines("docs/commands.md").filter((line) => line.includes(" list ")))
      expect((await runCli([...argumentsOf(line), "--json"], { cwd })).json().total).toBeGreaterThan(0);
    const { questions, warnings } = (await runCli(["eval", "--gold", "gold.yaml", "--json"], { cwd })).json();
    expect([questions.map(({ metric }) => metric), warnings]).toEqual([["MRR", "abstain"], []]);
  });

  test("has no broken link, and no page that the README leaves out", () => {
    const anchorsOf = (page) =>
      read(page)
        .match(/(?<=^#+ ).+/gm)
        .map((heading) =>
          heading
            .toLowerCase()
            .replace(/[^\w -]/g, "")
            .replaceAll(" ", "-"),
        );
    const broken = PAGES.flatMap((page) =>
      [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].flatMap(([link, path, anchor]) => {
        const target = path ? join(dirname(page), path) : page;
        return existsSync(target) && (!anchor || anchorsOf(target).includes(anchor)) ? [] : `${page}: ${link}`;
      }),
    );
    expect(broken).toEqual([]);
    expect(PAGES.slice(1).filter((page) => !read("README.md").includes(`](${page})`))).toEqual([]);
  });
});
