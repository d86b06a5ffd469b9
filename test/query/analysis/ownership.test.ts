import { appendFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { openRetriever } from "../../../src/index.js";
import { codeOwnersOf } from "../../../src/query/analysis/ownership/code-owners.js";
import { extractedWorkspace, open, ZOO } from "../../support/checkouts.js";
import { EXAMPLE, runCli } from "../../support/cli.js";
import { scratchFolder, writeFiles } from "../../support/files.js";
import { graphWorkspace } from "../../support/ontology.js";

const roles = ({ results }) => results.map(({ role, title }) => `${role} ${title}`);

describe("on an extracted repository", () => {
  let [workspace, zoo] = ["", undefined];
  beforeAll(async () => {
    const web = 'const app = express();\napp.get("/cages", (req, res) => res.send([]));\n';
    ({ workspace } = await extractedWorkspace({
      zoo: { ...ZOO, "web/server.js": `import express from "express";\n${web}` },
    }));
    zoo = await openRetriever({ workspace });
    return () => zoo.close();
  });

  test("a route gives its contract, handler, holder, clients and owners", async () => {
    const found = await zoo.ownership("GET /meals/{id}");
    expect(roles(found)).toEqual([
      "contract meal",
      "handler MealController.getPortion",
      "holder MealController",
      "consumer showMeal",
    ]);
    expect(found.results[0]).toMatchObject({
      operation_id: "getPortion",
      location: { path: "spec/openapi.yaml", line: 4 },
    });
    expect(found.results[3].path).toMatchObject([{ inferred: true, cite: "web/meals.ts:2" }]);
    expect(found.code_owners).toMatchObject([
      { owners: ["@zoo/backend", "@zoo/vets"], cite: ".github/CODEOWNERS:2" },
      { path: "spec/openapi.yaml", owners: ["@zoo/all"] },
    ]);
  });

  test("a promised route that nothing handles has no handler, and an inline one has no contract", async () => {
    expect((await zoo.ownership("DELETE /stock")).counts).toMatchObject({ contract: 1, handler: 0, holder: 0 });
    expect(roles(await zoo.ownership("GET /cages"))).toEqual(["handler GET /cages", "holder server.js"]);
  });

  test("a service gives its interface, and those who call it directly or through that", async () => {
    expect(roles(await zoo.ownership("KeeperFeeding"))).toEqual([
      "contract Feeding",
      "holder KeeperFeeding",
      "consumer MealController.getPortion",
      "consumer MealController.orderStock",
      "consumer KeeperFeedingTest.weighs",
    ]);
  });

  test("the command gives a cursor that continues it", async () => {
    const args = ["ownership", "KeeperFeeding", "--limit", "3", "--workspace", workspace];
    const [, cursor] = /--cursor (\S+)/.exec((await runCli(args)).stdout);
    expect((await runCli([...args, "--cursor", cursor, "--json"])).json()).toMatchObject({
      next_cursor: null,
      results: [{}, {}],
    });
  });
});

test("a hand-kept route gives its tag, method and controller, and no owners without a checkout", async () => {
  const found = await (await open(EXAMPLE, { repo: "bookshop" })).ownership("POST /api/orders");
  expect(roles(found).slice(0, 3)).toEqual(["contract order", "handler placeOrder", "holder OrderController"]);
  expect(found.code_owners).toBeNull();
});

describe("pages", () => {
  /** A node for each entry, with that many callers. */
  const withCallers = (counts) => {
    const calls = Object.entries(counts).flatMap(([id, length]) =>
      Array.from({ length }, (_, n) => [`c${n}`, "CALLS", id]),
    );
    const ids = new Set([...Object.keys(counts), ...calls.map(([caller]) => caller)]);
    return graphWorkspace(
      [...ids].map((id) => ({ id })),
      calls,
    );
  };

  test("of any sizes neither repeat nor skip", async () => {
    const sizes = fc.array(fc.integer({ min: 1, max: 7 }), { minLength: 1 });
    const tills = Object.fromEntries(Array.from({ length: 21 }, (_, count) => [`till${count}`, count]));
    const graph = await open(withCallers(tills), { refresh: false });
    const property = fc.asyncProperty(fc.nat(20), sizes, async (count, limits) => {
      const whole = await graph.ownership(`till${count}`);
      expect(whole.counts.consumer).toBe(count);
      const rows = [];
      for (let page = 0, cursor = undefined as string | null | undefined; cursor !== null; page++) {
        const found = await graph.ownership(`till${count}`, { cursor, limit: limits[page % limits.length] });
        expect(found.results).not.toEqual([]);
        rows.push(...found.results);
        cursor = found.next_cursor;
      }
      expect(rows).toEqual(whole.results);
    });
    await fc.assert(property, { seed: 6, numRuns: 20 });
  });

  test("a cursor is refused for another request, when altered, and in a later generation", async () => {
    const workspace = withCallers({ till: 4, safe: 0 });
    const graph = await open(workspace);
    const cursor = (await graph.ownership("till", { limit: 2 })).next_cursor;
    await expect(graph.ownership("safe", { cursor })).rejects.toThrow("another request");
    await expect(graph.ownership("till", { cursor: `${cursor}9` })).rejects.toThrow("another request");
    await expect(graph.ownership("till", { cursor: "2" })).rejects.toThrow("no cursor");
    appendFileSync(join(workspace, "lineage/shop/nodes.jsonl"), '{"id":"vault"}\n');
    await expect(graph.ownership("till", { cursor })).rejects.toThrow("older generation");
  });
});

describe("CODEOWNERS", () => {
  const ownersOf = (text, path) =>
    codeOwnersOf(writeFiles(scratchFolder(), { CODEOWNERS: text }), [path]).map(({ owners }) => owners.join(" "));

  test.each([
    ["*.js @a", "x/y/z.js", ["@a"]],
    ["* @a\n*.js @b", "z.js", ["@b"]],
    ["/docs/ @a", "x/docs/z.md", []],
    ["docs/ @a", "x/docs/y/z.md", ["@a"]],
    ["docs/ @a", "docs", []],
    ["docs/* @a", "docs/y/z.md", []],
    ["docs/* @a", "docs/z.md", ["@a"]],
    ["**/logs @a", "x/logs/.z", ["@a"]],
    ["/apps @a\n/apps/free", "apps/free/z", [""]],
    ["/app/[id]/(shop)/ @a", "app/[id]/(shop)/z.ts", ["@a"]],
    ["my\\ docs/ who@example.com", "my docs/z.md", ["who@example.com"]],
    ["\ufeff# * @x\r\n*\t@a # @x\r\n", "z", ["@a"]],
    ["* @a\n[Docs][2] @b\n*.md\n^[Other]\n*.js @c", "z.md", ["@a", "@b"]],
  ])("%j for %s", (text, path, owners) => {
    expect(ownersOf(text, path)).toEqual(owners);
  });

  test.each([
    ["* @a\nbilling/tolls.js @b", "services/billing/tolls.js", ["@b"]],
    ["* @a\n/billing/tolls.js @b", "services/billing/tolls.js", ["@a"]],
    ["* @a\napi/v1/ @b", "x/api/v1/y/z.js", ["@b"]],
    ["* @a\n/docs @b", "docs/z.md", ["@a"]],
    ["/ @a", "x/z.md", ["@a"]],
    ["* @a\n!pom.xml", "x/pom.xml", [""]],
    ["* @a\n!/config/\n/config/z.rb @b", "config/z.rb", [""]],
    ["[Ruby] @a\n*.rb\n!/config/**/*.rb\n[Config]\n/config/ @b", "config/z.rb", ["", "@b"]],
  ])("on GitLab, %j for %s", (text, path, owners) => {
    for (const files of [{ ".gitlab/CODEOWNERS": text }, { CODEOWNERS: text, ".gitlab-ci.yml": "" }]) {
      const entries = codeOwnersOf(writeFiles(scratchFolder(), files), [path]);
      expect(entries.map((entry) => entry.owners.join(" "))).toEqual(owners);
    }
  });

  test("on GitHub, a path with a slash starts at the top", () => {
    expect(ownersOf("* @a\nbilling/tolls.js @b", "services/billing/tolls.js")).toEqual(["@a"]);
  });

  test("a subfolder that was extracted has the owners that the top of its checkout gives", () => {
    const files = { ".git/HEAD": "", ".github/CODEOWNERS": "* @a\n/apps/shop/src/ @b\n/src/ @c", "apps/shop/z": "" };
    expect(codeOwnersOf(join(writeFiles(scratchFolder(), files), "apps/shop"), ["src/z.ts"])).toEqual([
      { path: "src/z.ts", owners: ["@b"], pattern: "/apps/shop/src/", cite: "../../.github/CODEOWNERS:2" },
    ]);
  });

  test("a link out of the checkout is not read", () => {
    const [root, outside] = [scratchFolder(), writeFiles(scratchFolder(), { CODEOWNERS: "* @a" })];
    symlinkSync(outside, join(root, ".github"), "junction");
    expect(codeOwnersOf(root, ["z"])).toEqual([]);
  });
});
