// Installs the package as a user would. It packs a copy, since the release build starts by removing dist/.
import { execFile } from "node:child_process";
import { cpSync, existsSync, lstatSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join, posix, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { beforeAll, expect, test } from "vitest";
import { tinyModel } from "../index/search/semantic/tiny-model.js";
import { scratchFolder, writeFiles } from "../support/files.js";

const QUESTION = "What reads stock.hold-minutes?";
const LARGEST_INSTALL_BYTES = 120e6;
const INSTALL_MS = 600_000;
const CONSUMER = `import { InputError, openRetriever, type Retrieval } from "graph-retriever";
const retriever = await openRetriever();
const retrieval: Retrieval = await retriever.retrieve(${JSON.stringify(QUESTION)});
// @ts-expect-error The types are real, and not "any".
retrieval.answer[0]?.no_such_field;
const refused = await retriever.node("nothing").catch((error: unknown) => error instanceof InputError);
await retriever.close();
console.log(JSON.stringify({ cite: retrieval.answer[0]?.cite, refused }));
`;

// What npm tells its scripts would point these installs at this checkout, and NODE_PATH would lend them packages.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|lifecycle|config_local_prefix)|GIT_|NODE_PATH$)/.test(name),
  ),
);
async function run(cwd, program, ...args) {
  try {
    return (await promisify(execFile)(program, args, { cwd, env })).stdout;
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}

let copy: string;
let packed: { filename: string; files: { path: string; size: number }[] };
beforeAll(async () => {
  copy = join(scratchFolder(), "graph-retriever");
  for (const file of (await run(".", "git", "ls-files", "-z", "-co", "--exclude-standard")).split("\0"))
    if (file && existsSync(file)) cpSync(file, join(copy, file));
  await run(copy, "git", "init", "-q");
  await run(copy, "git", "add", ".");
  await run(copy, "git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "-qm", "Copy");
  symlinkSync(resolve("node_modules"), join(copy, "node_modules"), "junction");
  const listing = await run(copy, "npm", "pack", "--json");
  [packed] = Object.values(JSON.parse(listing.slice(listing.search(/^[[{]/m))));
}, INSTALL_MS);

test("the package holds only what users need", () => {
  const needed = [
    /^(package\.json|README\.md|LICENSE|\.claude-plugin\/.+|(agents|skills)\/.+\.md)$/,
    /^data\/[^/]+\.(json|tsv|bin)$/,
    /^dist\/(.+\.(c?js|bytecode|css|d\.ts)|(asciidoctor|grammars|onnx)\/.+)$/,
  ];
  const paths = packed.files.map(({ path }) => path);
  expect(paths.filter((path) => !needed.some((pattern) => pattern.test(path)))).toEqual([]);
  expect(paths).toEqual(expect.arrayContaining(["dist/cli.js", "dist/index.js", "agents/graph-retriever.md"]));

  const reached = new Set(["dist/types/index.d.ts"]);
  for (const file of reached) {
    for (const [, path] of readFileSync(join(copy, file), "utf8").matchAll(/"(\.[^"]+)\.js"/g))
      reached.add(`${posix.join(posix.dirname(file), path)}.d.ts`);
  }
  expect(paths.filter((path) => path.endsWith(".d.ts")).sort()).toEqual([...reached].sort());
});

test.each([
  ["the tarball", () => join(copy, packed.filename)],
  ["a git URL", () => `git+${pathToFileURL(copy)}`],
])("%s installs, and answers as a command and as a typed import", async (_, spec) => {
  const compilerOptions = { module: "nodenext", target: "es2022", strict: true, skipLibCheck: false, types: ["node"] };
  const project = writeFiles(join(scratchFolder(), "mes projets", "café è"), {
    "package.json": JSON.stringify({ name: "consumer", private: true, type: "module" }),
    "tsconfig.json": JSON.stringify({ compilerOptions, files: ["ask.ts"] }),
    "ask.ts": CONSUMER,
  });
  cpSync(join(copy, "lineage"), join(project, "lineage"), { recursive: true });
  await run(project, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", spec(), "@types/node@20");

  const ask = ["retrieve", QUESTION, "--json", "--html", "answer.html"];
  const { answer } = JSON.parse(await run(project, "npm", "exec", "--no", "--", "graph-retriever", ...ask));
  expect(answer[0].node_id).toContain("stock.hold-minutes");
  expect(readFileSync(join(project, "answer.html"), "utf8")).toContain(answer[0].cite);

  const modules = join(project, "node_modules");
  const sizes = readdirSync(modules, { recursive: true }).map((file) => lstatSync(join(modules, file)).size);
  expect(sizes.reduce((total, size) => total + size)).toBeLessThan(LARGEST_INSTALL_BYTES);
  const embed = ["build", "--embeddings", "--embedding-model", tinyModel(), "--json"];
  expect(await run(project, "npm", "exec", "--no", "--", "graph-retriever", ...embed)).toContain("onnxruntime-web");

  await run(project, process.execPath, resolve("node_modules/typescript/bin/tsc"));
  expect(JSON.parse(await run(project, process.execPath, "ask.js"))).toEqual({ cite: answer[0].cite, refused: true });
});
