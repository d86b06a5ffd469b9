import { expect, test } from "vitest";
import { commentLines } from "../../../src/index/search/comments.js";

// Each line starts with the number that it should get.
test.each([
  ["a.py", ["0def f(x):", '1  """One.', "2", '3  Two."""', "0  return x  # note", "1  # a", "2  # b"]],
  ["a.py", ["0query = run(", '0  """', "0  # select", '0  """', "0)", '0text = """', "0# title", '0"""', "0y = 1"]],
  ["a.py", ["0class A:", "1  r'''One.'''", "0  x = 1"]],
  ["a.ts", ["1/**", "2 * One.", "3 */", "0f(/* a */ 1);", "0/* a */ g();", "1// b", "0#secret = 1;"]],
  ["a.c", ["0#include <a.h>", "0*p = 1;", "1/* a", "2   b */"]],
  ["a.php", ["0#[Route]", "1# a"]],
  ["a.ex", ["0def a,", '1@doc """', "2One.", '3"""', "0def b"]],
  ["a.md", ["0# Title", "0// a"]],
])("comments in %s: %#", (path, marked) => {
  const lines = marked.map((line) => line.slice(1));
  expect(commentLines(path, lines)).toEqual(marked.map((line) => Number(line[0])));
});
