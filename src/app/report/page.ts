import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { DATA_ELEMENT, type ReportData } from "./data.js";

/** The build bundles browser/ into these; `imports` in package.json says where they are. */
function asset(name: string): string {
  return readFileSync(createRequire(import.meta.url).resolve(`#report/${name}`), "utf8");
}

function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** One self-contained page. Its policy lets only its own script run, and lets nothing be fetched. */
export function renderReport(report: ReportData): string {
  const { retrieval } = report;
  const script = asset("main.js");
  const scriptHash = createHash("sha256").update(script).digest("base64");
  const policy =
    `default-src 'none'; script-src 'sha256-${scriptHash}'; style-src 'unsafe-inline'; ` +
    "img-src data:; base-uri 'none'; form-action 'none'";
  // Without a "<", no text can end the element or open a comment in it.
  const data = JSON.stringify(report).replaceAll("<", "\\u003c");
  const citations = retrieval.answer.map(({ title, cite }) => `<li>${escapeHtml(`${title} (${cite})`)}</li>`);
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(retrieval.question)}</title>
<link rel="icon" href="data:,">
<style>${asset("style.css")}</style>
</head>
<body>
<noscript>
<h1>${escapeHtml(retrieval.question)}</h1>
<p>${escapeHtml(retrieval.summary)}</p>
<ol>${citations.join("")}</ol>
<p>The excerpts and the graph need JavaScript.</p>
</noscript>
<script type="application/json" id="${DATA_ELEMENT}">${data}</script>
<script>${script}</script>
</body>
</html>
`;
}
