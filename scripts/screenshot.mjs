// Retakes docs/report.png from the example: node scripts/screenshot.mjs QUESTION. Needs a build, and chromium on PATH.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const scratch = mkdtempSync(join(tmpdir(), "graph-retriever-screenshot-"));
const page = join(scratch, "answer.html");
try {
  const retrieve = ["retrieve", ...process.argv.slice(2), "--repo", "bookshop", "--no-feedback", "--html", page];
  execFileSync(process.execPath, ["dist/cli.js", ...retrieve], { stdio: "inherit" });
  const flags = [
    "--headless",
    "--no-sandbox",
    "--hide-scrollbars",
    "--window-size=1280,960",
    "--virtual-time-budget=2000",
  ];
  execFileSync("chromium", [...flags, "--screenshot=docs/report.png", pathToFileURL(page).href], { stdio: "pipe" });
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
