import { expect, test } from "vitest";
import { reportNodeIds } from "../../../src/app/report/data.js";
import { renderReport } from "../../../src/app/report/page.js";
import { hostileReport, sampleReport } from "./fixture.js";

const tagsOf = (html) => html.match(/<[!/]?[a-z-]+/gi);

test("hostile text adds no tag to the page", () => {
  expect(tagsOf(renderReport(hostileReport()))).toEqual(tagsOf(renderReport(sampleReport())));
});

test("the page carries its data unchanged", () => {
  const report = hostileReport();
  const [, json] = renderReport(report).match(/id="data">(.*?)<\/script>/s);
  expect(JSON.parse(json)).toEqual(report);
});

test("the page stays small", () => {
  expect(renderReport(sampleReport()).length).toBeLessThan(60_000);
});

test("every node that the page can show is asked for, once", () => {
  const { retrieval, nodes } = sampleReport();
  expect(reportNodeIds(retrieval).sort()).toEqual(nodes.map(({ node_id }) => node_id).sort());
});
