import { execFile } from "node:child_process";
import { cpSync, readFileSync, symlinkSync, truncateSync, utimesSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { buildSync } from "esbuild";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { InputError, OperationError } from "../../../../src/base/errors.js";
import { hasEmbeddings } from "../../../../src/index/search/semantic/choice.js";
import { buildEmbeddings, embeddingStatus } from "../../../../src/index/search/semantic/index.js";
import { scratchFolder, writeFiles } from "../../../support/files.js";
import { ask, cacheFiles, isolateEachTest } from "./harness.js";
import { numbered, tinyModel, units } from "./tiny-model.js";

isolateEachTest();

/** Builds, and returns the texts that had to be embedded. */
async function embedded(texts, options = {}) {
  const read = [];
  const status = await buildEmbeddings({ key: "shop", texts: units(texts, read), ...options });
  expect(status).toMatchObject({ eligible: texts.length, embedded: texts.length, pending: 0 });
  return read;
}
const statusOf = (texts, key = "shop") => embeddingStatus({ key, texts: units(texts) });
const segments = () => cacheFiles(/\.vectors$/);

describe("a build", () => {
  test("embeds each new text once, reports progress and remembers the model", async () => {
    const model = tinyModel();
    const progress = [];
    const onProgress = ({ phase, done, total }) => progress.push(`${phase} ${done}/${total}`);
    expect(await embedded(["refund", "parcel", "refund"], { model, onProgress })).toEqual(["refund", "parcel"]);
    expect(progress).toEqual(["embed 0/2", "embed 1/2", "embed 2/2"]);
    expect(await embedded(["refund", "bill", "parcel"])).toEqual(["bill"]);
    expect(statusOf([]).model).toBe(model);
    expect([hasEmbeddings("shop"), hasEmbeddings("depot")]).toEqual([true, false]);
  });

  test("of no texts succeeds", async () => {
    expect(await embedded([], { model: tinyModel() })).toEqual([]);
  });

  test("keeps each model's vectors apart, and shares them between substrates", async () => {
    await embedded(["refund"], { model: tinyModel() });
    expect(await embedded(["refund"], { model: tinyModel({ closing: 1 }) })).toEqual(["refund"]);
    expect(await embedded(["refund"], { model: tinyModel() })).toEqual([]);
    expect(await embedded(["refund", "bill"], { key: "clone", model: tinyModel() })).toEqual(["bill"]);
    expect(await ask({ key: "clone", texts: units(["refund", "bill"]) }, "repay")).toEqual([1, 0]);
  });

  test("that is cancelled keeps its work", async () => {
    const controller = new AbortController();
    const onProgress = ({ done }) => done === 3 && setImmediate(() => controller.abort(new Error("enough")));
    const options = { model: tinyModel(), onProgress, signal: controller.signal };
    await expect(embedded(numbered(10), options)).rejects.toThrow("enough");
    expect(await embedded(numbered(10))).toEqual(numbered(10).slice(3));
  });

  test.each([
    ["cut short", (path) => truncateSync(path, 100)],
    ["emptied", (path) => truncateSync(path, 0)],
    [
      "changed in its last byte",
      (path) => writeFileSync(path, readFileSync(path).fill(9, readFileSync(path).length - 1)),
    ],
    ["foreign", (path) => writeFileSync(path, "<html>a page of some other program</html>")],
  ])("redoes only the vectors of a file that is %s", async (_, damage) => {
    await embedded(numbered(64), { model: tinyModel() });
    const [victim] = segments();
    damage(victim);
    expect(statusOf(numbered(64))).toMatchObject({ embedded: 32, pending: 32 });
    expect(await embedded(numbered(64))).toHaveLength(32);
    expect(segments()).not.toContain(victim);
  });
});

describe("the cache stays bounded", () => {
  test("an old text's vector stays until such vectors are the majority", async () => {
    await embedded(numbered(10), { model: tinyModel() });
    await embedded(numbered(10, "parcel"));
    expect(statusOf(numbered(10)).embedded).toBe(10);
    await embedded(numbered(10, "bill"));
    expect(statusOf([...numbered(10), ...numbered(10, "parcel")]).embedded).toBe(0);
  });

  test("small files are merged", async () => {
    const texts = [...numbered(300), ...numbered(300, "parcel")];
    await embedded(texts, { model: tinyModel() });
    expect(segments()).toHaveLength(3);
    expect(await ask({ key: "shop", texts: units(texts) }, "repay")).toEqual(texts.map((_, n) => Number(n < 300)));
  });

  test("vectors that nobody has used for months are removed", async () => {
    const model = tinyModel();
    for (const key of ["idle", "asked"]) await embedded(["refund"], { key, model });
    for (const path of cacheFiles(/(idle|asked)\.[0-9a-f]{16}$/)) utimesSync(path, 0, 0);
    await ask({ key: "asked", texts: units(["refund"]) }, "repay");
    await embedded(["bill"], { model });
    expect(["idle", "asked"].map((key) => statusOf(["refund"], key).embedded)).toEqual([0, 1]);
  });
});

describe("a build that cannot start leaves the earlier choice", () => {
  test.each([
    ["no such folder", () => join(scratchFolder(), "absent"), InputError, /neither a folder nor/],
    ["an empty name", () => "", InputError, /neither a folder nor/],
    ["no weights", () => scratchFolder(), InputError, /has no ONNX weights/],
    ["broken JSON", () => tinyModel({}, { "tokenizer.json": "{" }), InputError, /tokenizer\.json is not/],
    ["broken weights", () => tinyModel({}, { "onnx/model.onnx": "version 1" }), OperationError, /cannot be run/],
    ["a classifier", () => tinyModel({ output: "logits" }), OperationError, /gives logits/],
  ])("%s", async (_, faulty, kind, message) => {
    const model = tinyModel();
    await embedded(["refund"], { model });
    const error = await embedded(["refund"], { model: faulty() }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(kind);
    expect(error.message).toMatch(message);
    expect(statusOf(["refund"])).toMatchObject({ model, embedded: 1 });
  });
});

test("a cache that cannot be written is named", async () => {
  vi.stubEnv("GRAPH_RETRIEVER_CACHE", join(writeFiles(scratchFolder(), { file: "" }), "file"));
  await expect(embedded(["refund"], { model: tinyModel() })).rejects.toThrow(/GRAPH_RETRIEVER_CACHE/);
});

describe("in other processes", () => {
  let script = "";
  beforeAll(() => {
    const folder = scratchFolder();
    script = join(folder, "build.mjs");
    for (const name of ["node_modules", "dist"]) symlinkSync(resolve(name), join(folder, name), "junction");
    cpSync("package.json", join(folder, "package.json"));
    const contents = `
      import { digest } from "./src/base/digest.js";
      import { buildEmbeddings } from "./src/index/search/semantic/index.js";
      const { model, texts, killAt } = JSON.parse(process.argv[2]);
      const { runtime } = await buildEmbeddings({
        key: "shop",
        model,
        texts: texts.map((text) => ({ digest: digest(text), text: () => text })),
        onProgress: ({ done }) => done === killAt && process.kill(process.pid, "SIGKILL"),
      });
      console.log(runtime);`;
    const options = { bundle: true, format: "esm", platform: "node", packages: "external" };
    buildSync({ ...options, stdin: { contents, resolveDir: resolve(".") }, outfile: script });
  });
  const run = (job, env = {}) =>
    new Promise((done) => {
      const options = { env: { ...process.env, ...env } };
      execFile(process.execPath, [script, JSON.stringify(job)], options, (error, out) => done(error ?? out.trim()));
    });

  test("a killed build resumes", async () => {
    expect(await run({ model: tinyModel(), texts: numbered(100), killAt: 70 })).toBeInstanceOf(Error);
    expect(await embedded(numbered(100))).toEqual(numbered(100).slice(64));
  });

  test("two builds at once lose nothing", async () => {
    const job = { model: tinyModel(), texts: numbered(700) };
    for (const outcome of await Promise.all([run(job), run(job)])) expect(outcome).toMatch(/^onnxruntime-/);
    expect(await embedded(job.texts)).toEqual([]);
  });

  test("the native runtime is preferred, with its telemetry off, unless it fails to load", async () => {
    const job = { model: tinyModel(), texts: ["refund"] };
    const peer = (source) => ({ NODE_PATH: writeFiles(scratchFolder(), { "onnxruntime-node/index.js": source }) });
    const working = `
      if (process.env.ORT_DISABLE_TELEMETRY !== "1") throw new Error("telemetry is on");
      module.exports = require(${JSON.stringify(resolve("node_modules/onnxruntime-web/dist/ort.node.min.js"))});`;
    expect(await run(job, peer(working))).toBe("onnxruntime-node");
    expect(await run(job, peer("throw new Error('no binary')"))).toBe("onnxruntime-web");
  });
});
