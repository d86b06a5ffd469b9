// A real service under the OpenTelemetry SDK exports to a collector on loopback, which writes what it is sent.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { createServer } from "node:http";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { extract } from "../../src/sources/code/extract.js";
import { open } from "../support/checkouts.js";
import { scratchFolder, writeFiles } from "../support/files.js";

const SERVICE = `const express = require("express");
const { trace } = require("@opentelemetry/api");
const app = express();

function priceOf(id) {
  const attributes = { "code.function.name": "priceOf", "code.file.path": __filename };
  trace.getTracer("shop").startSpan("price", { attributes }).end();
  return id.length;
}

app.get("/orders/:id", (request, response) => response.json(priceOf(request.params.id)));
app.post("/orders", (request, response) => response.sendStatus(500));
app.delete("/orders/:id", (request, response) => response.sendStatus(204));
module.exports = app;
`;

const RUN = `const { NodeTracerProvider, BatchSpanProcessor } = require("@opentelemetry/sdk-trace-node");
const { OTLPTraceExporter } = require("@opentelemetry/exporter-trace-otlp-http");
const { HttpInstrumentation } = require("@opentelemetry/instrumentation-http");
const { resourceFromAttributes } = require("@opentelemetry/resources");
const provider = new NodeTracerProvider({
  resource: resourceFromAttributes({ "service.name": "storefront" }),
  spanProcessors: [new BatchSpanProcessor(new OTLPTraceExporter({ url: process.argv[2] }))],
});
provider.register();
new HttpInstrumentation().setTracerProvider(provider);
const server = require("http").createServer(require("./shop/app.js")).listen(0, "127.0.0.1", async () => {
  for (const [method, path] of [["GET", "/orders/1?coupon=x"], ["GET", "/orders/22"], ["POST", "/orders"], ["GET", \
"/nope"]])
    await (await fetch("http://127.0.0.1:" + server.address().port + path, { method })).text();
  server.close(() => provider.shutdown());
  server.closeAllConnections();
});
`;

test("the traces that a real service wrote say what ran, what failed and what never did", async () => {
  const workspace = writeFiles(scratchFolder(), { "shop/app.js": SERVICE, "run.cjs": RUN });
  const collector = createServer(async (request, response) => {
    appendFileSync(join(workspace, "traces.jsonl"), `${await text(request)}\n`);
    response.setHeader("content-type", "application/json").end("{}");
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void collector.close());
  await once(collector, "listening");
  const url = `http://127.0.0.1:${collector.address().port}/v1/traces`;
  await promisify(execFile)(process.execPath, ["run.cjs", url], {
    cwd: workspace,
    env: { NODE_PATH: resolve("node_modules") },
  });

  await extract({ dir: join(workspace, "shop"), workspace, repo: "shop" });
  writeFiles(workspace, { "lineage/shop/retriever.yaml": "observations: [traces.jsonl]\n" });
  const retriever = await open(workspace);
  const never = await retriever.retrieve("Which endpoints are never called in production?");
  expect(never.answer.map(({ route }) => route)).toEqual([expect.stringMatching(/^DELETE \/orders\//)]);
  expect(never.summary).toContain("4 requests, of which 1 fit no route");
  expect((await retriever.retrieve("Which endpoints get traffic in production?")).answer).toMatchObject([
    { evidence_grade: "observed_live_recently", observed: { count: 2, error_count: 0, cite: "../../traces.jsonl:1" } },
    { route: "POST /orders", observed: { count: 1, error_count: 1 } },
  ]);
  expect((await retriever.retrieve("Is priceOf called in production?")).answer).toMatchObject([
    { observed: { count: 2 } },
  ]);
});
