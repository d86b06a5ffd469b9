import { spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { closureOf } from "../../../src/query/analysis/impact/closure.js";
import { resolveSubject } from "../../../src/query/analysis/impact/subject.js";
import { indexHandleFor } from "../../../src/retrieval/library/locate.js";
import { extract } from "../../../src/sources/code/extract.js";
import { scratchFolder } from "../../support/files.js";

/** Each file's importers, as the compiler resolves them. */
function importersByCompiler(project) {
  const args = [join(process.cwd(), "node_modules/typescript/bin/tsc"), "--explainFiles", "--listFilesOnly"];
  const { stdout } = spawnSync(process.execPath, args, { cwd: project, encoding: "utf8", maxBuffer: 2 ** 28 });
  const importers = new Map();
  let own = [];
  for (const line of stdout.split(/\r?\n/)) {
    if (/^\S/.test(line)) own = [];
    if (line.startsWith("src/")) importers.set(line, own);
    own.push(...(/Imported via .* from file '(src\/[^']+)'/.exec(line)?.slice(1) ?? []));
  }
  return importers;
}

test("a file's impact holds every file that the TypeScript compiler shows to import it, directly or not", async () => {
  const workspace = scratchFolder();
  // The lowest layers import nothing from the rest.
  for (const name of ["src/base", "src/sources", "tsconfig.json", "package.json"])
    cpSync(name, join(workspace, name), { recursive: true });
  await extract({ dir: workspace, workspace, repo: "self" });
  const importers = importersByCompiler(workspace);
  expect(importers.get("src/base/collections.ts").length).toBeGreaterThan(20);

  const handle = indexHandleFor({ workspace });
  const missed = await handle.use(async (ontology) =>
    [...importers].flatMap(([path, direct]) => {
      const expected = new Set(direct);
      for (const file of expected) for (const importer of importers.get(file)) expected.add(importer);
      expected.delete(path);
      const { dependents } = closureOf(ontology, [resolveSubject(ontology, path)], { depth: Infinity, siblings: [] });
      for (const { node } of dependents) if (node.kind === "file") expected.delete(node.location.path);
      return [...expected].map((file) => `${file} imports ${path}`);
    }),
  );
  await handle.close();
  expect(missed).toEqual([]);
});
