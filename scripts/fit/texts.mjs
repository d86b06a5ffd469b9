// The words that get a vector, and batches of descriptions and commit messages with the code that each is about.
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { times } from "../../bench/random.mjs";
import { compareText, groupBy, perObject, remembering, unique } from "../../src/base/collections.js";
import { kindOfPath } from "../../src/base/path-kinds.js";
import { inverseFrequency } from "../../src/base/text/bm25.js";
import { STOP_WORDS } from "../../src/base/text/stop-words.js";
import { partsOf, stemOf } from "../../src/base/text/terms.js";
import { wordsOf } from "../../src/base/text/words.js";
import { lexiconEntry } from "../../src/index/search/lexicon.js";
import { commitsIn, git } from "./history.mjs";

export const CODE =
  /\.(py|go|[jt]sx?|vue|svelte|php|rb|erb|haml|java|kt|cs|razor|cshtml|rs|c|h|cpp|html|twig|swift|ex)$/;
const MAX_FILE_BYTES = 200_000;
const COMMITS = 4000;
const MAX_CHANGED = 4;
/** A word that is not English must be in the code of this many repositories, or in as many descriptions. */
const MIN_USES = 4;
const MAX_RARITY = 6;
const WINDOW_LINES = 22;
const BATCH = { pairs: 200, distractors: 250 };

export const isPlainWord = (word) => /^[a-z]{2,20}$/.test(word) && !STOP_WORDS.has(word);

/** Each product file's text, by its path. */
export function codeIn(checkout) {
  const isSmall = (path) => statSync(join(checkout, path), { throwIfNoEntry: false })?.size < MAX_FILE_BYTES;
  const paths = git(checkout, "ls-files")
    .split("\n")
    .filter((path) => CODE.test(path) && kindOfPath(path) === "product" && isSmall(path));
  return new Map(paths.map((path) => [path, readFileSync(join(checkout, path), "utf8")]));
}

/** A row is `{ repo, path, line, descriptions }`, and its checkout is `CHECKOUTS/repo`. */
export function readTexts(checkouts, rows, english) {
  const byTerm = new Map();
  const wordOf = (term) => {
    if (!byTerm.has(term)) byTerm.set(term, { term, spellings: new Map(), repos: 0, described: 0, rarity: 0 });
    return byTerm.get(term);
  };
  const wordsIn = remembering((written) =>
    partsOf(written)
      .filter(isPlainWord)
      .map((part) => {
        const word = wordOf(stemOf(part));
        word.spellings.set(part, (word.spellings.get(part) ?? 0) + 1);
        return word;
      }),
  );
  const read = (text) => wordsOf(text).flatMap(wordsIn);
  const repos = [...groupBy(rows, ({ repo }) => repo)].map(([name, own]) => readRepo(join(checkouts, name), own, read));
  const known = new Set(english.filter(isPlainWord).flatMap(read));
  const words = [...byTerm.values()].filter(
    (word) => known.has(word) || Math.max(word.repos, word.described) >= MIN_USES,
  );
  for (const word of words) {
    [[word.spelling]] = [...word.spellings].sort((a, b) => b[1] - a[1]);
    const { necessity } = lexiconEntry(word.term);
    // Where a repository lacks a word, it is as rare as can be.
    const rarity = (word.rarity + MAX_RARITY * (repos.length - word.repos)) / repos.length;
    word.weights = { question: necessity * Math.sqrt(Math.min(4, rarity)), text: Math.sqrt(necessity) * rarity };
  }
  const kinds = [descriptionBatch, descriptionBatch, descriptionBatch, paraphraseBatch, commitBatch];
  return {
    words: words.sort((a, b) => compareText(a.term, b.term)),
    nextBatch: (random) => random.pick(kinds)(random.pick(repos), random),
  };
}

function readRepo(checkout, rows, read) {
  const files = new Map();
  for (const [path, text] of codeIn(checkout)) {
    const [name, ...folders] = path
      .replace(/\.\w+$/, "")
      .split("/")
      .reverse();
    files.set(path, { name: read(`${name} ${name} ${folders.slice(0, 2)}`), lines: text.split("\n").map(read) });
  }
  const holders = new Map();
  for (const { name, lines } of files.values())
    for (const word of new Set([...name, ...lines.flat()])) holders.set(word, (holders.get(word) ?? 0) + 1);
  for (const [word, count] of holders) {
    word.repos++;
    word.rarity += Math.min(MAX_RARITY, inverseFrequency(files.size, count));
  }
  const described = rows
    .filter(({ path }) => files.has(path))
    .map(({ path, line, descriptions }) => ({ file: files.get(path), line, descriptions: descriptions.map(read) }));
  for (const { descriptions } of described) for (const word of new Set(descriptions.flat())) word.described++;
  const commits = commitsIn(checkout, "HEAD", COMMITS)
    .map(({ message, paths }) => ({
      message: read(message.slice(0, 300)),
      changed: paths.flatMap((path) => files.get(path) ?? []),
    }))
    .filter(({ message, changed }) => message.length > 2 && changed.length > 0 && changed.length <= MAX_CHANGED);
  return { files: [...files.values()], described, commits };
}

const sample = (items, count, random) => (items.length ? unique(times(count, () => random.pick(items))) : []);

/** As `[word, amount]`, with the amount that the index gives. */
function amounts(words) {
  const counts = new Map();
  for (const word of words) if (word.weights) counts.set(word, (counts.get(word) ?? 0) + 1);
  return [...counts].map(([word, count]) => [word, Math.log1p(count)]);
}

const windowAt = ({ name, lines }, start) => amounts(name.concat(...lines.slice(start, start + WINDOW_LINES)));

function descriptionBatch({ files, described }, random) {
  const chosen = sample(described, BATCH.pairs, random);
  const others = sample(files, BATCH.distractors, random).filter((file) => !chosen.some((one) => one.file === file));
  return {
    questions: chosen.map(({ descriptions }) => amounts(random.pick(descriptions))),
    texts: [
      ...chosen.map(({ file, line }) => windowAt(file, Math.max(0, line - 3))),
      ...others.map((file) =>
        windowAt(file, Math.floor(random.next() * Math.max(0, file.lines.length - WINDOW_LINES))),
      ),
    ],
    answers: chosen.map((_, i) => [i]),
  };
}

/** Two descriptions of one function, which is what a question and a note are to each other. */
function paraphraseBatch({ described }, random) {
  const chosen = sample(described, 2 * BATCH.pairs, random).map(({ descriptions }) => {
    const asked = random.pick(descriptions);
    const others = descriptions.filter((other) => other !== asked);
    return [asked, random.pick(others) ?? asked].map(amounts);
  });
  return {
    questions: chosen.map(([asked]) => asked),
    texts: chosen.map(([, other]) => other),
    answers: chosen.map((_, i) => [i]),
  };
}

function commitBatch({ commits }, random) {
  const chosen = sample(commits, BATCH.pairs, random);
  const files = unique(chosen.flatMap(({ changed }) => changed));
  return {
    questions: chosen.map(({ message }) => amounts(message)),
    texts: files.map(wholeOf),
    answers: chosen.map(({ changed }) => changed.map((file) => files.indexOf(file))),
  };
}

const wholeOf = perObject(({ name, lines }) => amounts([...name, ...name, ...name, ...lines.flat()]));
