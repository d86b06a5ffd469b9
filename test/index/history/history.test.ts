import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { git } from "../../support/checkouts.js";
import { scratchFolder } from "../../support/files.js";
import { commitAs, emptyRepository, historyOf } from "../../support/history.js";

const LINES = Array.from({ length: 30 }, (_, i) => `line ${i}\n`).join("");
const shas = (commits) => commits.map(({ sha }) => sha);
const dropObject = (root, name) => {
  const id = git(root, "rev-parse", name);
  rmSync(join(root, ".git/objects", id.slice(0, 2), id.slice(2)));
};
const cacheFiles = () => {
  const folder = join(process.env.GRAPH_RETRIEVER_CACHE, "indexes");
  return readdirSync(folder, { recursive: true }).flatMap((name) => (name.includes(".") ? join(folder, name) : []));
};

test("a commit is found by its words, with the paths that its files have today", async () => {
  const root = emptyRepository();
  const first = commitAs(root, "Retry payments that time out", { "pay.py": LINES, "gone.py": "x" });
  git(root, "mv", "pay.py", "bïll ing.py");
  git(root, "rm", "-q", "gone.py");
  const moved = commitAs(root, "Tidy", { "bïll ing.py": `${LINES}more\n` });
  commitAs(root, "", { "pay.py": "another file of the old name" });
  const history = await historyOf(root);
  expect(history.similar("why do we retry a payment?")).toMatchObject([{ sha: first, paths: ["bïll ing.py"] }]);
  expect(shas(history.changing("bïll ing.py"))).toEqual([moved, first]);
  expect(history.changeCount("pay.py")).toBe(1);
  expect(history.pathScores("payment")("bïll ing.py")).toBeGreaterThan(0);
  expect(history.pathScores("payment")("pay.py")).toBe(0);
  expect(history.commit(first.slice(0, 7))?.date).toMatch(/^2024-03-01T10:00:00/);
  expect(history.commit("0000000")).toBeUndefined();
});

test("a folder's commits are those of its files, and not of its neighbours in sorted order", async () => {
  const root = emptyRepository();
  const [, one, two] = ["lib.py", "lib/a.py", "lib/z/b.py", "lib2/c.py"].map((path) =>
    commitAs(root, "Add", { [path]: path }),
  );
  const history = await historyOf(root);
  expect(shas(history.changingUnder("lib/"))).toEqual([two, one]);
  expect(history.changingUnder("src/")).toEqual([]);
});

test("path scores can still be asked after a refresh", async () => {
  const root = emptyRepository();
  commitAs(root, "Start", { a: "1" });
  const history = await historyOf(root);
  const score = history.pathScores("tariff");
  expect(score("a")).toBe(0);
  commitAs(root, "Round the tariff", { b: "1" });
  await history.refresh(root);
  expect(score("b")).toBeGreaterThan(0);
});

test("a sweeping commit counts for little", async () => {
  const root = emptyRepository();
  commitAs(root, "Change the timeout", Object.fromEntries(Array.from({ length: 100 }, (_, i) => [`f${i}`, `${i}`])));
  commitAs(root, "Change the timeout", { "focused.py": "x" });
  const history = await historyOf(root);
  expect(history.similar("timeout").map(({ weight }) => weight)).toEqual([1, 0.1]);
  const score = history.pathScores("timeout");
  expect(score("focused.py")).toBeGreaterThan(2 * score("f1"));
});

test("under a subfolder, paths are from it, and other folders' commits are not found", async () => {
  const root = emptyRepository();
  const before = commitAs(root, "Add the ledger", { "ledger.go": LINES });
  commitAs(root, "Document the ledger", { "README.md": "x", "lib/keep": "" });
  git(root, "mv", "ledger.go", "lib/ledger.go");
  commitAs(root, "Move");
  commitAs(root, "Advertise", { "README.md": "y" });
  const history = await historyOf(join(root, "lib"));
  expect(history.similar("add")).toMatchObject([{ sha: before, paths: ["ledger.go"] }]);
  expect(history.similar("advertise")).toEqual([]);
});

test("new commits are added without reading the old ones again, and rewritten ones are dropped", async () => {
  const root = emptyRepository();
  commitAs(root, "Start", { a: "0" });
  const old = commitAs(root, "Cache the tariff", { "old/b": "1" });
  commitAs(root, "Drop it", { "old/b": "2" });
  const history = await historyOf(root);
  dropObject(root, `${old}:old`);
  const draft = commitAs(root, "Round the tariff", { a: "2" });
  await history.refresh(root);
  expect(shas(history.similar("tariff")).sort()).toEqual([old, draft].sort());
  git(root, "commit", "-q", "--amend", "-m", "Truncate the tariff");
  await history.refresh(root);
  expect(history.commit(draft)).toBeUndefined();
  expect(history.similar("truncate")).toHaveLength(1);
  expect(history.similar("tariff")).toEqual((await historyOf(root)).similar("tariff"));
});

test("a missing blob costs no commit, and a moved file is still followed by its name", async () => {
  const root = emptyRepository();
  commitAs(root, "Start", { other: "x" });
  const first = commitAs(root, "Add the model", { "a/model.bin": LINES });
  git(root, "mv", "a", "b");
  commitAs(root, "Move it", { "b/model.bin": `${LINES}more\n` });
  commitAs(root, "Later", { other: "y" });
  dropObject(root, `${first}:a/model.bin`);
  const history = await historyOf(root);
  expect([history.size, history.cut, history.changeCount("b/model.bin")]).toEqual([4, undefined, 2]);
});

test("a shallow clone says so, credits its last commit with nothing, and can be deepened", async () => {
  const origin = emptyRepository();
  commitAs(origin, "One", { a: "1", b: "1" });
  commitAs(origin, "Two", { a: "2" });
  const root = scratchFolder();
  git(root, "clone", "-q", "--depth=1", pathToFileURL(origin).href, ".");
  const history = await historyOf(root);
  expect([history.cut, history.changeCount("b")]).toEqual(["shallow", 0]);
  git(root, "fetch", "-q", "--unshallow");
  await history.refresh(root);
  expect([history.cut, history.changeCount("a"), history.changeCount("b")]).toEqual([undefined, 2, 1]);
});

test("no git, and no commits, are an empty history", async () => {
  for (const root of [undefined, scratchFolder(), emptyRepository()]) {
    const history = await historyOf(root);
    expect([history.size, history.similar("x"), history.pathScores("x")("a")]).toEqual([0, [], 0]);
  }
});

test("neither an address nor a secret is stored", async () => {
  const root = emptyRepository();
  const token = `ghp_${"a1".repeat(18)}`;
  const body = `Ask ann@corp.example about ${token}.\n\nSigned-off-by: Bo <bo@corp.example>`;
  const sha = commitAs(root, `Bump left-pad@1.3.0\n\n${body}`, { a: "1" });
  expect((await historyOf(root)).commit(sha)?.message).toMatch(/^Bump left-pad@1.3.0\n\nAsk … about \S+\.$/);
  const stored = cacheFiles().map((path) => readFileSync(path, "latin1"));
  expect(stored.join()).toContain("left-pad");
  expect(stored.join()).not.toMatch(/corp|example\.invalid|ghp_/);
});

test("a damaged store is built again", async () => {
  const root = emptyRepository();
  const sha = commitAs(root, "Quarantine", { a: "1" });
  await historyOf(root);
  for (const path of cacheFiles()) writeFileSync(path, readFileSync(path).fill(0, 0, 2000));
  commitAs(root, "Next", { a: "2" });
  expect(shas((await historyOf(root)).similar("quarantine"))).toEqual([sha]);
});
