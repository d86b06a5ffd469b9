// The share of a build that needs every file at once: join the parts, find the mentions, invert the words.
// Each step takes over from the earlier generation whatever the changed files cannot have touched.
import { at } from "../../base/collections.js";
import type { Vocabulary } from "../../base/text/vocabulary.js";
import type { Problem } from "../../sources/substrate/records.js";
import { forEachMentionEdge } from "../graph/mention-edges.js";
import { clashProblem } from "../graph/merge.js";
import { carryOver, invert, PASSAGE } from "../search/postings.js";
import { type BlockContent, type Blocks, bytesOf, integersOf, jsonBytes, jsonOf, numbersOf } from "./blocks.js";
import { EdgeWriter } from "./edge-store.js";
import { findMentions } from "./mention-store.js";
import { type Outline, outlineOf } from "./outline.js";
import type { Layout, ParsedFile } from "./parsed-file.js";
import type { Earlier, Parsed } from "./parsed-store.js";
import { PassageList, type StoredNode } from "./passage-list.js";
import { readLists, writeLists } from "./table.js";

interface Linked {
  content: BlockContent;
  nodes: StoredNode[];
  problemCount: number;
  /** The share of the vocabulary that some file still uses. */
  liveWords: number;
}

export function link(parsed: Parsed, repo: string, listingProblems: readonly Problem[], earlier?: Earlier): Linked {
  const { files, vocabulary } = parsed;
  const layouts = files.map(({ content }) => jsonOf<Layout>(content.read("layout")));
  const outline = outlineOf(parsed, layouts, repo, earlier?.blocks);
  const list = new PassageList(outline, files, layouts);
  const { nodes, passages } = list;
  const moved = earlier && { blocks: earlier.blocks, passages: list.match(earlier.blocks) };

  const edges = new EdgeWriter(nodes.length);
  for (const edge of outline.assembly.edges) edges.add(edge);
  const { words } = vocabulary;
  const wordCounts = countWords(parsed, outline, earlier);
  const mentions = findMentions(outline, list, words, earlier?.blocks);
  const corpus = { nodes, referents: mentions.referents, words, wordCounts };
  forEachMentionEdge(passages, mentions, corpus, (edge) => edges.add(edge));

  const problems = [
    ...listingProblems,
    ...layouts.flatMap((layout) => layout.problems),
    ...outline.assembly.clashes.map((clash) => clashProblem(clash, at(nodes, clash.node))),
  ];
  return {
    content: {
      nodes: jsonBytes(nodes),
      problems: jsonBytes(problems),
      "words.counts": bytesOf(wordCounts),
      ...outline.content,
      ...list.write(),
      ...writeLists("mentions", mentions),
      ...edges.write(),
      ...writeIndex(list, vocabulary, moved),
    },
    nodes,
    problemCount: problems.length,
    liveWords: wordCounts.reduce((live, count) => live + Number(count > 0), 0) / wordCounts.length,
  };
}

/** By word id: the earlier counts, less what is gone and with what is new. */
function countWords({ files, vocabulary }: Parsed, outline: Outline, earlier: Earlier | undefined): Uint32Array {
  const counts = new Uint32Array(vocabulary.words.size);
  const count = (words: Uint32Array, step: number): void => {
    for (let i = 0; i < words.length; i++) (counts[words[i] as number] as number) += step;
  };
  const countFile = ({ content }: ParsedFile, step: number): void => count(numbersOf(content.read("words")), step);
  if (earlier) {
    counts.set(numbersOf(earlier.blocks.read("words.counts")));
    const kept = new Set(files.map(({ content }) => content));
    for (const file of earlier.files) if (!kept.has(file.content)) countFile(file, -1);
    if (!outline.kept) count(readLists(earlier.blocks, "heads").values, -1);
  }
  for (const file of files) if (file.content.before === undefined) countFile(file, 1);
  if (!outline.kept) count(outline.heads.values, 1);
  return counts;
}

const NO_WORDS = new Uint32Array();

function writeIndex(
  list: PassageList,
  vocabulary: Vocabulary,
  moved: { blocks: Blocks; passages: Int32Array } | undefined,
): BlockContent {
  const fresh = invert(
    list.passages.map((passage) => (passage.before < 0 ? list.wordsOf(passage) : NO_WORDS)),
    vocabulary,
  );
  const tableBefore = moved ? integersOf(moved.blocks.read("passages")) : [];
  const table = new Int32Array(list.passages.length * PASSAGE.width);
  list.passages.forEach(({ node, section, start, end, before }, i) => {
    const row = i * PASSAGE.width;
    table[row + PASSAGE.node] = node;
    table[row + PASSAGE.section] = section;
    table[row + PASSAGE.start] = start;
    table[row + PASSAGE.end] = end;
    table[row + PASSAGE.terms] =
      before < 0 ? at(fresh.lengths, i) : at(tableBefore, before * PASSAGE.width + PASSAGE.terms);
  });
  const postings = moved ? carryOver(readLists(moved.blocks, "terms"), moved.passages, fresh) : fresh;
  return { passages: bytesOf(table), ...writeLists("terms", postings) };
}
