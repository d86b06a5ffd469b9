import { describe, expect, test } from "vitest";
import { isPage } from "../../../src/sources/documents/html.js";
import { readPdf } from "../../../src/sources/documents/pdf.js";
import { readDocumentText } from "../../../src/sources/documents/read.js";
import { decodeText } from "../../../src/sources/substrate/decode.js";
import { ENCRYPTED, pdfOf } from "../../support/pdf.js";

const read = (format, content) => readDocumentText(format, Buffer.from(content), decodeText(Buffer.from(content)));
const outline = ({ passages }) => passages.map(({ heading, depth, line, endLine }) => [heading, depth, line, endLine]);

describe("PDF", () => {
  test("is read by page, with broken words joined and secrets masked", async () => {
    const token = `ghp_${"a1".repeat(18)}`;
    const pdf = pdfOf([["Refunds are recon-", "ciled nightly."], [], ["Key:", token]], { title: "Ledger" });
    const { title, passages, problem } = await read("pdf", pdf);
    expect([title, problem]).toEqual(["Ledger", undefined]);
    expect(passages).toMatchObject([{ page: 1, text: "Refunds are reconciled nightly." }, { page: 3 }]);
    expect(passages[1].text).not.toContain("a1a1");
  });

  test.each([
    ["scanned", pdfOf([[], []])],
    ["encrypted", ENCRYPTED],
    ["damaged", pdfOf([["Text"]]).subarray(0, 90)],
    ["damaged", ""],
    ["Git LFS", "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n"],
  ])("one that is %s says so", (fault, bytes) => expect(read("pdf", bytes)).rejects.toThrow(fault));

  test("the limits are reported, and the next file is read", async () => {
    const limits = { milliseconds: 30_000, megabytes: 1024, pages: 2 };
    const long = pdfOf(Array.from({ length: 2000 }, () => ["Text"]));
    await expect(readPdf(long, { ...limits, milliseconds: 0, pages: 2000 })).rejects.toThrow("takes over 0 s");
    expect((await readPdf(pdfOf([["a"], ["b"], ["c"]]), limits)).problem).toContain("first 2 of its 3 pages");
    expect((await readPdf(pdfOf([["Cover"], [], []]))).problem).toContain("2 pages of 3 have no text");
  });
});

describe("HTML", () => {
  const page = `<!doctype html><title>Ops &amp; more</title><style>p { color: red }</style>
<nav><a href="x.html">Menu</a></nav><p>Read <b>this</b>
first.<script>track("<p>")</script>
<h2>Roll<i>back</i><a class="headerlink" href="#r">¶</a></h2>
<div hidden><h3>Draft</h3>old</div><!-- note --><span style="display: none">gone</span>
<table><tr><td>caf&eacute;<td>2</table><ul><li>one<li><a href="../a.py">two</a></ul>`;

  test("is its visible text, by heading", async () => {
    expect(await read("html", page)).toEqual({
      title: "Ops & more",
      passages: [
        { text: "Read this first.", line: 1, endLine: 3 },
        {
          heading: "Rollback",
          depth: 2,
          text: "café 2\none\ntwo",
          line: 4,
          endLine: 6,
          links: [{ target: "../a.py", line: 6 }],
        },
      ],
    });
  });

  test.each([
    [true, page],
    [true, "<html><p>To greet someone, write <code>{{ name }}</code> there."],
    [false, "<html><p>Hello there, dear {{ name }}"],
    [false, '<html><p th:text="x">Some sample text here'],
    [false, '<html><body><div id="app"></div><noscript>You need JavaScript for this.</noscript>'],
    [false, "<div><button>Save the order now</button></div>"],
    [false, `<html><p>A small game to play<script>${"move();".repeat(400)}</script>`],
  ])("is a page (%s): %#", async (expected, html) =>
    expect(isPage(html, await read("html", html), false)).toBe(expected),
  );
});

describe("a transcript", () => {
  test("in WebVTT joins cues up to the end of a sentence or a change of speaker", async () => {
    const vtt = `WEBVTT\n\nNOTE not said\n\nSTYLE\n::cue { color: red }\n\nintro\n00:01.000 --> 00:03.500 align:start
<v Ann>We keep <i>the</i> queue\n\n00:03.500 --> 00:05.000\n<v Ann>for R&amp;D\n\n01:00:05.000 --> 01:00:06.000\n<v \
Bo>Fine.\n`;
    expect((await read("transcript", vtt)).passages).toEqual([
      { text: "Ann: We keep the queue for R&D", line: 9, endLine: 13, start_ms: 1000, end_ms: 5000 },
      { text: "Bo: Fine.", line: 15, endLine: 16, start_ms: 3_605_000, end_ms: 3_606_000 },
    ]);
  });

  test("in SubRip is read with no empty lines, and says what it left out", async () => {
    const srt =
      "1\r\n00:00:01,5 --> 00:00:02,000\r\n{\\an8}One.\r\n2\r\n" +
      "00:00:02,000 --> 00:00:03,000\r\n42\r\n\r\n3\r\n0x --> 9\r\nLost";
    const { passages, problem } = await read("transcript", srt);
    expect(passages).toMatchObject([{ text: "One.", start_ms: 1500 }, { text: "42" }]);
    expect(problem).toContain("line 9");
    await expect(read("transcript", "WEBVTT\n")).rejects.toThrow("no cues");
  });

  test("of rolling captions has each line once", async () => {
    const vtt = "WEBVTT\n\n00:01.000 --> 00:02.000\n \nso the\n\n00:02.000 --> 00:03.000\nso the\ncache is cold\n";
    expect((await read("transcript", vtt)).passages).toMatchObject([{ text: "so the cache is cold" }]);
  });
});

test("reStructuredText takes its depths from the order of its styles", async () => {
  const rst =
    "=====\nGuide\n=====\n\nSet ``up``\n----------\nSee :doc:`other`.\n\n----\n" +
    "\n::\n\n  Not\n  ---\n\nUse\n---\n\nDeep\n====\n";
  const document = await read("rst", rst);
  expect(outline(document)).toEqual([
    ["Guide", 1, 1, 4],
    ["Set up", 2, 5, 15],
    ["Use", 2, 16, 18],
    ["Deep", 3, 19, 20],
  ]);
  expect(document.passages[1]).toMatchObject({ textLine: 7, links: [{ target: "other", line: 7 }] });
});

test("AsciiDoc has no heading in a listing or a comment", async () => {
  const adoc = "= Guide\n:toc:\n\n== Run\n----\n== not\n....\n----\n////\n== no\n////\nxref:b.adoc[B]\n\n=== *Stop*\n";
  const document = await read("asciidoc", adoc);
  expect(outline(document)).toEqual([
    ["Guide", 1, 1, 3],
    ["Run", 2, 4, 13],
    ["Stop", 3, 14, 14],
  ]);
  expect(document.passages[1].links).toEqual([{ target: "b.adoc", line: 12 }]);
});

test("AsciiDoc has underlined headings and attributes, and includes no other file", async () => {
  const adoc = "// A note\n= Guide\n:name: Tug\n\ninclude::README.md[]\n\nRun {name} & go\n---------------\nText.\n";
  const document = await read("asciidoc", adoc);
  expect(outline(document).slice(1)).toEqual([
    ["Guide", 1, 2, 6],
    ["Run Tug & go", 2, 7, 9],
  ]);
  expect(document.passages.at(-1)).toMatchObject({ text: "Text.", textLine: 9 });
});

test("reStructuredText that is nested hundreds deep is read", async () => {
  const steps = Array.from({ length: 300 }, (_, i) => `${" ".repeat(2 * i)}- a\n\n`).join("");
  const { passages } = await read("rst", `One\n===\n\n${steps}${"- ".repeat(400)}b\n\nTwo\n===\n`);
  expect(passages.map(({ heading }) => heading)).toEqual(["One", "Two"]);
});
