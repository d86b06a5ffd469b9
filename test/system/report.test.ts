import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Browser, chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { renderReport } from "../../src/app/report/page.js";
import { edge, HOSTILE, hit, hostileReport, sampleReport } from "../app/report/fixture.js";
import { spawnCli } from "../support/cli.js";
import { scratchFolder } from "../support/files.js";

let browser: Browser;
beforeAll(async () => {
  const candidates = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = candidates.find((path) => existsSync(path));
  if (!executablePath) throw new Error("These tests need chromium on PATH. On Debian: apt-get install chromium");
  browser = await chromium.launch({ executablePath });
});
afterAll(() => browser?.close());

/** Every test also checks that the page logged no error and asked for nothing but itself. */
async function visit(file, options = {}) {
  const page = await browser.newPage({ offline: true, ...options });
  page.setDefaultTimeout(20_000);
  const url = pathToFileURL(file).href;
  const faults = [];
  page.on("request", (request) => request.url() !== url && faults.push(request.url()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  return page;
}

function show(report, options) {
  const file = join(scratchFolder(), "answer.html");
  writeFileSync(file, renderReport(report));
  return visit(file, options);
}

const NARROW = { width: 380, height: 640 };
const WIDE = { width: 1280, height: 420 };

/** Each node as it stands in the window. */
async function drawn(page) {
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  return page
    .locator(".node")
    .evaluateAll((nodes) =>
      nodes.map((node) => ({ title: node.textContent, ...node.getBoundingClientRect().toJSON() })),
    );
}

const focused = (page) => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
const sheet = (page) => page.getByRole("dialog").innerText();

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

async function tabTo(page, name) {
  for (let presses = 0; presses < 30 && !(await focused(page)).startsWith(name); presses++) await press(page, "Tab");
  expect(await focused(page)).toContain(name);
}

test("shows the answer with its excerpt, citations, correction and warning", async () => {
  const page = await show(sampleReport());
  const text = await page.getByRole("region", { name: "Answer" }).innerText();
  for (const part of [
    "HoldSweeper runs once a minute.",
    "lineage/shop/nodes.jsonl:3",
    "src/HoldSweeper.java:18",
    "POST /jobs/sweep",
    "3 calls, 1 error, last at 2024-03-01 10:00 UTC",
    "One file is damaged.",
  ]) {
    expect(text).toContain(part);
  }
  expect(text).toMatch(/Corrected by\s+A late payment/);
});

test("draws asserted edges solid and inferred ones dashed", async () => {
  const page = await show(sampleReport());
  const edges = await page
    .locator(".edge")
    .evaluateAll((all) =>
      all.map((edge) => `${edge.textContent} ${getComputedStyle(edge.firstChild).strokeDasharray !== "none"}`),
    );
  expect(new Set(edges)).toEqual(new Set(["part of feature false", "mentions true"]));
});

test("the same answer gives the same picture", async () => {
  expect(await drawn(await show(sampleReport()))).toEqual(await drawn(await show(sampleReport())));
});

test.each([
  ["mouse", WIDE],
  ["mouse", NARROW],
  ["touchscreen", WIDE],
  ["touchscreen", NARROW],
])("after scrolling, the %s opens the node that is under it, at %j", async (device, viewport) => {
  const page = await show(sampleReport(), { hasTouch: device === "touchscreen", viewport });
  const titles = (await drawn(page)).map(({ title }) => title);
  expect(titles).toHaveLength(6);
  for (const [index, title] of titles.entries()) {
    await page.evaluate((by) => scrollBy(0, by), (await drawn(page))[index].y - 60);
    expect(await page.evaluate(() => scrollY)).toBeGreaterThan(0);
    const { x, y, width, height } = (await drawn(page))[index];
    await page[device][device === "mouse" ? "click" : "tap"](x + width / 2, y + height / 2);
    expect(await page.locator("#node-title").innerText()).toBe(title);
    await press(page, "Escape");
  }
});

test("a code node's panel has its path, route, lines and links", async () => {
  const page = await show(sampleReport());
  await page.locator(".node", { hasText: "StockLedger" }).click();
  expect(await sheet(page)).toMatch(
    /GET \/stock.*StockLedger\.java:40.*holds\.release.*part of feature.*mentions \(inferred/s,
  );
  expect(await page.locator('dialog [data-line="42"]').innerText()).toContain("holds.release();");
});

test("selecting a citation leaves the panel open, and a click beside it closes it", async () => {
  const page = await show(sampleReport());
  await page.locator(".cards .link").first().click();
  const { x, y } = await page.locator("dialog .cite").first().boundingBox();
  await page.mouse.move(x + 60, y + 10);
  await page.mouse.down();
  await page.mouse.move(20, y + 10, { steps: 4 });
  await page.mouse.up();
  expect(await page.getByRole("dialog").count()).toBe(1);
  await page.mouse.click(20, y);
  expect(await page.getByRole("dialog").count()).toBe(0);
});

test("the keyboard opens an answer, and returns to it", async () => {
  const page = await show(sampleReport());
  await tabTo(page, "HoldSweeper");
  await press(page, "Enter");
  expect(await sheet(page)).toContain("All about HoldSweeper.");
  await tabTo(page, "StockLedger");
  await press(page, "Enter");
  expect(await sheet(page)).toContain("All about StockLedger.");
  await press(page, "Escape");
  expect(await focused(page)).toBe("HoldSweeper");
});

test("the keyboard reaches a source path, copies it, and aims it at an editor", async () => {
  const page = await show(sampleReport(), { permissions: ["clipboard-read", "clipboard-write"] });
  await press(page, "Tab", "ArrowDown");
  await tabTo(page, "src/HoldSweeper.java:18");
  expect(await page.locator(":focus").getAttribute("href")).toMatch(/^vscode:\/\/file\/.*\/src\/HoldSweeper\.java:18$/);
  await press(page, "Tab", "Enter");
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe("src/HoldSweeper.java:18");
});

test("the keyboard steps through the iterations, and the graph shows what each added", async () => {
  const page = await show(sampleReport());
  const fresh = async () => (await page.locator(".node:not(.earlier)").allInnerTexts()).sort();
  await tabTo(page, "All iterations");
  await press(page, "ArrowRight");
  expect(await fresh()).toHaveLength(4);
  await press(page, "ArrowRight");
  expect(await fresh()).toEqual(["A late payment revives a cancelled order", "HoldSweeper"]);
  expect(await page.getByRole("tabpanel", { name: "Iteration 2" }).innerText()).toMatch(/expired holds.*node failed/s);
});

test("the keyboard moves through the graph, and keeps its place", async () => {
  const page = await show(sampleReport());
  const [, second, third] = await drawn(page);
  await tabTo(page, "All iterations");
  await press(page, "Tab", "ArrowRight", "Enter");
  expect(await sheet(page)).toContain(`All about ${second.title}.`);
  await press(page, "Escape", "ArrowRight", "Enter");
  expect(await sheet(page)).toContain(`All about ${third.title}.`);
});

test("the page and the graph follow a change from light to dark", async () => {
  const page = await show(sampleReport(), { colorScheme: "light" });
  const isLight = async (selector, property) =>
    Number(
      (
        await page
          .locator(selector)
          .first()
          .evaluate((one, name) => getComputedStyle(one)[name], property)
      ).match(/\d+/)[0],
    ) > 128;
  const lightness = async () => [await isLight("body", "backgroundColor"), await isLight(".node.passed", "color")];
  expect(await lightness()).toEqual([true, false]);
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await lightness()).toEqual([false, true]);
});

test("a narrow window needs no sideways scrolling, even for long words", async () => {
  const report = sampleReport();
  report.retrieval.answer[0].title = report.nodes[0].sections[0].text = "Long".repeat(80);
  const page = await show(report);
  await page.setViewportSize({ width: 320, height: 640 });
  const overflow = (selector) =>
    page.locator(selector).evaluate((element) => element.scrollWidth - element.clientWidth);
  expect((await drawn(page)).filter(({ left, right }) => left < 0 || right > 320)).toEqual([]);
  expect(await overflow("html")).toBe(0);
  await page.locator(".cards .link").first().click();
  expect(await overflow("dialog")).toBe(0);
});

test("hostile text in every field stays text", async () => {
  const report = hostileReport();
  const page = await show(report);
  const expectHarmless = async () => {
    expect(await page.evaluate(() => [window.broken, document.images.length, document.scripts.length])).toEqual([
      undefined,
      0,
      2,
    ]);
  };
  expect(await page.locator("header h1").textContent()).toBe(report.retrieval.question);
  for (const tab of await page.getByRole("tab").all()) {
    await tab.click();
    await expectHarmless();
  }
  await page.locator(".cards .link").first().click();
  expect(await page.locator("dialog .text").textContent()).toBe(`All about HoldSweeper.${HOSTILE}`);
  await expectHarmless();
});

test.each([
  ["converged", "Not in this graph.", "not found · high confidence"],
  ["cancelled", "Stopped before an answer was found.", "no answer yet"],
])("an empty answer that is %s says so, and what to try", async (stop_reason, message, badge) => {
  const report = sampleReport();
  const colourOf = (page) => page.locator(".confidence").evaluate((element) => getComputedStyle(element).color);
  const found = await colourOf(await show(report));
  Object.assign(report.retrieval, { answer: [], trace: [], stop_reason, set: undefined });
  const page = await show({ ...report, next: [{ text: "Look further.", command: "git grep holds" }] });
  expect(await page.locator(".confidence, .empty").allInnerTexts()).toEqual([badge, message]);
  expect(await colourOf(page)).not.toBe(found);
  expect(await page.locator("main").innerText()).toMatch(/Look further\.\s+git grep holds.*Stock holds for unpaid/s);
});

test("each card says why it is in the answer", async () => {
  const report = sampleReport();
  report.retrieval.answer[1].why = "has “ledger”";
  const page = await show(report);
  expect(await page.locator("ol .why").allInnerTexts()).toEqual(["Why StockLedger mentions it.", "Why Has “ledger”."]);
});

test("a flow is a chain, with how and where each step leads to the next", async () => {
  const report = sampleReport();
  report.retrieval.flow = report.retrieval.answer = [
    hit("sweeper", "HoldSweeper", { depth: 0 }),
    hit("ledger", "StockLedger", { depth: 1, from: "sweeper", link: "calls", at: "src/HoldSweeper.java:21" }),
  ];
  const page = await show(report);
  const [first, second] = await page.locator(".flow > li").all();
  expect(await second.innerText()).toMatch(/^HoldSweeper calls\s+src\/HoldSweeper\.java:21.*StockLedger/s);
  expect((await second.boundingBox()).x).toBeGreaterThan((await first.boundingBox()).x);
});

test("an overview has its entry points, and its parts with what they depend on", async () => {
  const report = sampleReport();
  const stock = {
    name: "src/stock",
    files: 12,
    central: [hit("ledger", "StockLedger")],
    depends_on: [{ part: "src/db", edges: 7 }],
  };
  report.retrieval.overview = {
    entry_points: [hit("sweeper", "HoldSweeper", { why: "a job" })],
    parts: [stock],
    features: [],
  };
  const page = await show(report);
  await page.locator(".node", { hasText: "src/stock" }).click();
  expect(await page.locator("h4:focus").innerText()).toBe("src/stock");
  const text = await page.getByRole("region", { name: "Answer" }).innerText();
  expect(text).toMatch(
    /Where it starts\s+HoldSweeper a job.*src\/stock\s+12 files\s+StockLedger.*src\/db \(7 links\)/s,
  );
});

test("a commit has its date, author, message and files", async () => {
  const report = sampleReport();
  const about = { label: "Commit", cite: "git:0123456789ab:1" };
  report.retrieval.answer = [hit("c", "Sweep holds", { ...about, date: "2024-03-01T10:00:00Z", author: "test" })];
  const sections = [{ name: "message", text: "Sweep holds\n\nThey were kept\nfor ever.", cite: about.cite }];
  report.nodes.push({
    ...about,
    node_id: "c",
    title: "Sweep holds",
    sections,
    props: { files: ["src/HoldSweeper.java"] },
  });
  const page = await show(report);
  await page.getByText("Files changed").click();
  expect(await page.locator("ol.cards").innerText()).toMatch(
    /2024-03-01\s+test\s+They were kept for ever.*HoldSweeper\.java.*git show 0123456789ab/s,
  );
});

test("without JavaScript, the answer is still cited", async () => {
  const page = await show(sampleReport(), { javaScriptEnabled: false });
  expect(await page.locator("body").innerText()).toContain("HoldSweeper (nodes.jsonl:3)");
});

test.each([NARROW, WIDE])(
  "a crowd is drawn without overlap, and what is left out is counted, at %j",
  async (viewport) => {
    const report = sampleReport();
    const members = Array.from({ length: 40 }, (_, index) => `A member with the number ${index}`);
    report.retrieval.trace[0].walked = members.map((id) => edge("ledger", "EXPOSES", id));
    const page = await show(report, { viewport });
    const nodes = await drawn(page);
    const covers = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    expect(nodes.filter((a) => nodes.some((b) => covers(a, b)))).toEqual([]);
    expect(nodes.map(({ title }) => title)).toContain("HoldSweeper");
    expect(await page.locator(".status").innerText()).toContain(
      `${nodes.length} of 46 nodes drawn, ${46 - nodes.length} left out`,
    );
  },
);

test("retrieve --html writes a page whose nodes hold the example's own text", async () => {
  const file = join(scratchFolder(), "réponse 1.html");
  const run = await spawnCli(["retrieve", "What does HoldSweeper do?", "--no-feedback", "--json", "--html", file]);
  const page = await visit(file);
  expect(await page.locator("ol.cards > li").count()).toBe(run.json().answer.length);
  await page.getByRole("button", { name: "HoldSweeper", exact: true }).first().click();
  expect(await sheet(page)).toMatch(/runs once a minute.*HoldSweeper\.md:\d+/s);
  const link = page.locator("dialog a", { hasText: /^lineage\/bookshop\/.*HoldSweeper\.md/ }).first();
  expect(readFileSync(new URL(await link.evaluate(({ href }) => href)), "utf8")).toContain("runs once a minute");
});
