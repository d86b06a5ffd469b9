import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { VERSION } from "../../../src/base/package.js";
import { scratchFolder, writeFiles } from "../../support/files.js";

test.each([
  ["its own bytecode", () => {}, false],
  ["no bytecode", (path) => rmSync(path), undefined],
  ["bytecode that V8 refuses", (path) => writeFileSync(path, "not bytecode".repeat(9)), true],
])("the command starts with %s", (_, alter, rejected) => {
  const root = scratchFolder();
  for (const name of ["package.json", "dist"]) cpSync(name, join(root, name), { recursive: true });
  const bytecode = readdirSync(join(root, "dist")).find((name) => name.endsWith(".bytecode"));
  alter(join(root, "dist", bytecode));
  const cli = JSON.stringify(pathToFileURL(join(root, "dist/cli.js")));
  writeFiles(root, { "run.mjs": `console.log(String((await import(${cli})).script.cachedDataRejected));` });
  const printed = execFileSync(process.execPath, [join(root, "run.mjs"), "--version"], { encoding: "utf8" });
  expect(printed).toBe(`${VERSION}\n${rejected}\n`);
});
