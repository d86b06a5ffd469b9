// Time and memory to read traces: node bench/observations.mjs [SPANS...]
// Each trace is a request to one service that calls another, whose spans are in a second file. Build first.
import { appendFileSync, mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { benchFile, node, timeProcess } from "./processes.mjs";

const ROUTES = 200;
const TRACES_PER_LINE = 250;
const SPANS_PER_TRACE = 4;

const hex = (number, digits) => number.toString(16).padStart(digits, "0");
const attributes = (values) => Object.entries(values).map(([key, stringValue]) => ({ key, value: { stringValue } }));
const line = (service, spans) => {
  const resource = { attributes: attributes({ "service.name": service }) };
  return `${JSON.stringify({ resourceSpans: [{ resource, scopeSpans: [{ spans }] }] })}\n`;
};

function span(trace, step, kind, values) {
  return {
    traceId: hex(trace, 32),
    spanId: hex(trace * SPANS_PER_TRACE + step, 16),
    parentSpanId: step ? hex(trace * SPANS_PER_TRACE + step - 1, 16) : "",
    name: "span",
    kind,
    startTimeUnixNano: `${1_700_000_000_000 + trace}000000`,
    attributes: attributes(values),
  };
}

function writeWorkspace(workspace, spans) {
  const folder = join(workspace, "lineage/shop");
  mkdirSync(folder, { recursive: true });
  const endpoint = (n) => ({ id: `e${n}`, kind: "endpoint", metadata: { http_method: "GET", route: `/r${n}/{id}` } });
  const rows = Array.from({ length: ROUTES + 1 }, (_, n) => `${JSON.stringify(endpoint(n))}\n`);
  writeFileSync(join(folder, "nodes.jsonl"), rows.join(""));
  writeFileSync(join(folder, "retriever.yaml"), 'observations: ["*.jsonl"]\n');
  const get = { "http.request.method": "GET" };
  for (let first = 0; first < spans / SPANS_PER_TRACE; first += TRACES_PER_LINE) {
    const traces = Array.from({ length: TRACES_PER_LINE }, (_, i) => first + i);
    const web = traces.flatMap((n) => [span(n, 1, 3, get), span(n, 0, 2, { ...get, "http.route": "/page" })]);
    const shop = traces.flatMap((n) => [
      span(n, 3, 1, { "code.function.name": `load${n % 50}` }),
      span(n, 2, 2, { ...get, "url.path": `/r${n % ROUTES}/${n}` }),
    ]);
    appendFileSync(join(workspace, "web.jsonl"), line("web", web));
    appendFileSync(join(workspace, "shop.jsonl"), line("shop", shop));
  }
  return statSync(join(workspace, "web.jsonl")).size + statSync(join(workspace, "shop.jsonl")).size;
}

const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [100_000, 1_000_000, 3_000_000];
for (const spans of sizes) {
  const scratch = mkdtempSync(join(tmpdir(), "graph-retriever-bench-"));
  try {
    const bytes = writeWorkspace(scratch, spans);
    const question = "Which endpoints are never called in production?";
    const command = node(benchFile("../dist/cli.js"), "retrieve", question, "--workspace", scratch, "--json");
    const ask = () => timeProcess(command, scratch, { GRAPH_RETRIEVER_CACHE: join(scratch, "cache") });
    const [first, next] = [ask(), ask()];
    const times =
      `${(first.ms / 1000).toFixed(1)} s, peak ${Math.round(first.peakMb)} MB; ` + `then ${Math.round(next.ms)} ms`;
    console.log(`${spans} spans, ${Math.round(bytes / 1e6)} MB: ${times}\n  ${JSON.parse(first.stdout).summary}`);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
