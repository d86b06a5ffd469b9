import { rmSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { InputError, openRetriever } from "../../../src/index.js";
import { extract } from "../../../src/sources/code/extract.js";
import { commit, extractedWorkspace, git, open, titles, ZOO } from "../../support/checkouts.js";
import { EXAMPLE, runCli } from "../../support/cli.js";
import { scratchFolder, writeFiles } from "../../support/files.js";
import { graphWorkspace } from "../../support/ontology.js";
import { randomGraphs } from "../random-graphs.js";

describe("on an extracted repository", () => {
  let [workspace, zoo] = ["", undefined];
  beforeAll(async () => {
    ({ workspace } = await extractedWorkspace({ zoo: ZOO }));
    zoo = await openRetriever({ workspace });
    return () => zoo.close();
  });
  const impact = (subject, options) => zoo.impact(subject, options);

  test("an implementation reaches its interface's callers and endpoints, but no other implementations", async () => {
    const { results } = await impact("KeeperFeeding.java");
    expect(results.flatMap(({ route }) => route ?? []).sort()).toEqual(["GET /meals/{animal}", "POST /stock"]);
    expect(titles(results)).toEqual(expect.arrayContaining(["MealController", "KeeperFeedingTest.weighs", "Guide"]));
    expect(titles(results).join()).not.toContain("Robot");
    const { hop, path } = results.find(({ route }) => route === "POST /stock");
    expect(hop).toBe(2);
    expect(path).toMatchObject([
      { type: "OVERRIDES", inferred: false, cite: expect.stringMatching(/^edges\.jsonl:\d+$/) },
      { type: "CALLS", inferred: false, source_location: "src/main/java/zoo/MealController.java:10" },
    ]);
  });

  test("an interface method reaches every implementation", async () => {
    expect(titles((await impact("Feeding.restock")).results)).toEqual(
      expect.arrayContaining(["KeeperFeeding.restock", "RobotFeeding.restock", "MealController.orderStock"]),
    );
  });

  test.each([
    "KeeperFeeding.portion",
    "KeeperFeeding#portion()",
    "KeeperFeeding.java:5",
    "zoo\\KeeperFeeding.java#portion",
  ])("the symbol %s is narrower than its file", async (subject) => {
    const { subjects, results } = await impact(subject);
    expect(subjects).toMatchObject([{ name: "KeeperFeeding.portion", kind: "symbol" }]);
    expect(results.flatMap(({ route }) => route ?? [])).toEqual(["GET /meals/{animal}"]);
  });

  test("a key reaches the endpoints behind the class that reads it", async () => {
    const { results, counts } = await impact("robot.scoop-size");
    expect(results.find(({ title }) => title === "RobotFeeding")).toMatchObject({ hop: 1, path: [{ type: "READS" }] });
    expect(counts.endpoints).toBe(3);
  });

  test("a controller lists its own endpoints, and their clients by mention", async () => {
    const { results, mentions } = await impact("MealController", { groups: ["endpoints", "code"] });
    expect(titles(results)).toEqual(["MealController.getPortion", "MealController.orderStock", "meal"]);
    expect(titles(mentions.results)).toEqual(["showMeal"]);
  });

  test("what rests on a mention is apart, and marked inferred", async () => {
    const { results, mentions } = await impact("KeeperFeeding");
    expect(titles(results)).not.toContain("History");
    expect(mentions.results).toMatchObject([
      { title: "History", path: [{ inferred: true, cite: "docs/history.md:3" }] },
    ]);
  });

  test("a subject that is only named in text says so", async () => {
    const { subjects, total, mentions, warnings } = await impact("NightShift");
    expect([subjects[0].kind, total, titles(mentions.results)]).toEqual(["text", 0, ["History"]]);
    expect(warnings[0]).toContain("only named in text");
  });

  test("it says what the graph cannot see", async () => {
    expect((await impact("Feeding")).blind_spots.join("\n")).toMatch(/Dynamic calls[\s\S]*skipped in zoo: 1 binary/);
  });

  test.each([
    ["portion", /ambiguous.*3:\n.*Feeding\.portion[\s\S]*RobotFeeding\.portion/],
    ["/stock", /ambiguous[\s\S]*DELETE \/stock/],
    ["KeeperFeding.java", /Near names:\n {2}KeeperFeeding\.java/],
    ["elsewhere/KeeperFeeding.java", /Near names:\n {2}src\/main\/java\/zoo\/KeeperFeeding\.java/],
    ["PUT /stock", /Nothing in zoo/],
    ["../../etc/hosts", /Nothing in zoo/],
    [" ", /Give the subject/],
    [[], /Give a file/],
  ])("%j is refused", async (subject, message) => {
    const error = await impact(subject).catch((error) => error);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
  });

  test("the command groups the results, and reports a depth limit", async () => {
    const whole = await runCli(["impact", "GET", "/meals/emu", "--workspace", workspace]);
    expect(whole.stdout).toMatch(/A change to GET \/meals\/\{animal\} \(endpoint\)[\s\S]*Code, by mention only \(1\)/);
    const cut = await runCli(["impact", "KeeperFeeding.restock", "--depth", "1", "--workspace", workspace]);
    expect(cut.stdout).toContain("lead further (Feeding.restock");
    expect((await runCli(["impact", "portion", "--workspace", workspace])).status).toBe(2);
  });
});

test("a top-level symbol reaches the files that import it by name, through a barrel, and no others", async () => {
  const { workspace } = await extractedWorkspace({
    app: {
      "sizes.ts": "export const SMALL = 1;\nexport const LARGE = 9;\n",
      "index.ts": 'export * from "./sizes";\n',
      "cup.ts": 'import { SMALL } from "./index";\nexport const cup = SMALL;\n',
      "tub.ts": 'import { LARGE } from "./index";\nexport const tub = LARGE;\n',
    },
  });
  const app = await open(workspace);
  expect(titles((await app.impact("SMALL")).results)).toEqual(["cup", "index.ts", "cup.ts"]);
  const { results } = await app.impact("sizes.ts", { groups: ["files"] });
  expect(titles(results)).toEqual(["index.ts", "cup.ts", "tub.ts"]);
});

describe("on a hand-kept ontology", () => {
  test("a service reaches endpoints through its importers, and never what it depends on", async () => {
    const { results } = await (await open(EXAMPLE, { repo: "bookshop" })).impact("CheckoutService", { limit: 500 });
    expect(results.map(({ route, node_id }) => route ?? node_id)).toEqual(
      expect.arrayContaining(["POST /api/orders", "F-002", "REFACTOR-005"]),
    );
    expect(titles(results)).not.toContain("StockLedger");
  });

  test("a key that has no node starts from its readers", async () => {
    const { results } = await (await open(EXAMPLE, { repo: "bookshop" })).impact("payments.timeout-seconds");
    expect(titles(results).slice(0, 2)).toEqual(["payments.timeout-seconds@L26", "GatewayClient"]);
  });

  test("a class that is only a stub gives what rests on it, and says so", async () => {
    const workspace = graphWorkspace([{ id: "n", label: "Note", title: "Slow", text: "TillDrawer sticks." }], [], {
      "feature-flows/detail/F-1.yaml":
        "feature_id: F-1\nfeature_name: Cash\ncontributing_nodes:\n  - shop java till service:TillDrawer\n",
    });
    const { subjects, results, mentions, warnings } = await (await open(workspace)).impact("TillDrawer.java");
    expect([subjects[0].kind, titles(results), titles(mentions.results)]).toEqual(["stub", ["Cash"], ["Slow"]]);
    expect(warnings[0]).toContain("has no node");
  });
});

describe("--diff", () => {
  const names = ({ subjects }) => subjects.map(({ name }) => name);
  const FILES = { "a.ts": "export const a = 1;\n", "b.ts": 'import "./a";\n', "c.ts": "\n//c\n", "-d.ts": "\n//d\n" };

  test("takes edits, deletions and the branch's commits, but not what the base has gained since", async () => {
    const { workspace } = await extractedWorkspace({ app: FILES });
    const [root, app] = [join(workspace, "app"), await open(workspace)];
    expect(await app.impact([], { diff: true })).toMatchObject({ subjects: [], total: 0 });
    git(root, "checkout", "-q", "-b", "work");
    commit(root, { "a.ts": "export const a = 2;\n" });
    git(root, "checkout", "-q", "main");
    commit(root, { "c.ts": "\n//later\n" });
    git(root, "checkout", "-q", "work");
    rmSync(join(root, "-d.ts"));
    writeFiles(root, { "né w.ts": "\n", "lineage/x/nodes.jsonl": "" });

    expect(await app.impact([], { diff: true })).toMatchObject({
      subjects: [{ name: "-d.ts" }, { name: "né w.ts" }],
      unindexed: [],
    });
    const sinceMain = await app.impact([], { diff: "main" });
    expect([names(sinceMain), titles(sinceMain.results)]).toEqual([["-d.ts", "a", "né w.ts"], ["b.ts"]]);
    expect(names(await app.impact([], { diff: "main..work" }))).toEqual(["a", "c.ts"]);
    expect(names(await app.impact([], { diff: "main...work" }))).toEqual(["a"]);
  });

  test("before the first commit, every file is uncommitted", async () => {
    const root = writeFiles(scratchFolder(), FILES);
    git(root, "init", "-q");
    git(root, "add", "a.ts");
    await extract({ dir: root, workspace: root });
    const app = await open(root);
    expect(names(await app.impact([], { diff: true }))).toEqual(["-d.ts", "a.ts", "b.ts", "c.ts"]);
    await expect(app.impact([], { diff: "main" })).rejects.toThrow('no commit "main"');
  });

  test("a ref that looks like an option is only a name", async () => {
    const { workspace } = await extractedWorkspace({ app: FILES });
    const root = join(workspace, "app");
    const { status, stderr } = await runCli(["impact", "--diff=--output=written", "--workspace", workspace]);
    expect([status, stderr]).toEqual([2, expect.stringContaining('no commit "--output=written"')]);
    expect(git(root, "status", "--porcelain")).toBe("");
    git(root, "update-ref", "refs/heads/-old", "HEAD");
    commit(root, { "c.ts": "\n//later\n" });
    expect(names(await (await open(workspace)).impact([], { diff: "-old" }))).toEqual(["c.ts"]);
  });

  test("with no checkout, it says what to pass", async () => {
    await expect((await open(EXAMPLE, { repo: "bookshop" })).impact([], { diff: true })).rejects.toThrow("--source");
  });
});

describe("on random graphs with cycles", () => {
  const NAMES = [..."abcdefghi"];
  const TYPES = ["CALLS", "IMPORTS", "HAS_TEST_GAP", "PROMOTED_TO"];

  /** Relaxes every edge until no distance changes. */
  function naiveHops(edges, start) {
    const hops = { [start]: 0 };
    for (let round = 0; round < NAMES.length; round++) {
      for (const [source, type, target] of edges) {
        const [used, user] = type === "HAS_TEST_GAP" ? [source, target] : [target, source];
        if (type !== "PROMOTED_TO" && used in hops) hops[user] = Math.min(hops[user] ?? Infinity, hops[used] + 1);
      }
    }
    return Object.entries(hops).filter(([id]) => id !== start);
  }
  const hopsOf = ({ results }) => Object.fromEntries(results.map(({ node_id, hop }) => [node_id, hop]));

  test("the closure, its paths, its depth limit and its pages agree with a naive closure", async () => {
    const { graphs, rows, workspace } = randomGraphs(NAMES, TYPES, {
      minLength: 6,
      maxLength: 24,
      seed: 6,
      numRuns: 40,
    });
    const graph = await open(workspace, { refresh: false });
    for (const [i, { ids, edges }] of graphs.entries()) {
      const [start, n] = [ids[0], 1 + (i % 3)];
      const expected = naiveHops(edges, start);
      const whole = await graph.impact(start);
      expect(hopsOf(whole)).toEqual(Object.fromEntries(expected));
      for (const { node_id, hop, path } of whole.results) {
        expect(path).toHaveLength(hop);
        expect(path.reduce((at, { source, target }) => (at === source ? target : at === target && source), start)).toBe(
          node_id,
        );
        for (const { source, type, target, cite } of path)
          expect(rows[cite.split(":")[1] - 1]).toEqual([source, type, target]);
      }

      const shallow = await graph.impact(start, { depth: n });
      expect(hopsOf(shallow)).toEqual(Object.fromEntries(expected.filter(([, hop]) => hop <= n)));
      expect(shallow.traversal_complete).toBe(expected.every(([, hop]) => hop <= n));
      expect(shallow.frontier.results.every(({ node_id }) => hopsOf(whole)[node_id] === n)).toBe(true);

      const paged = [];
      for (let offset = 0; offset !== undefined; ) {
        const page = await graph.impact(start, { limit: n, offset });
        expect([page.total, page.counts, page.traversal_complete]).toEqual([whole.total, whole.counts, true]);
        paged.push(...page.results);
        offset = page.more?.offset;
      }
      expect(paged).toEqual(whole.results);
    }
  });
});
