import { cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, describe, expect, test } from "vitest";
import { openRetriever } from "../../../src/index.js";
import { extract } from "../../../src/sources/code/extract.js";
import { commit, git, open, repository, titles } from "../../support/checkouts.js";
import { runCli } from "../../support/cli.js";
import { scratchFolder, writeFiles } from "../../support/files.js";

const lines = (...rows) => `${rows.join("\n")}\n`;
const DAIRY = {
  "dairy/churn.py": lines(
    "from dairy.units import litres",
    "",
    "",
    "def churn_butter():",
    "    cream = litres(2)",
    "    print(cream)",
    "",
    "",
    "class Press:",
    "    def squeeze(self):",
    "        return 1",
    "",
    "    def rinse(self):",
    "        return 2",
    "",
    "",
    "print('loaded')",
  ),
  "dairy/units.py": lines("def litres(n):", "    return n"),
  "dairy/metric.py": lines("def litres(n):", "    return 2 * n"),
  "dairy/butter.py": lines("from dairy.churn import churn_butter", "def wrap_butter():", "    return churn_butter()"),
  "dairy/cheese.py": lines("from dairy.churn import Press", "def press_cheese():", "    return Press().squeeze()"),
  "dairy/start.py": lines("import dairy.units"),
  "dairy/chores.py": lines("def tidy(tool):", "    # rinse it first", "    tool.rinse()"),
  "tests/helpers.py": lines("from dairy.butter import wrap_butter", "def a_pat():", "    return wrap_butter()"),
  "tests/test_a_far.py": lines("from tests.helpers import a_pat", "def test_pat():", "    a_pat()"),
  "tests/test_near.py": lines("from dairy.churn import churn_butter", "def test_churn():", "    churn_butter()"),
  "tests/test_cheese.py": lines("from dairy.cheese import press_cheese", "def test_cheese():", "    press_cheese()"),
  "README.md": lines("# Dairy", "", "## Butter", "", "Churn it.", "", "## Cheese", "", "Press it."),
};

const index = (root) => extract({ dir: root, workspace: root, repo: "app" });

let original = "";
beforeAll(async () => {
  original = join(scratchFolder(), "app");
  repository(original, { ...DAIRY, ".gitignore": "lineage\n" });
  rmSync(join(original, ".git/hooks"), { recursive: true, force: true });
  await index(original);
});

function copyOf(checkout) {
  const root = join(scratchFolder(), "app");
  cpSync(checkout, root, { recursive: true });
  return root;
}
const edit = (root, path, from, to) =>
  writeFiles(root, { [path]: readFileSync(join(root, path), "utf8").replaceAll(from, to) });
const diff = async (root, ref = true) => (await open(root, { frozen: true })).impact([], { diff: ref });
const changes = ({ subjects }) => subjects.map(({ name, change }) => `${change} ${name}`);
const code = ({ results }) => titles(results.filter(({ group }) => group === "code"));

describe.each([
  ["from before the edit", () => {}],
  ["from after it", index],
])("with a graph %s", (_, update) => {
  let [root, app] = ["", undefined];
  beforeAll(async () => {
    root = copyOf(original);
    app = await openRetriever({ workspace: root, frozen: true });
    return () => app.close();
  });

  async function after(change) {
    // Undoes the last test's change.
    writeFiles(root, DAIRY);
    change(root);
    await update(root);
    return app.impact([], { diff: true });
  }
  const inChurn = (from, to) => after((root) => edit(root, "dairy/churn.py", from, to));

  test.each([
    ["a line of a method", "return 1", "return 3", ["edited Press.squeeze"], ["press_cheese"]],
    ["a function's last line, deleted", "    print(cream)\n", "", ["edited churn_butter"], ["wrap_butter"]],
    ["an import", "dairy.units", "dairy.metric", ["edited churn_butter"], ["wrap_butter"]],
    ["a new method", "    def rinse", "    def oil(self):\n        pass\n\n    def rinse", ["added Press.oil"], []],
    ["a top-level statement", "loaded", "ready", ["edited dairy/churn.py"], ["press_cheese", "wrap_butter"]],
    ["line ends alone", "\n", "\r\n", [], []],
  ])("%s", async (_, from, to, subjects, callers) => {
    const impact = await inChurn(from, to);
    expect([changes(impact), code(impact).sort()]).toEqual([subjects, callers]);
  });

  test("a rename reaches who still has the old name", async () => {
    const impact = await inChurn("churn_butter", "beat_cream");
    expect([changes(impact), code(impact)]).toEqual([["added beat_cream", "removed churn_butter"], ["wrap_butter"]]);
  });

  test("so does a deleted file", async () => {
    const impact = await after((root) => rmSync(join(root, "dairy/units.py")));
    expect(titles(impact.results)).toEqual(expect.arrayContaining(["churn_butter", "start.py"]));
  });

  test("a removed method's name on a value of unknown type is possible, and no more", async () => {
    const impact = await inChurn("\n    def rinse(self):\n        return 2\n", "");
    expect([changes(impact), code(impact)]).toEqual([["removed Press.rinse"], []]);
    expect(impact.possible.results).toMatchObject([{ title: "tidy", excerpt_cite: "dairy/chores.py:3" }]);
  });

  test("a document changes by the section", async () => {
    expect(changes(await after((root) => edit(root, "README.md", "Press it", "Age it")))).toEqual(["edited Cheese"]);
  });
});

test("the tests to run come nearest first, without helpers, and as a runner's arguments", async () => {
  const root = copyOf(original);
  edit(root, "dairy/churn.py", "litres(2)", "litres(3)");
  expect((await diff(root)).tests_to_run.results).toEqual([
    { path: "tests/test_near.py", hop: 1, tests: ["test_churn"] },
    { path: "tests/test_a_far.py", hop: 2, tests: ["test_pat"] },
  ]);
  const printed = async (...form) =>
    (await runCli(["impact", "--diff", "--tests", ...form], { cwd: join(root, "dairy") })).stdout;
  expect(await printed()).toBe("../tests/test_near.py\n../tests/test_a_far.py\n");
  expect(await printed("packages")).toBe("../tests\n");
});

test("impact never says that nothing is affected while other code has the name", async () => {
  const app = await open(original);
  const { total, possible } = await app.impact("Press.rinse", { groups: ["code"] });
  expect([total, titles(possible.results)]).toEqual([0, ["tidy"]]);
  expect((await app.impact("dairy/metric.py#litres")).possible.total).toBe(0);
});

describe("in a submodule", () => {
  let withSubmodule = "";
  beforeAll(async () => {
    const folder = scratchFolder();
    const root = join(folder, "app");
    repository(join(folder, "vat"), { "vat.ts": "export const fill = () => 1;\nexport const drain = () => 2;\n" });
    repository(root, {
      ".gitignore": "lineage\n",
      "fill.ts": 'import { fill } from "./libs/vat/vat";\nexport const morning = () => fill();\n',
      "drain.ts": 'import { drain } from "./libs/vat/vat";\nexport const evening = () => drain();\n',
    });
    git(root, "-c", "protocol.file.allow=always", "submodule", "add", "-q", "../vat", "libs/vat");
    commit(root);
    await index(root);
    withSubmodule = root;
  });

  test("an edit is found, uncommitted, committed there, and recorded in the checkout around it", async () => {
    const root = copyOf(withSubmodule);
    const inner = join(root, "libs/vat");
    edit(inner, "vat.ts", "=> 1", "=> 3");
    expect(code(await diff(root))).toEqual(["morning"]);
    commit(inner);
    expect(code(await diff(root))).toEqual(["morning"]);
    commit(root);
    expect(await diff(root)).toMatchObject({ subjects: [], unindexed: [] });
    expect(code(await diff(root, "HEAD~1..HEAD"))).toEqual(["morning"]);
  });

  test("when it lacks the recorded commit, all its files count, and the warning says what to fetch", async () => {
    const root = copyOf(withSubmodule);
    git(root, "update-index", "--cacheinfo", `160000,${"1".repeat(40)},libs/vat`);
    git(root, "commit", "-q", "-m", "move");
    const impact = await diff(root);
    expect(code(impact).sort()).toEqual(["evening", "morning"]);
    expect(impact.warnings.join()).toContain("git -C libs/vat/ fetch origin 1111");
  });
});

test("a shallow clone with no merge base is refused, with what to fetch", async () => {
  const folder = scratchFolder();
  const [origin, root] = [join(folder, "origin"), join(folder, "app")];
  repository(origin, { "a.py": "A = 1\n", "b.py": "B = 1\n", ".gitignore": "lineage\n" });
  git(origin, "checkout", "-q", "-b", "work");
  commit(origin, { "a.py": "A = 2\n" });
  git(origin, "checkout", "-q", "main");
  commit(origin, { "b.py": "B = 2\n" });
  git(folder, "clone", "-q", "--depth=1", "--no-single-branch", "-b", "work", pathToFileURL(origin).href, root);
  await index(root);
  await expect(diff(root, "origin/main")).rejects.toThrow("git fetch --unshallow");
  git(root, "fetch", "-q", "--unshallow");
  const { subjects } = await diff(root, "origin/main");
  expect(subjects.flatMap(({ nodes }) => nodes.map(({ location }) => location.path))).toEqual(["a.py"]);
});
