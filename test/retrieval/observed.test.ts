import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readRunTimeQuestion } from "../../src/query/plans/run-time.js";
import { extract } from "../../src/sources/code/extract.js";
import { wordsOf } from "../query/plans/words.js";
import { open } from "../support/checkouts.js";
import { jsonl, scratchFolder, writeFiles } from "../support/files.js";
import { batch, logLine, served, span } from "../support/traces.js";

const api = (...routes) => {
  const handlers = routes.map(([method, route, name]) => `@app.${method}("${route}")\ndef ${name}():\n    return 1\n`);
  return `from fastapi import FastAPI\napp = FastAPI()\n${handlers.join("")}`;
};
const ORDERS = {
  "api.py": api(["get", "/orders/{id}", "show"], ["post", "/orders", "place"], ["get", "/health", "health"]),
  "jobs.py": "def sweep_holds():\n    return 1\n\ndef mail_digest():\n    return 2\n",
};
const WEB = { "pages.py": api(["get", "/cart", "cart"], ["get", "/health", "health"]) };

async function workspaceOf(files, repos = { orders: ORDERS }) {
  const workspace = writeFiles(scratchFolder(), files);
  for (const [repo, source] of Object.entries(repos))
    await extract({ dir: writeFiles(join(workspace, repo), source), workspace, repo });
  if (Object.keys(files).length)
    writeFiles(workspace, { "lineage/orders/retriever.yaml": 'observations:\n  - "ops/*"\n' });
  return workspace;
}
const ordersWith = async (files, repos) => open(await workspaceOf(files, repos), { repo: "orders" });
const routes = ({ answer }) => answer.map(({ route }) => route);

const TRACES = jsonl([
  batch("orders-service", [
    served("POST /orders", { id: "3", parent: "2", "http.response.status_code": 500 }),
    span({ id: "4", kind: 1, "code.function.name": "jobs.sweep_holds", "code.file.path": "/srv/app/jobs.py" }),
  ]),
  batch("web", [
    served("GET /cart", { id: "1" }),
    span({ id: "2", parent: "1", kind: 3 }),
    served("GET /health", { id: "5" }),
  ]),
]);

test("an endpoint's hit has its grade, its counts and the line of its last request", async () => {
  const log = logLine("GET /orders/1", 502, "02/Mar/2024:09:00:00 +0000") + logLine("GET /orders/2", 404);
  const recent = jsonl([{ method: "POST", path: "/orders", status: 201, time: Date.now() - 3_600_000 }]);
  const retriever = await ordersWith({ "ops/access.log": log, "ops/app.jsonl": recent });
  const hit = async (route) => (await retriever.search(route)).results[0];
  expect(await hit("GET /orders/7")).toMatchObject({
    evidence_grade: "observed_in_logs",
    observed: { count: 2, error_count: 1, last_seen: "2024-03-02T09:00:00.000Z", cite: "../../ops/access.log:1" },
  });
  expect((await hit("POST /orders")).evidence_grade).toBe("observed_live_recently");
  expect((await hit("GET /health")).evidence_grade).toBe("configured_in_repo");
  expect((await retriever.ownership("GET /orders/{id}")).evidence_grade).toBe("observed_in_logs");
});

test("never called is answered with the period, and another service's request is no call", async () => {
  const retriever = await ordersWith({
    "ops/t.json": TRACES,
    "ops/a.log": logLine("GET /wp-login.php", 404, "03/Mar/2024:08:30:00 +0000"),
  });
  const result = await retriever.retrieve("Which endpoints are never called in production?");
  expect(routes(result).sort()).toEqual(["GET /health", "GET /orders/{id}"]);
  expect(result.summary).toContain("2024-03-01 10:00 UTC to 2024-03-03 08:30 UTC: 2 requests, of which 1 fit no route");
  expect([result.evidence_grade, result.confidence]).toEqual(["observed_in_logs", "MEDIUM"]);
  expect(routes(await retriever.retrieve("which endpoints return errors in prod"))).toEqual(["POST /orders"]);
  expect((await retriever.retrieve("Who calls POST /orders in production?")).summary).toContain("called by web");
});

test("a function is joined by its code attributes", async () => {
  const retriever = await ordersWith({ "ops/t.json": TRACES });
  const ran = await retriever.retrieve("Does sweep_holds run in production?");
  expect(ran).toMatchObject({ confidence: "HIGH", answer: [{ title: "sweep_holds", observed: { count: 1 } }] });
  const unseen = await retriever.retrieve("Does mail_digest run in production?");
  expect(unseen).toMatchObject({ confidence: "LOW", evidence_grade: "needs_live_probe" });
});

test("what nothing observed answers needs a live probe", async () => {
  const bare = await (await ordersWith({})).retrieve("Which endpoints are never called in production?");
  expect(bare).toMatchObject({ answer: [], confidence: "LOW", evidence_grade: "needs_live_probe" });
  const retriever = await ordersWith({ "ops/t.json": TRACES });
  const latency = await retriever.retrieve("What is the latency of POST /orders in production?");
  expect(latency.evidence_grade).toBe("needs_live_probe");
  expect(latency.confidence).not.toBe("HIGH");
  expect((await retriever.retrieve("How many endpoints are there?")).evidence_grade).toBeUndefined();
  expect((await retriever.retrieve("Where is an order placed?")).evidence_grade).toBeUndefined();
});

const OBSERVED_CALL = { type: "CALLS", observed: true, inferred: false, cite: "../../ops/t.json:1" };

test("impact and ownership follow an observed call into another repo", async () => {
  const retriever = await ordersWith({ "ops/t.json": TRACES }, { orders: ORDERS, web: WEB });
  const caller = { repo: "web", route: "GET /cart", path: [OBSERVED_CALL] };
  expect((await retriever.impact("POST /orders")).results.find(({ repo }) => repo === "web")).toMatchObject(caller);
  expect((await retriever.ownership("POST /orders")).results.filter(({ role }) => role === "consumer")).toMatchObject([
    caller,
  ]);
});

test("between two services of one repo, an observed call is an edge", async () => {
  const both = { "orders/api.py": ORDERS["api.py"], "web/pages.py": WEB["pages.py"] };
  const retriever = await ordersWith({ "ops/t.json": TRACES }, { orders: both });
  expect((await retriever.impact("POST /orders")).results).toContainEqual(
    expect.objectContaining({ route: "GET /cart", path: [expect.objectContaining(OBSERVED_CALL)] }),
  );
  const health = (await retriever.search("GET /health")).results;
  expect(health.flatMap(({ observed, location }) => (observed ? location.path : []))).toEqual(["web/pages.py"]);
});

test("a log that grows, or is replaced, answers as a fresh reading does", async () => {
  const workspace = await workspaceOf({ "ops/a.log": logLine("POST /orders") });
  const retriever = await open(workspace);
  const observed = async () => (await retriever.search("POST /orders")).results[0].observed;
  const line = logLine("POST /orders", 500);
  appendFileSync(join(workspace, "ops/a.log"), line + line.slice(0, 60));
  expect(await observed()).toMatchObject({ count: 2, error_count: 1, cite: "../../ops/a.log:2" });
  appendFileSync(join(workspace, "ops/a.log"), line.slice(60));
  expect((await observed()).count).toBe(3);
  writeFiles(workspace, { "ops/a.log": logLine("GET /health").repeat(9) });
  expect(await observed()).toBeUndefined();
});

test("no query, header, user or client address is stored", async () => {
  const secret = {
    "url.full": "http://h/nowhere?ticket=1",
    "client.address": "203.0.113.9",
    "user_agent.original": "curl/8",
  };
  const traces = jsonl([batch("orders", [span({ "http.request.method": "GET", ...secret })])]);
  await ordersWith({
    "ops/a.log": logLine("GET /orders/77131?ticket=1") + logLine("GET /lost?ticket=2"),
    "ops/t": traces,
  });
  const files = readdirSync(process.env.GRAPH_RETRIEVER_CACHE, { recursive: true, withFileTypes: true });
  const stored = files
    .flatMap((file) => (file.isFile() ? readFileSync(join(file.parentPath, file.name), "latin1") : []))
    .join();
  expect(stored).toContain("/nowhere");
  expect(stored).not.toMatch(/ticket|203\.0\.113|curl\/8|referrer|"ann"|orders\/77131/);
});

test.each([
  "How are plug-ins loaded at runtime?",
  "Where is logging configured in production?",
  "Uploads fail in production after a restart",
  "Logins are refused in production. What prints that?",
  "How often does the cleanup job run?",
  "Which functions are never called?",
  "is parse_date actually used?",
  "which settings differ in production mode",
  "what disables debug pages in production",
  "what fields are in the logs",
  "which endpoints are protected from bot traffic",
])("%s is not surely about run time", (question) => expect(readRunTimeQuestion(wordsOf(question))?.sure).toBeFalsy());

test.each([
  ["which routes saw traffic", "seen"],
  ["which endpoints do real users hit", "seen"],
  ["which handlers never show up in the traces", "never"],
  ["do the logs show errors for /orders", "errors"],
  ["which services call /orders on the live site", "callers"],
  ["what is the p95 latency of checkout", "other"],
])("%s is about run time", (question, asks) =>
  expect(readRunTimeQuestion(wordsOf(question))).toMatchObject({ asks, sure: true }),
);
