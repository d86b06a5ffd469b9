import fc from "fast-check";
import { expect, test } from "vitest";
import { framesIn } from "../../../src/query/pasted/stack-trace.js";

const read = (lines) =>
  framesIn(lines.join("\n")).map(({ path = "", line = "", names }) => `${path}:${line} ${names.at(-1) ?? ""}`.trim());

const TRACES = {
  Python: [
    [
      "Traceback (most recent call last):",
      '  File "C:\\My Apps\\kiln\\main.py", line 3, in <module>',
      '  File "/srv/kiln/oven.py", line 9, in fire',
      "    heat(1)",
      "ValueError: cold",
    ],
    ["/srv/kiln/oven.py:9 fire", "C:/My Apps/kiln/main.py:3"],
  ],
  "Python, with a cause": [
    [
      '  File "a.py", line 2, in outer',
      '  File "b.py", line 3, in inner',
      "The above exception was the direct cause of the following exception:",
      '  File "a.py", line 4, in outer',
    ],
    ["b.py:3 inner", "a.py:2 outer", "a.py:4 outer"],
  ],
  pytest: [
    ["tests/test_oven.py:4: in test_fire", "    fire()", "kiln/oven.py:9: in fire", "    heat(1)"],
    ["kiln/oven.py:9 fire", "tests/test_oven.py:4 test_fire"],
  ],
  "the JVM": [
    [
      "java.lang.IllegalStateException: cold",
      "\tat app//org.kiln.Shop.lambda$open$0(Shop.java:7) ~[kiln.jar:1.0]",
      "Caused by: java.io.IOException",
      "\tat org.kiln.Oven$Door.<init>(Oven.kt:12)",
      "\t... 3 more",
    ],
    ["org/kiln/Oven.kt:12 constructor", "org/kiln/Shop.java:7 open"],
  ],
  Node: [
    [
      "    at Oven.fire [as run] (/app/dist/oven.js:9:3)",
      "    at async file:///app/main.mjs:2:1",
      "    at Object.<anonymous> (/app/(shop)/[id]/page.tsx:5:1)",
    ],
    ["/app/dist/oven.js:9 fire", "file:///app/main.mjs:2", "/app/(shop)/[id]/page.tsx:5"],
  ],
  Firefox: [["fire@http://localhost:3000/src/oven.ts?t=17:9:3"], ["http://localhost:3000/src/oven.ts:9 fire"]],
  Go: [
    [
      "goroutine 1 [running]:",
      "example.org/kiln/oven.(*Oven).Fire.func1({0x1, 0x2})",
      "\t/build/oven/oven.go:9 +0x1d",
      "main.main()",
      "\t/build/main.go:4 +0x2",
    ],
    ["/build/oven/oven.go:9 Fire", "/build/main.go:4 main"],
  ],
  Rust: [
    [
      "thread 'main' panicked at src/oven.rs:9:5:",
      "   3: <kiln::oven::Oven as kiln::Heat>::fire::{{closure}}",
      "             at ./src/oven.rs:9:5",
      "   4: kiln::main::h0123456789abcdef",
    ],
    ["src/oven.rs:9", "./src/oven.rs:9 fire", ": main"],
  ],
  ".NET": [
    [
      "   at Kiln.Oven.<FireAsync>d__4.MoveNext() in C:\\My Apps\\Oven.cs:line 9",
      "   at Kiln.Shop.<>c__DisplayClass1_0.<Open>b__0(Int32 n) in /src/Shop.cs:line 4",
      "   at Kiln.Shelf`1.Take[T](String name)",
    ],
    ["C:/My Apps/Oven.cs:9 FireAsync", "/src/Shop.cs:4 Open", ": Take"],
  ],
  Ruby: [
    ["/app/lib/oven.rb:9:in `block (2 levels) in fire!'", "\tfrom /app/shop.rb:4:in 'Kiln::Shop#open'"],
    ["/app/lib/oven.rb:9 fire!", "/app/shop.rb:4 open"],
  ],
  PHP: [
    [
      "PHP Fatal error:  Uncaught Exception: cold in /www/Oven.php:9",
      "#0 /www/Shop.php(4): Kiln\\Oven->fire('a')",
      "#1 /www/index.php(2): Kiln\\Shop::open()",
      "#2 {main}",
    ],
    ["/www/Oven.php:9 fire", "/www/Shop.php:4 open", "/www/index.php:2"],
  ],
  Elixir: [["    (kiln 0.1.0) lib/oven.ex:9: Kiln.Oven.fire/2"], ["lib/oven.ex:9 fire"]],
};

test.each(Object.entries(TRACES))("%s: innermost first", (_, [lines, frames]) => {
  expect(read(lines)).toEqual(frames);
});

test.each(Object.entries(TRACES))("%s: behind a logger's prefix", (_, [lines, frames]) => {
  expect(read(lines.map((line) => `web-1  | 2031-02-03T04:05:06.789Z ${line}`))).toEqual(frames);
});

test("any run of a trace's pieces is read without an error, into frames that do not overlap", () => {
  const pieces = Object.values(TRACES).flatMap(([lines]) => lines.flatMap((line) => line.split(/(?=[ (:])/)));
  const property = fc.property(fc.array(fc.constantFrom(...pieces, "\n"), { maxLength: 60 }), (parts) => {
    const frames = framesIn(parts.join("")).sort((a, b) => a.start - b.start);
    expect(frames.every((frame, i) => frame.start >= (frames[i - 1]?.end ?? 0))).toBe(true);
  });
  fc.assert(property, { seed: 3, numRuns: 200 });
});
