import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { shellCommand } from "../../src/base/shell.js";

test("a shell reads each word of a command back as it was", () => {
  const words = ["plain", "two words", "it's", "$price and `date`", 'a "quote"', "a\\b", "ends in \\", "it's $5!", ""];
  const printed = execFileSync("sh", ["-c", shellCommand(["printf", "%s\\n", ...words])], { encoding: "utf8" });
  expect(printed.split("\n").slice(0, -1)).toEqual(words);
});

test("an ordinary question is in double quotes, which Windows takes too", () => {
  expect(shellCommand(["retrieve", "What's a cart?", "--repo", "shop"])).toBe(`retrieve "What's a cart?" --repo shop`);
});
