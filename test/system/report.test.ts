import { existsSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Browser, chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { renderReport } from "../../src/app/report/page.js";
import { edge, HOSTILE, hostileReport, sampleReport } from "../app/report/fixture.js";
import { runCli } from "../support/cli.js";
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

function show({ retrieval, nodes }, options) {
  const file = join(scratchFolder(), "answer.html");
  writeFileSync(file, renderReport(retrieval, nodes));
  return visit(file, options);
}

/** What the graph library really draws. It keeps its instance on the container. */
const drawn = (page) =>
  page.locator(".canvas").evaluate(async (canvas) => {
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    const { cy } = canvas._cyreg;
    return {
      nodes: cy.nodes(":visible").map((node) => ({
        id: node.data("nodeId"),
        colour: node.style("color"),
        labelled: node.numericStyle("text-opacity") > 0,
        ...node.renderedPosition(),
      })),
      edges: cy.edges(":visible").map((edge) => `${edge.data("label")} ${edge.style("line-style")}`),
    };
  });

const focused = (page) => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
const sheet = (page) => page.getByRole("dialog").innerText();

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

async function tabTo(page, name) {
  for (let presses = 0; presses < 20 && !(await focused(page)).startsWith(name); presses++) await press(page, "Tab");
  expect(await focused(page)).toContain(name);
}

test("shows the answer with its excerpt, citations, correction and warning", async () => {
  const page = await show(sampleReport());
  const text = await page.getByRole("region", { name: "Answer" }).innerText();
  for (const part of [
    "HoldSweeper runs once a minute.",
    "nodes.jsonl:3",
    "src/HoldSweeper.java:18",
    "POST /jobs/sweep",
    "One file is damaged.",
  ]) {
    expect(text).toContain(part);
  }
  expect(text).toMatch(/Corrected by\s+A late payment/);
});

test("draws asserted edges solid and inferred ones dashed", async () => {
  const { edges } = await drawn(await show(sampleReport()));
  expect(new Set(edges)).toEqual(new Set(["PART_OF_FEATURE solid", "MENTIONS dashed"]));
});

test("the same answer gives the same picture", async () => {
  expect(await drawn(await show(sampleReport()))).toEqual(await drawn(await show(sampleReport())));
});

test.each(["click", "tap"])("a %s on a node shows its text, citation and edges", async (action) => {
  const page = await show(sampleReport(), { hasTouch: action === "tap" });
  const { x, y } = (await drawn(page)).nodes.find(({ id }) => id === "ledger");
  await page.locator(".canvas")[action]({ position: { x, y } });
  expect(await sheet(page)).toMatch(/All about StockLedger\.\s+ledger\.md:7.*asserted at.*inferred from/s);
});

test("the keyboard opens an answer, and returns to it", async () => {
  const page = await show(sampleReport());
  await press(page, "Tab", "Enter");
  expect(await sheet(page)).toContain("All about HoldSweeper.");
  await tabTo(page, "StockLedger");
  await press(page, "Enter");
  expect(await sheet(page)).toContain("All about StockLedger.");
  await press(page, "Escape");
  expect(await focused(page)).toBe("HoldSweeper");
});

test("the keyboard steps through the iterations, and the graph grows with them", async () => {
  const page = await show(sampleReport());
  const ids = async () => (await drawn(page)).nodes.map(({ id }) => id).sort();
  await tabTo(page, "All iterations");
  await press(page, "ArrowRight");
  expect(await ids()).toEqual(["feature", "ghost", "ledger", "race"]);
  await press(page, "ArrowRight");
  expect(await ids()).toHaveLength(6);
  expect(await page.getByRole("tabpanel", { name: "Iteration 2" }).innerText()).toMatch(/expired holds.*node failed/s);
});

test("the keyboard moves through the graph, and keeps its place", async () => {
  const page = await show(sampleReport());
  await tabTo(page, "The walked graph");
  await press(page, "ArrowRight", "Enter");
  expect(await sheet(page)).toContain("All about HoldSweeper.");
  await press(page, "Escape", "ArrowRight", "Enter");
  expect(await sheet(page)).toContain("All about Two checkouts race");
});

test("the page and the graph follow a change from light to dark", async () => {
  const page = await show(sampleReport(), { colorScheme: "light" });
  const isLight = (colour) => Number(colour.match(/\d+/)[0]) > 128;
  const lightness = async () => ({
    page: isLight(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)),
    labels: isLight((await drawn(page)).nodes[0].colour),
  });
  expect(await lightness()).toEqual({ page: true, labels: false });
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(lightness, { timeout: 20_000 }).toEqual({ page: false, labels: true });
});

test("a narrow window needs no sideways scrolling, even for long words", async () => {
  const report = sampleReport();
  report.retrieval.answer[0].title = report.nodes[0].sections[0].text = "Long".repeat(80);
  const page = await show(report);
  await page.setViewportSize({ width: 320, height: 640 });
  const overflow = (selector) =>
    page.locator(selector).evaluate((element) => element.scrollWidth - element.clientWidth);
  expect((await drawn(page)).nodes.filter(({ x }) => x < 0 || x > 320)).toEqual([]);
  expect(await overflow("html")).toBe(0);
  await press(page, "Tab", "Enter");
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
  ["converged", "Not in this graph."],
  ["cancelled", "Stopped before an answer was found."],
])("an empty answer that is %s says so", async (stop_reason, message) => {
  const { retrieval } = sampleReport();
  const page = await show({ retrieval: { ...retrieval, answer: [], trace: [], stop_reason }, nodes: [] });
  expect(await page.locator(".empty").allInnerTexts()).toEqual([message, "Nothing was read or walked."]);
});

test("without JavaScript, the answer is still cited", async () => {
  const page = await show(sampleReport(), { javaScriptEnabled: false });
  expect(await page.locator("body").innerText()).toContain("HoldSweeper (nodes.jsonl:3)");
});

test("labels that would cover others are hidden until zooming makes room", async () => {
  const report = sampleReport();
  const members = Array.from({ length: 25 }, (_, index) => `A member with the number ${index}`);
  report.retrieval.trace[0].walked = members.map((id) => edge("ledger", "EXPOSES", id));
  const page = await show(report, { viewport: { width: 375, height: 700 } });
  const hidden = async () => (await drawn(page)).nodes.filter(({ labelled }) => !labelled).map(({ id }) => id);
  const crowded = await hidden();
  expect(crowded).not.toContain("sweeper");
  await page.getByRole("button", { name: "Zoom in" }).click({ clickCount: 3 });
  expect((await hidden()).length).toBeLessThan(crowded.length);
});

test("retrieve --html writes a page whose nodes hold the example's own text", async () => {
  const file = join(scratchFolder(), "réponse 1.html");
  const run = await runCli(["retrieve", "What does HoldSweeper do?", "--no-feedback", "--json", "--html", file]);
  const page = await visit(file);
  expect(await page.locator("ol.cards > li").count()).toBe(run.json().answer.length);
  await page.getByRole("button", { name: "HoldSweeper", exact: true }).first().click();
  expect(await sheet(page)).toMatch(/runs once a minute.*HoldSweeper\.md:\d+/s);
});
