import { statSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { requestIn } from "../../../src/sources/observations/access-log.js";
import { SpanScanner } from "../../../src/sources/observations/otlp.js";
import { readLog, readTraces } from "../../../src/sources/observations/read.js";
import { RouteFinder } from "../../../src/sources/observations/routes.js";
import { jsonl, scratchFolder, writeFiles } from "../../support/files.js";
import { batch, logLine, MARCH, served, span } from "../../support/traces.js";

const routes = new RouteFinder([
  { method: "GET", route: "/orders/{id}" },
  { method: "GET", route: "/orders/export" },
  { method: "POST", route: "/orders" },
]);

function fileWith(content, file = "f") {
  const path = join(writeFiles(scratchFolder(), { [file]: content }), file);
  return { file, path, size: statSync(path).size };
}
const counts = ({ sites }) => sites.map(([{ method, route }, { count }]) => `${method} ${route} ${count}`);

test.each([
  logLine("GET /a?b", 503, "01/Mar/2024:11:00:00 +0100"),
  'shop.example:443 ::1 - - [01/Mar/2024:10:00:00 +0000] "GET /a?b" 503 -',
  logLine("GET /a?b", "\x1b[31m503\x1b[0m"),
  '{"time_iso8601":"2024-03-01T05:00:00-05:00","request":"GET /a?b HTTP/2.0","status":"503"}',
  '{"ts":1709287200.0,"request":{"method":"GET","uri":"/a?b"},"status":503}',
  '{"time":1709287200000,"req":{"method":"get","url":"/a?b"},"res":{"statusCode":503}}',
  '{"@timestamp":"2024-03-01 10:00:00","RequestMethod":"GET","RequestPath":"/a?b","DownstreamStatus":503}',
  JSON.stringify({ log: logLine("GET /a?b", 503), stream: "stdout" }),
])("a request is read from %s", (line) => {
  expect(requestIn(line)).toEqual({ method: "GET", target: "/a?b", status: 503, time: MARCH });
});

test.each([
  '{"method":"GET","path":"/a"}',
  '{"method":"GET","path":"/a","time":"01/02/2024"}',
  logLine("\\x16\\x03"),
  "{",
  "null",
])("no request is guessed from %s", (line) => expect(requestIn(line)).toBeUndefined());

test.each([
  ["GET", undefined, "https://shop.example/orders/5/?token=x", "/orders/{id}"],
  ["GET", undefined, "/orders/export.csv", "/orders/export"],
  ["HEAD", undefined, "/orders/a-b-9", "/orders/{id}"],
  ["GET", "/orders/:order_id(.:format)", undefined, "/orders/{id}"],
  ["GET", "/:id", "/orders/5", "/orders/{id}"],
  ["GET", "/**", "/orders/5", "/orders/{id}"],
  ["GET", "/orders/search", "/orders/search", undefined],
  ["DELETE", undefined, "/orders/5", undefined],
])("%s with the template %s and the target %s is %s", (method, template, target, route) => {
  expect(routes.at(routes.siteOf(method, template, target))[0]?.route).toBe(route);
});

test("of a path that fits no route, only plain words are kept", () => {
  expect(routes.siteOf("GET", undefined, "/reset/ann@corp.example/Zk9x/done?key=1").route).toBe(
    "/reset/\uFFFD/\uFFFD/done",
  );
});

test("a log is read compressed or in UTF-16, and its other lines are reported", async () => {
  const text = `${logLine("GET /orders/1")}starting\n\n${logLine("GET /orders/2")}`;
  for (const bytes of [text, gzipSync(text), Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le")]) {
    const summary = await readLog(fileWith(bytes), routes);
    expect(counts(summary)).toEqual(["GET /orders/{id} 2"]);
    expect([summary.sites[0][1].line, summary.problems]).toMatchObject([4, [{ line: 2 }]]);
  }
  expect((await readLog(fileWith("a,b\n1,2\n"), routes)).problems[0].message).toContain("neither OTLP JSON nor");
  expect((await readLog(fileWith(gzipSync(text).subarray(0, 30)), routes)).problems[0].message).toContain("to its end");
});

test("spans are the same however the JSON is laid out and wherever the stream is cut", () => {
  const names = fc.array(fc.string({ unit: fc.constantFrom(...'"\\{}[]\né', "spans", "resource") }), { maxLength: 4 });
  const property = fc.property(names, fc.integer({ min: 1, max: 90 }), fc.boolean(), (given, step, pretty) => {
    const batches = given.map((name, i) => batch(`s${i}`, [span({ name }), span({ name })]));
    const text = pretty ? JSON.stringify(batches, null, 1) : jsonl(batches);
    const found = [];
    const scanner = new SpanScanner(({ span, resource }) =>
      found.push([resource.attributes[0].value.stringValue, span.name]),
    );
    for (let i = 0; i < text.length; i += step) scanner.write(text.slice(i, i + step));
    scanner.end();
    expect(found).toEqual(
      given.flatMap((name, i) => [
        [`s${i}`, name],
        [`s${i}`, name],
      ]),
    );
    expect(scanner.damage.count).toBe(0);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test("a line that is cut short costs only itself, and a resource may follow its spans", async () => {
  const whole = JSON.stringify(batch("shop", [served("POST /orders")]));
  const { resource, scopeSpans } = batch("late", [served("GET /x")]).resourceSpans[0];
  const text = [whole.slice(0, 200), whole, JSON.stringify({ resourceSpans: [{ scopeSpans, resource }] })].join("\n");
  const { sites, problems } = await readTraces([fileWith(text)], routes);
  expect(sites).toMatchObject([
    [{ service: "shop" }, { count: 1, line: 2 }],
    [{ service: "late" }, { line: 3 }],
  ]);
  expect(problems).toMatchObject([{ line: 1, message: expect.stringContaining("1 line") }]);
});

test("calls are joined across files, also when their links have spilled to the disk", async () => {
  const ids = Array.from({ length: 300 }, (_, i) => i);
  const front = ids.flatMap((i) => [
    span({ id: `c${i}`, parent: `f${i}`, kind: 3 }),
    served("GET /cart", { id: `f${i}` }),
  ]);
  const back = ids.map((i) => served("POST /orders", { id: `b${i}`, parent: `C${i}` }));
  const files = [fileWith(jsonl([batch("shop", back)]), "b"), fileWith(jsonl([batch("web", front)]), "a")];
  expect((await readTraces(files, routes)).calls).toMatchObject([
    [
      { from: [{ service: "web", route: "/cart" }], to: { service: "shop", route: "/orders" } },
      { count: 300, file: "b" },
    ],
  ]);
});
