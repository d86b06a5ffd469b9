// The share of a build that needs every file at once: join the parts, find the mentions, invert the words.
// It reads no text, and runs whole after any change, so an update equals a cold build by construction.
import { at } from "../base/collections.js";
import { digest } from "../base/digest.js";
import { assemble } from "../graph/assemble.js";
import { MENTIONS, MentionFinder } from "../graph/mentions.js";
import type { Edge, GraphNode } from "../graph/model.js";
import { collectNames } from "../graph/names.js";
import { factsText, titleText } from "../search/fields.js";
import { FACTS_SECTION, invert, PASSAGE, TITLE_SECTION } from "../search/postings.js";
import type { Problem } from "../substrate/records.js";
import type { Vocabulary } from "../text/vocabulary.js";
import { type BlockContent, bytesOf, jsonBytes, jsonOf, numbersOf } from "./blocks.js";
import { writeEdges } from "./edge-store.js";
import type { ParsedRecords } from "./parsed-file.js";
import { type Parsed, pieceStarts } from "./parsed-store.js";
import { writeMapTable, writeTable } from "./table.js";

/** Where one part's sections lie in the `texts` block, and the file that they are from. */
export type TextPlace = [file: number, start: number, end: number];

export interface StoredNode extends GraphNode {
  texts: TextPlace[];
}

interface Passage {
  node: number;
  section: number;
  start: number;
  end: number;
  words: Uint32Array;
  /** Where a mention in it is cited. Code and facts have none: their links are asserted. */
  cited?: { file: string; line: number; exact: boolean };
}

export interface Linked {
  content: BlockContent;
  problemCount: number;
  /** The share of the vocabulary that some file still uses. */
  liveWords: number;
}

export function link(parsed: Parsed, repo: string, earlierProblems: readonly Problem[]): Linked {
  const { vocabulary } = parsed;
  const records = parsed.files.map(({ file, fromSource, records }) => ({
    file,
    fromSource,
    ...jsonOf<ParsedRecords>(records),
  }));
  const assembled = assemble(records, repo);
  const textStarts = pieceStarts(parsed.files, "texts");
  const passages: Passage[] = [];

  const nodes = assembled.nodes.map((head): StoredNode => {
    const node = head.index;
    if (!head.stub) {
      const cited = head.location ? undefined : { file: head.file, line: head.line, exact: false };
      passages.push(
        { node, section: TITLE_SECTION, start: 0, end: 0, words: vocabulary.encode(titleText(head)), cited },
        { node, section: FACTS_SECTION, start: 0, end: 0, words: vocabulary.encode(factsText(head)) },
      );
    }
    const texts: TextPlace[] = [];
    const digests: string[] = [];
    let firstSection = 0;
    for (const [f, p] of at(assembled.partsOf, node)) {
      const { file, fromSource, parts } = at(records, f);
      const part = at(parts, p);
      const fileWords = numbersOf(at(parsed.files, f).words);
      for (const [section, start, end, range, line, exact] of part.passages) {
        const cited = fromSource ? undefined : { file, line, exact: exact === 1 };
        passages.push({
          node,
          section: firstSection + section,
          start,
          end,
          words: fileWords.subarray(...range),
          cited,
        });
      }
      if (part.sectionCount) texts.push([f, at(textStarts, f) + part.text[0], at(textStarts, f) + part.text[1]]);
      if (!fromSource) digests.push(part.digest);
      firstSection += part.sectionCount;
    }
    return { ...head, digest: digests.length === 1 ? at(digests, 0) : digest(digests.join()), texts };
  });

  const names = collectNames(nodes);
  const wordCounts = countWords(passages, vocabulary);
  const finder = new MentionFinder(names, vocabulary, wordCounts, (node) => !at(nodes, node).location);
  const edges = assembled.edges.toSorted((a, b) => Number(a.inferred) - Number(b.inferred));
  addMentions(edges, passages, finder, nodes.length);

  const index = invert(
    passages.map(({ words }) => words),
    vocabulary.saved,
  );
  const problems = [...earlierProblems, ...records.flatMap((file) => file.problems), ...assembled.problems];
  return {
    content: {
      nodes: jsonBytes(nodes),
      problems: jsonBytes(problems),
      passages: bytesOf(passageTable(passages, index.lengths)),
      ...writeEdges(edges, nodes.length),
      ...writeMapTable("names", names),
      ...writeTable("terms", vocabulary.saved.terms, index.starts, index.postings),
    },
    problemCount: problems.length,
    liveWords: wordCounts.reduce((live, count) => live + Number(count > 0), 0) / wordCounts.length,
  };
}

function countWords(passages: readonly Passage[], vocabulary: Vocabulary): Uint32Array {
  const counts = new Uint32Array(vocabulary.saved.words.length);
  for (const { words } of passages) {
    for (let i = 0; i < words.length; i++) (counts[words[i] as number] as number)++;
  }
  return counts;
}

/** One edge for each node that a node names, cited where it first does. */
function addMentions(edges: Edge[], passages: readonly Passage[], finder: MentionFinder, nodeCount: number): void {
  const lastMentionedBy = new Int32Array(nodeCount).fill(-1);
  for (const { node: source, words, cited } of passages) {
    if (!cited) continue;
    finder.scan(words, (targets, lineOffset) => {
      // A node that uses its own name means itself, and not its namesakes.
      if (targets.includes(source)) return;
      for (const target of targets) {
        if (lastMentionedBy[target] === source) continue;
        lastMentionedBy[target] = source;
        const line = cited.line + (cited.exact ? lineOffset : 0);
        edges.push({ source, target, type: MENTIONS, inferred: true, file: cited.file, line });
      }
    });
  }
}

function passageTable(passages: readonly Passage[], lengths: Uint32Array): Int32Array {
  const table = new Int32Array(passages.length * PASSAGE.width);
  passages.forEach(({ node, section, start, end }, i) => {
    table.set([node, section, start, end, at(lengths, i)], i * PASSAGE.width);
  });
  return table;
}
