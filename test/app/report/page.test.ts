import { expect, test } from "vitest";
import { reportNodeIds } from "../../../src/app/report/data.js";
import { renderReport } from "../../../src/app/report/page.js";
import { hostileReport, sampleReport } from "./fixture.js";

const render = ({ retrieval, nodes }) => renderReport(retrieval, nodes);
const tagsOf = (html) => html.match(/<[!/]?[a-z-]+/gi);

test("hostile text adds no tag to the page", () => {
  expect(tagsOf(render(hostileReport()))).toEqual(tagsOf(render(sampleReport())));
});

test("the page carries its data unchanged", () => {
  const report = hostileReport();
  const [, json] = render(report).match(/id="data">(.*?)<\/script>/s);
  expect(JSON.parse(json)).toEqual(report);
});

test("the page holds the graph library with its licence, and stays small", () => {
  const html = render(sampleReport());
  expect(html).toContain("The Cytoscape Consortium");
  expect(html.length).toBeLessThan(600_000);
});

test("every node that the page can show is asked for, once", () => {
  const { retrieval, nodes } = sampleReport();
  expect(reportNodeIds(retrieval).sort()).toEqual(nodes.map(({ node_id }) => node_id).sort());
});
