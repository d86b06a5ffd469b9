import { expect, test } from "vitest";
import { MOST_DRAWN, sceneOf } from "../../../../src/app/report/browser/scene.js";
import { edge, sampleReport } from "../fixture.js";

test("each node has its role, and the iterations that met it", () => {
  expect(sceneOf(sampleReport()).nodes).toEqual(
    expect.arrayContaining([
      { id: "sweeper", role: "answer", met: [1] },
      { id: "ledger", role: "read", met: [0, 1] },
      { id: "feature", role: "passed", met: [0] },
      { id: "ghost", role: "stub", met: [0] },
    ]),
  );
});

test("an edge walked twice is drawn once, and apart from an inferred twin", () => {
  const report = sampleReport();
  report.retrieval.trace[0].walked = [edge("ledger", "USES", "sweeper")];
  report.retrieval.trace[1].walked = [edge("ledger", "USES", "sweeper"), edge("ledger", "USES", "sweeper", true)];
  expect(sceneOf(report).edges).toMatchObject([
    { inferred: false, met: [0, 1] },
    { inferred: true, met: [1] },
  ]);
});

test("a long set keeps its anchor, and counts what is left out", () => {
  const report = sampleReport();
  const members = Array.from({ length: 300 }, (_, index) => `member-${index}`);
  report.retrieval.answer = members.map((node_id) => ({ node_id }));
  report.retrieval.trace = [{ read: [], added: members, walked: members.map((id) => edge("anchor", "EXPOSES", id)) }];
  const { nodes, edges, omitted } = sceneOf(report);
  expect(nodes.map(({ id }) => id)).toContain("anchor");
  expect([nodes.length, edges.length, omitted]).toEqual([MOST_DRAWN, MOST_DRAWN - 1, 301 - MOST_DRAWN]);
});
