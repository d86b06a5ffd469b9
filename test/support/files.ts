import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** A fresh folder that is removed when the test file ends. */
export const scratchFolder = () => mkdtempSync(join(process.env.TEST_SCRATCH, "dir-"));

export function writeFiles(root, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

/** A workspace whose `lineage/{repo}/` holds the given files. */
export function workspaceWith(files, repo = "shop") {
  const workspace = scratchFolder();
  writeFiles(join(workspace, "lineage", repo), files);
  return workspace;
}

export const jsonl = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");
