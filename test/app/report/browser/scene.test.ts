import { expect, test } from "vitest";
import { layOutGraph } from "../../../../src/app/report/browser/layout.js";
import { sceneOf } from "../../../../src/app/report/browser/scene.js";
import { edge, sampleReport } from "../fixture.js";

const ROOM = 16;

test("each node has its role", () => {
  const roles = Object.fromEntries(sceneOf(sampleReport(), ROOM).nodes.map(({ id, role }) => [id, role]));
  expect(roles).toMatchObject({ sweeper: "answer", ledger: "read", feature: "passed", ghost: "stub" });
});

test("a later iteration draws what it added, even with no edge, and marks what it had found before", () => {
  const report = sampleReport();
  report.retrieval.trace[1].added.push("loner");
  const { nodes } = sceneOf(report, ROOM, 1);
  const ids = (wanted) => nodes.flatMap(({ id, isEarlier }) => (isEarlier === wanted ? id : [])).sort();
  expect([ids(false), ids(true)]).toEqual([
    ["late", "loner", "sweeper"],
    ["ledger", "race"],
  ]);
});

test("an edge walked twice is drawn once, and apart from an inferred twin", () => {
  const report = sampleReport();
  report.retrieval.trace[0].walked = [edge("ledger", "USES", "sweeper")];
  report.retrieval.trace[1].walked = [edge("ledger", "USES", "sweeper"), edge("ledger", "USES", "sweeper", true)];
  expect(sceneOf(report, ROOM).edges).toMatchObject([{ inferred: false }, { inferred: true }]);
});

test("a long set keeps its anchor, and counts what is left out", () => {
  const report = sampleReport();
  const members = Array.from({ length: 300 }, (_, index) => `member-${index}`);
  report.retrieval.answer = members.map((node_id) => ({ node_id }));
  report.retrieval.trace = [{ read: [], added: members, walked: members.map((id) => edge("anchor", "EXPOSES", id)) }];
  const { nodes, edges, total } = sceneOf(report, ROOM);
  expect(nodes.map(({ id }) => id)).toContain("anchor");
  expect([nodes.length, edges.length, total]).toEqual([ROOM, ROOM - 1, 301]);
});

test.each([2, 3, 4])("in %i columns, no two nodes overlap, and linked ones are neighbours", (columns) => {
  const links = [
    [0, 7],
    [1, 6],
    [2, 5],
  ];
  const { points, rows } = layOutGraph(8, links, columns);
  for (const [index, { x, y }] of points.entries()) {
    expect(x >= 0.5 && x <= columns - 0.5 && y >= 0 && y < rows).toBe(true);
    expect(points.findIndex((other) => other.y === y && Math.abs(other.x - x) < 1)).toBe(index);
  }
  for (const [a, b] of links)
    expect(Math.hypot(points[a].x - points[b].x, points[a].y - points[b].y)).toBeLessThan(2.1);
});
