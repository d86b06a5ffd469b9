import { createHash } from "node:crypto";
import { once } from "node:events";
import { truncateSync } from "node:fs";
import { createServer } from "node:http";
import { connect } from "node:net";
import { expect, onTestFinished, test, vi } from "vitest";
import { InputError, OperationError } from "../../../../src/base/errors.js";
import { hasEmbeddings } from "../../../../src/index/search/semantic/choice.js";
import { buildEmbeddings, openSemanticIndex } from "../../../../src/index/search/semantic/index.js";
import { ask, cacheFiles, isolateEachTest } from "./harness.js";
import { tinyModelFiles, units } from "./tiny-model.js";

isolateEachTest();

const WEIGHTS = "onnx/model.onnx";
const corpus = { key: "shop", texts: units(["refund", "parcel"]) };
const build = (options = {}) => buildEmbeddings({ ...corpus, model: "acme/tiny", ...options });
const hash = (algorithm, ...parts) =>
  parts.reduce((sum, part) => sum.update(part), createHash(algorithm)).digest("hex");

async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** A hub that redirects to its files, as the real one does. `hub.fault` may answer a request in its place. */
async function startHub(files = { ...tinyModelFiles(), "model.safetensors": Buffer.from("unused") }) {
  const hub = { requests: [], fault: () => false };
  const listing = Object.entries(files).map(([path, content]) => ({
    path,
    size: content.length,
    oid: hash("sha1", `blob ${content.length}\0`, path === WEIGHTS ? "pointer" : content),
    lfs: path === WEIGHTS ? { oid: hash("sha256", content) } : undefined,
  }));
  hub.server = createServer(({ url, headers }, response) => {
    const wanted = url.split("/acme/tiny/resolve/main/")[1];
    if (wanted) return response.writeHead(302, { location: `/store/${wanted}` }).end();
    const path = url.startsWith("/api/models/acme/tiny/tree/main") ? "listing" : url.replace("/store/", "");
    const from = Number(headers.range?.match(/\d+/)[0] ?? 0);
    hub.requests.push(from ? `${path} from ${from}` : path);
    if (hub.fault(path, response, from)) return;
    if (path === "listing") return response.end(JSON.stringify(listing));
    if (!files[path]) return response.writeHead(404).end();
    response.writeHead(from ? 206 : 200).end(files[path].subarray(from));
  });
  vi.stubEnv("HF_ENDPOINT", `${await listen(hub.server)}/`);
  return hub;
}

/** Cancels a download after its first 100 bytes of weights. */
async function interrupt(hub) {
  hub.fault = (path, response) => path === WEIGHTS && response.write(tinyModelFiles()[WEIGHTS].subarray(0, 100));
  const controller = new AbortController();
  const onProgress = () => controller.abort(new Error("enough"));
  await expect(build({ onProgress, signal: controller.signal })).rejects.toThrow("enough");
  hub.fault = () => false;
  hub.requests.length = 0;
}

test("downloads only the files that it needs, once, with progress", async () => {
  const hub = await startHub();
  const progress = [];
  expect(await build({ onProgress: (step) => progress.push(step) })).toMatchObject({ model: "acme/tiny", embedded: 2 });
  const total = Buffer.concat(Object.values(tinyModelFiles())).length;
  expect(progress.findLast(({ phase }) => phase === "download")).toMatchObject({ done: total, total });
  await build();
  await build({ key: "depot" });
  expect(await ask(corpus, "repay")).toEqual([1, 0]);
  expect(hub.requests).toEqual(["listing", WEIGHTS, "tokenizer.json"]);
});

test("resumes where an interrupted download stopped", async () => {
  const hub = await startHub();
  await interrupt(hub);
  expect(hasEmbeddings("shop")).toBe(false);
  await build();
  expect(hub.requests).toEqual(["listing", `${WEIGHTS} from 100`, "tokenizer.json"]);
  expect(cacheFiles(/\.partial$/)).toEqual([]);
});

test("resumes from a hub that ignores ranges", async () => {
  const hub = await startHub();
  await interrupt(hub);
  hub.fault = (path, response) => path === WEIGHTS && response.end(tinyModelFiles()[WEIGHTS]);
  await build();
  expect(hub.requests).toEqual(["listing", `${WEIGHTS} from 100`, "tokenizer.json"]);
});

test("tries again after a dropped connection or a server error", async () => {
  const hub = await startHub();
  const faults = { listing: (response) => response.writeHead(503).end(), [WEIGHTS]: (response) => response.destroy() };
  hub.fault = (path, response) => faults[path]?.(response) && delete faults[path];
  expect(await build()).toMatchObject({ embedded: 2 });
  expect(faults).toEqual({});
});

test("two downloads at once both succeed", async () => {
  await startHub();
  expect(await Promise.all([build(), build({ key: "depot" })])).toMatchObject([{ embedded: 2 }, { embedded: 2 }]);
});

test("a damaged model is fetched again by a build, never by a search", async () => {
  const hub = await startHub();
  await build();
  hub.requests.length = 0;
  truncateSync(cacheFiles(/model\.onnx$/)[0], 50);
  expect((await openSemanticIndex(corpus)).unavailable).toContain("build --embeddings");
  expect(hub.requests).toEqual([]);
  await build();
  expect(hub.requests).toEqual(["listing", WEIGHTS]);
  expect(await ask(corpus, "repay")).toEqual([1, 0]);
});

test.each([
  ["wrong bytes", WEIGHTS, (response) => response.end("other"), OperationError, /does not match its checksum/],
  ["a login page", "listing", (response) => response.end("<html>"), OperationError, /not a list of files.*HF_ENDPOINT/],
  ["a dead connection", "listing", (response) => response.destroy(), OperationError, /Could not download acme\/tiny/],
  ["an unknown model", "listing", (response) => response.writeHead(401).end(), InputError, /Check the name/],
  ["a model with no export", "listing", (response) => response.end("[]"), InputError, /has no ONNX weights/],
])("explains %s, and recovers", async (_, faulty, answer, kind, message) => {
  const hub = await startHub();
  hub.fault = (path, response) => path === faulty && answer(response);
  const error = await build().catch((thrown) => thrown);
  expect(error).toBeInstanceOf(kind);
  expect(error.message).toMatch(message);
  expect(hasEmbeddings("shop")).toBe(false);
  hub.fault = () => false;
  expect(await build()).toMatchObject({ embedded: 2 });
});

test("refuses an HF_ENDPOINT that is no URL", async () => {
  await expect(build()).rejects.toThrow(/HF_ENDPOINT must be/);
});

test("goes through the proxy that the environment names", async () => {
  const hub = await startHub();
  const tunnels = [];
  const proxy = createServer().on("connect", ({ url }, client) => {
    tunnels.push(url);
    const upstream = connect(hub.server.address().port, "127.0.0.1");
    client.write("HTTP/1.1 200 OK\r\n\r\n");
    client.pipe(upstream).pipe(client);
    for (const socket of [client, upstream]) socket.on("error", () => socket.destroy());
  });
  vi.stubEnv("HTTP_PROXY", await listen(proxy));
  expect(await build()).toMatchObject({ embedded: 2 });
  expect(tunnels).toContain(new URL(process.env.HF_ENDPOINT).host);
});
