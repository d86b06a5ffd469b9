import { afterAll, expect, test } from "vitest";
import { flowLines } from "../../../src/app/cli/render/flow.js";
import { openRetriever } from "../../../src/index.js";
import { extractedWorkspace, titles } from "../../support/checkouts.js";

const lines = (...rows) => `${rows.join("\n")}\n`;
const LIBRARY = {
  "server/routes.ts": lines(
    'import express from "express";',
    'import { lendBook } from "./loans";',
    "const app = express();",
    'app.post("/api/loans", lendBook);',
  ),
  "server/loans.ts": lines(
    'import { checkCard } from "./cards";',
    'import { BookLent } from "./events";',
    'import type { Ledger } from "./ledger";',
    "declare const ledger: Ledger;",
    "export function lendBook(request) {",
    "  checkCard(request.card);",
    "  ledger.record(request.book);",
    "  bus.emit(new BookLent(request.book));",
    "}",
  ),
  "server/cards.ts": lines(
    "export function checkCard(card) {",
    "  if (card.expired) throw new Error();",
    "  if (card.blocked) throw new Error();",
    "  if (card.lost) throw new Error();",
    "  return card;",
    "}",
  ),
  "server/events.ts": lines("export class BookLent {}"),
  "server/ledger.ts": lines("export interface Ledger {", "  record(book: string): void;", "}"),
  "server/sql-ledger.ts": lines(
    'import type { Ledger } from "./ledger";',
    "export class SqlLedger implements Ledger {",
    "  record(book: string) {",
    '    sql.run("INSERT INTO lent VALUES (?)", book);',
    "  }",
    "}",
  ),
  "server/receipts.ts": lines(
    'import type { BookLent } from "./events";',
    "export function onLent(event: BookLent) {",
    "  const text = String(event);",
    "  office.printReceipt(text);",
    "}",
  ),
  "server/printer.ts": lines("export class Printer {", "  printReceipt(text) {", "    paper.feed(text);", "  }", "}"),
  "server/fines.ts": lines("export function chargeFine(card) {", "  return card.days * 2;", "}"),
  "web/button.ts": lines("export function borrowButton(book) {", '  return http.post("/loans", book);', "}"),
  "test/loans.test.ts": lines('import { lendBook } from "../server/loans";', 'it("lends a book", () => lendBook({}));'),
};

const { workspace } = await extractedWorkspace({ library: LIBRARY });
const retriever = await openRetriever({ workspace });
afterAll(() => retriever.close());
const ask = (question) => retriever.retrieve(question, { planner: "local", feedback: false });

test("a route leads to the database in call order, through an interface, each step cited", async () => {
  const { flow, answer, confidence } = await ask("How does POST /api/loans get to the database?");
  expect(titles(flow).slice(0, 5)).toEqual(["routes.ts", "lendBook", "checkCard", "Ledger.record", "SqlLedger.record"]);
  expect(flow[3]).toMatchObject({ depth: 2, from: flow[1].node_id, link: "calls", at: "server/loans.ts:7" });
  expect(flow[4]).toMatchObject({ from: flow[3].node_id, link: "is implemented by" });
  expect([titles(answer), confidence]).toEqual([titles(flow), "MEDIUM"]);
  expect(titles(flow)).not.toContain("chargeFine");
  expect(flowLines(flow).join("\n")).toContain("lendBook (2) calls it at server/loans.ts:7");
});

test("plain words find the start, and a request and an event are followed as inferred steps", async () => {
  const { flow } = await ask("Walk me from the borrow button to the printed receipt");
  const inferred = flow.filter((step) => step.inferred).map(({ link, title }) => `${link} ${title}`);
  expect(flow[0].title).toBe("borrowButton");
  expect(inferred.slice(0, 2)).toEqual(["requests lendBook", "sends BookLent to onLent"]);
  expect(titles(flow)).toContain("Printer.printReceipt");
});

test("between two named symbols, only resolved calls are HIGH", async () => {
  const joined = await ask("how does lendBook reach SqlLedger?");
  expect([titles(joined.flow), joined.confidence]).toEqual([["lendBook", "Ledger.record", "SqlLedger.record"], "HIGH"]);
  expect((await ask("how does lendBook reach chargeFine?")).confidence).toBe("LOW");
});

test("a flow of things that the code lacks is no chain", async () => {
  expect((await ask("how does a parcel get from the warehouse to the courier?")).flow).toBeUndefined();
});
