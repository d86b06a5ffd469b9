import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { addKey, KeyRing, readKeys, revokeKey } from "../../../src/app/serve/keys.js";
import { RateLimit } from "../../../src/app/serve/rate.js";
import { runCli } from "../../support/cli.js";
import { scratchFolder } from "../../support/files.js";

const newFile = () => join(scratchFolder(), "keys.json");

test("add-key prints only the key, and the file has only its hash", async () => {
  const file = newFile();
  const { stdout, stderr } = await runCli(["serve", "add-key", "ana", "--repos", "shop, billing", "--keys", file]);
  expect([stdout, stderr]).toEqual([expect.stringMatching(/^grk_[\w-]{43}\n$/), ""]);
  expect(readFileSync(file, "utf8")).not.toContain(stdout.slice(4, 20));
  expect(new KeyRing(file).find(stdout.trim())).toMatchObject({ repos: ["shop", "billing"], feedback: false });
  if (process.platform !== "win32") expect(statSync(file).mode & 0o777).toBe(0o600);
  expect((await runCli(["serve", "list-keys", "--keys", file])).stdout).toBe("ana  shop,billing\n");
});

test("a bad name, a taken one and a path for a repo are refused", async () => {
  const file = newFile();
  await addKey(file, "ana", ["shop"], false);
  await expect(addKey(file, "ana", ["shop"], false)).rejects.toThrow("already a key");
  await expect(addKey(file, "a\nb", ["shop"], false)).rejects.toThrow("A key's name");
  await expect(addKey(file, "ben", ["../shop"], false)).rejects.toThrow("Name each repo");
  await expect(revokeKey(file, "ben")).rejects.toThrow("No key is called ben");
  expect(readKeys(file)).toHaveLength(1);
});

test("a file that Windows saved is read, and a damaged or newer one admits nobody", async () => {
  const file = newFile();
  const [key, ring] = [await addKey(file, "ana", ["shop"], false), new KeyRing(file)];
  const text = readFileSync(file, "utf8");
  writeFileSync(file, Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le"));
  expect(ring.find(key).name).toBe("ana");
  for (const [damaged, reason] of [
    [text.slice(0, -9), "Mend it"],
    [text.replace('"version": 1', '"version": 2'), "Update graph-retriever"],
    [text.replace('"repos"', '"repo"'), "repos"],
  ]) {
    writeFileSync(file, damaged);
    expect(() => ring.find(key)).toThrow(reason);
  }
});

test("each key has its own allowance, which comes back with time", () => {
  const rate = new RateLimit(2);
  const waits = [
    ["a", 0],
    ["a", 0],
    ["a", 0],
    ["b", 0],
    ["a", 15_000],
    ["a", 30_000],
  ].map(([key, now]) => rate.take(key, now));
  expect(waits).toEqual([0, 0, 30, 0, 15, 0]);
});
