import { expect, test } from "vitest";
import { open } from "../../support/checkouts.js";
import { graphWorkspace } from "../../support/ontology.js";

const NOTES = {
  ja: "閉店後に倉庫の扉を施錠します。",
  zh: "取消订单之后自动退还钱给顾客。",
  ko: "매일 아침 화분에 물을 줍니다.",
  other: "건물 입구",
};

test.each([
  ["扉", ["ja"]],
  ["扉はどこ", ["ja"]],
  ["钱", ["zh"]],
  ["물", ["ko"]],
  ["물은 언제", ["ko"]],
  ["订单", ["zh"]],
  // Its characters are there, but the word is not.
  ["单独", []],
])("%s finds %j", async (word, ids) => {
  const nodes = Object.entries(NOTES).map(([id, text]) => ({ id, label: "Note", title: "note", text }));
  const { results } = await (await open(graphWorkspace(nodes))).search(word);
  expect(results.map(({ node_id }) => node_id)).toEqual(ids);
});
