import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { extractedWorkspace, open } from "../../support/checkouts.js";
import { runCli } from "../../support/cli.js";
import { jsonl, writeFiles } from "../../support/files.js";
import { connect } from "../../support/mcp.js";
import { graphWorkspace } from "../../support/ontology.js";

const places = ({ results }) => results.map(({ repo, title }) => `${repo} ${title}`);

const REPOS = {
  units: {
    "package.json": '{"name": "@farm/units", "main": "dist/index.js"}',
    "src/index.ts": 'export * from "./weight";\n',
    "src/weight.ts":
      "/** Converts pounds to kilograms. */\nexport function toKilos(pounds) {\n  return pounds / 2.2;\n}\n",
    "src/private.ts": "export const scratch = 1;\n",
  },
  barn: {
    "package.json": '{"name": "barn", "dependencies": {"@farm/units": "1"}}',
    "scale.ts":
      'import { toKilos } from "@farm/units";\n/** Weighs a bale of hay in kilograms. ' +
      "*/\nexport const weighBale = () => toKilos(40);\n",
    "main.ts": 'import "./scale";\n',
  },
};

describe("two extracted repos", () => {
  let [workspace, commits] = ["", {}];
  beforeAll(async () => {
    ({ workspace, commits } = await extractedWorkspace(REPOS));
  });

  test("impact follows an import of a sibling's package, and gives each repo's revision", async () => {
    const units = await open(workspace, { repo: "units" });
    const impact = await units.impact("src/weight.ts");
    expect(places(impact)).toEqual(["units index.ts", "barn scale.ts", "barn main.ts"]);
    expect(impact.results[2].path.map(({ repo, type, inferred }) => [repo, type, inferred])).toEqual([
      ["units", "IMPORTS", false],
      ["barn", "IMPORTS", false],
      ["barn", "IMPORTS", false],
    ]);
    expect(impact.repos).toMatchObject([
      { repo: "units", revision: commits.units, freshness: { decision: "use" } },
      { repo: "barn", revision: commits.barn, freshness: { decision: "use" } },
    ]);
    expect(places(await units.impact("src/weight.ts", { siblings: false }))).toEqual(["units index.ts"]);
    expect(places(await units.impact("src/private.ts"))).toEqual([]);
    expect(places(await units.impact("package.json"))).toContain("barn barn");
  });

  test("search over all ranks by the whole workspace, and pages like one repo", async () => {
    const all = await open(workspace, { repo: "all" });
    expect((await all.search("pounds to kilograms")).results[0].repo).toBe("units");
    const whole = await all.search("hay kilograms");
    expect([whole.results[0].repo, whole.results.at(-1).repo]).toEqual(["barn", "units"]);
    expect(await all.search("hay kilograms", { limit: 1 })).toMatchObject({
      total: whole.results.length,
      more: { offset: 1 },
    });
    expect((await all.search("hay kilograms", { offset: 1 })).results).toEqual(whole.results.slice(1));
    expect(places(await all.search("toKilos"))).toEqual(["units toKilos"]);
  });

  test("retrieve over all answers from the repo that knows", async () => {
    const all = await open(workspace, { repo: "all" });
    const found = await all.retrieve("where is a bale of hay weighed?");
    expect(found).toMatchObject({ repo: "all", repos: [{ repo: "barn" }, { repo: "units" }] });
    expect(found.answer[0]).toMatchObject({ repo: "barn", location: { path: "scale.ts" } });
    expect((await all.retrieve("where is the ZebraCrossing painted?")).answer).toEqual([]);
    await expect(all.impact("toKilos")).rejects.toThrow("Choose one with --repo: barn, units");
  });

  test("the commands and MCP name each hit's repo", async () => {
    for (const command of ["search", "retrieve"]) {
      const { stdout } = await runCli([command, "bale of hay", "--repo", "all", "--workspace", workspace]);
      expect(stdout).toContain("1. [barn] ");
    }
    const { call } = await connect(workspace);
    expect(places(await call("search", { text: "hay kilograms", repo: "all" }))).toEqual(
      expect.arrayContaining(["barn weighBale", "units toKilos"]),
    );
    const { answer, related } = await call("retrieve", {
      question: "bale of hay in kilograms",
      repo: "all",
      feedback: false,
    });
    expect(new Set([...answer, ...related].map(({ repo }) => repo))).toEqual(new Set(["barn", "units"]));
    expect((await call("impact", { subject: "src/weight.ts", repo: "units" })).repos).toHaveLength(2);
    expect((await call("bundle", { task: "weigh hay", repo: "barn" })).markdown).toContain("toKilos(40)");
  });
});

test.each([
  [
    "Java",
    "src/farm/Gate.java",
    "package farm;\npublic class Gate {}\n",
    "Yard.java",
    "import farm.Gate;\nclass Yard { Gate gate; }\n",
    {},
  ],
  [
    "Python",
    "farm/gate.py",
    "def shut():\n    pass\n",
    "yard.py",
    "from farm.gate import shut\n",
    { "farm/__init__.py": "#\n" },
  ],
  [
    "Go",
    "gate/gate.go",
    "package gate\nfunc Shut() {}\n",
    "yard.go",
    'package yard\nimport "example.com/farm/gate"\nfunc Close() { gate.Shut() }\n',
    { "go.mod": "module example.com/farm\n" },
  ],
  [
    "Rust",
    "src/gate.rs",
    "pub fn shut() {}\n",
    "src/main.rs",
    "use farm::gate::shut;\nfn main() { shut(); }\n",
    { "Cargo.toml": '[package]\nname = "farm"\n', "src/lib.rs": "pub mod gate;\n" },
  ],
])("impact crosses a %s import", async (_, path, code, userPath, userCode, more) => {
  const { workspace } = await extractedWorkspace({ farm: { [path]: code, ...more }, yard: { [userPath]: userCode } });
  const { results } = await (await open(workspace, { repo: "farm" })).impact(path);
  expect(results.filter(({ repo }) => repo === "yard")).toMatchObject([{ hop: 1, location: { path: userPath } }]);
});

describe("hand-kept repos", () => {
  const TILL = "shop java till service:TillDrawer";
  function withSibling(files) {
    const workspace = graphWorkspace([{ id: TILL, descriptor: "TillDrawer" }]);
    writeFiles(join(workspace, "lineage/bank"), files);
    return workspace;
  }

  test.each([TILL, "shop java service service:TillDrawer (the old one)"])(
    "impact follows the reference %s",
    async (dst) => {
      const workspace = withSibling({
        "nodes.jsonl": jsonl([{ id: "teller" }, { id: "queue" }]),
        "edges.jsonl": jsonl([
          { src: "teller", type: "CALLS", dst },
          { src: "queue", type: "CALLS", dst: "teller" },
        ]),
      });
      const impact = await (await open(workspace, { repo: "shop" })).impact("TillDrawer");
      expect(places(impact)).toEqual(["bank teller", "bank queue"]);
      expect(impact.results[0]).toMatchObject({ hop: 1, path: [{ repo: "bank", cite: "edges.jsonl:1" }] });
    },
  );

  test("a dependent that this repo names in a sibling is listed once, as the sibling's node", async () => {
    const workspace = withSibling({
      "nodes.jsonl": jsonl([{ id: "bank java hall service:Teller", descriptor: "Teller" }]),
    });
    writeFiles(workspace, {
      "lineage/shop/edges.jsonl": jsonl([{ src: "bank java hall service:Teller", type: "CALLS", dst: TILL }]),
    });
    expect(places(await (await open(workspace, { repo: "shop" })).impact("TillDrawer"))).toEqual(["bank Teller"]);
  });

  test("a path that passes through a sibling's reference still starts at the subject", async () => {
    const workspace = withSibling({
      "nodes.jsonl": jsonl([{ id: "teller" }]),
      "edges.jsonl": jsonl([{ src: "teller", type: "CALLS", dst: TILL }]),
    });
    writeFiles(workspace, {
      "lineage/shop/nodes.jsonl": jsonl([{ id: TILL }, { id: "spring" }]),
      "lineage/shop/edges.jsonl": jsonl([{ src: TILL, type: "CALLS", dst: "spring" }]),
    });
    const { results } = await (await open(workspace, { repo: "shop" })).impact("spring");
    expect(results.at(-1)).toMatchObject({
      node_id: "teller",
      hop: 2,
      path: [
        { repo: "shop", target: "spring" },
        { repo: "bank", source: "teller" },
      ],
    });
  });

  test("a repo that will not open costs only its own results", async () => {
    const workspace = withSibling({ "manifest.yaml": "format_version: 99\n" });
    const warnings = [expect.stringContaining("The repo bank was left out")];
    expect(await (await open(workspace, { repo: "shop" })).impact("TillDrawer")).toMatchObject({ warnings });
    expect(await (await open(workspace, { repo: "all" })).search("TillDrawer")).toMatchObject({ total: 1, warnings });
  });

  test("a repo that is really called all is that repo", async () => {
    const workspace = withSibling({});
    writeFiles(workspace, { "lineage/all/nodes.jsonl": jsonl([{ id: "own", title: "Drawer" }]) });
    expect(places(await (await open(workspace, { repo: "all" })).search("drawer"))).toEqual(["all Drawer"]);
  });
});
