import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { scratchFolder, writeFiles } from "../../support/files.js";

const edit = (path, change) => writeFileSync(path, change(readFileSync(path)));
const flipped = (bytes) => bytes.map((byte, index) => (index > 1000 && index % 97 === 0 ? ~byte : byte));
// The bundler may break a line anywhere in a string.
const PHRASE = new RegExp([..."output the version number"].join(String.raw`(?:\\\n)?`));
const reworded = (bytes) => String(bytes).replace(PHRASE, (phrase) => phrase.toUpperCase());

/** What `--help` prints, and whether the saved bytecode ran. */
function launched(alter) {
  const root = scratchFolder();
  const bytecode = readdirSync("dist").find((name) => name.endsWith(".bytecode"));
  for (const name of ["package.json", "dist/cli.js", "dist/command.cjs", `dist/${bytecode}`])
    cpSync(name, join(root, name));
  alter(join(root, "dist", bytecode), join(root, "dist/command.cjs"));
  const cli = JSON.stringify(pathToFileURL(join(root, "dist/cli.js")));
  writeFiles(root, { "run.mjs": `console.log((await import(${cli})).script.cachedDataRejected === false);` });
  const printed = execFileSync(process.execPath, [join(root, "run.mjs"), "--help"], { encoding: "utf8" });
  return { printed, usedBytecode: printed.endsWith("true\n") };
}

test.each([
  ["its own bytecode", () => {}, true],
  ["no bytecode", (path) => rmSync(path), false],
  ["damaged bytecode", (path) => edit(path, flipped), false],
  ["bytecode that is cut short", (path) => edit(path, (bytes) => bytes.subarray(0, 9)), false],
])("the command starts with %s", (_, alter, usedBytecode) => {
  expect(launched(alter)).toEqual({ printed: expect.stringContaining("Usage:"), usedBytecode });
});

test("an edit that keeps the script's length takes effect", () => {
  expect(launched((_, script) => edit(script, reworded)).printed).toContain("OUTPUT THE VERSION NUMBER");
});
