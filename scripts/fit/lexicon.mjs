// Writes data/lexicon.tsv: how much each word says of the code that it describes, and the words nearest to it.
import { writeFileSync } from "node:fs";
import { partsOf, stemOf, termsOf } from "../../src/base/text/terms.js";
import { wordsOf } from "../../src/base/text/words.js";
import { readModel } from "../../src/index/search/semantic/model.js";
import { dot, fitLogistic, mean, sigmoid } from "./algebra.mjs";
import { embedWords } from "./embed-words.mjs";
import { commitsIn } from "./history.mjs";
import { codeIn, isPlainWord } from "./texts.mjs";

const COMMITS = 6000;
const MAX_CHANGED = 3;
/** One repository's jargon must not decide a word's weight, so it counts for no more commits than this. */
const MOST_PER_REPO = 12;
/** A word's estimate by its meaning counts for this many commits. */
const PRIOR_COMMITS = 10;
const MIN_REPOS = 3;
const RELATED = { most: 14, leastCosine: 0.33 };

export async function main([modelFolder, ...checkouts]) {
  const model = readModel(modelFolder);
  const entries = new Map();
  const entryOf = (term) => {
    if (!entries.has(term)) entries.set(term, { term, spellings: new Map(), repos: 0, asked: 0, found: 0 });
    return entries.get(term);
  };
  for (const checkout of checkouts) countIn(checkout, entryOf);
  const english = Object.keys(model.tokenizer.model.vocab).filter(isPlainWord);
  for (const [rank, word] of english.entries()) entryOf(stemOf(word)).english ??= { word, rank };
  const words = [...entries.values()].filter(({ repos, english }) => english || repos >= MIN_REPOS);
  await embed(words, model);
  estimateWeights(words);
  const inCode = words.filter(({ repos }) => repos >= MIN_REPOS);
  const rows = words.map((word) => {
    const numbers = [word.weight, word.repos / checkouts.length].map(percent);
    return [word.term, ...numbers, relatedTo(word, inCode)].join("\t");
  });
  writeFileSync("data/lexicon.tsv", `#lexicon\t1\n${rows.sort().join("\n")}\n`);
  console.log(`${rows.length} terms, of which ${inCode.length} are common in code.`);
}

const percent = (share) => Math.round(100 * share);

/** Counts how often a word of a commit's message is in the code that it changed, beyond what chance would give. */
function countIn(checkout, entryOf) {
  const files = new Map();
  const spellings = new Map();
  for (const [path, code] of codeIn(checkout)) {
    const text = `${path}\n${code}`;
    files.set(path, new Set(termsOf(text)));
    for (const word of new Set(wordsOf(text)))
      for (const part of partsOf(word)) spellings.set(part, (spellings.get(part) ?? 0) + 1);
  }
  const used = new Set();
  for (const [word, count] of spellings) {
    if (!isPlainWord(word)) continue;
    const entry = entryOf(stemOf(word));
    entry.spellings.set(word, (entry.spellings.get(word) ?? 0) + Math.log1p(count));
    used.add(entry);
  }
  for (const entry of used) entry.repos++;

  const commits = commitsIn(checkout, "HEAD", COMMITS)
    .map(({ message, paths }) => ({ message, changed: paths.flatMap((path) => files.get(path) ?? []), paths }))
    .filter(({ changed, paths }) => changed.length && paths.length <= 2 * MAX_CHANGED && changed.length <= MAX_CHANGED);
  const tallies = new Map();
  commits.forEach(({ message, changed }, i) => {
    const others = [1, 2, 3].map((part) => commits[(i + Math.floor((part * commits.length) / 4)) % commits.length]);
    for (const term of new Set(termsOf(message.slice(0, 600)))) {
      const has = (texts) => Number(texts.some((terms) => terms.has(term)));
      const tally = tallies.get(term) ?? { asked: 0, found: 0, chance: 0 };
      tally.asked++;
      tally.found += has(changed);
      tally.chance += mean(others.map((other) => has(other.changed)));
      tallies.set(term, tally);
    }
  });
  for (const [term, { asked, found, chance }] of tallies) {
    if (asked - chance < 0.5) continue;
    const counted = Math.min(MOST_PER_REPO, asked - chance);
    entryOf(term).asked += counted;
    entryOf(term).found += (counted * Math.max(0, found - chance)) / (asked - chance);
  }
}

/** Each term by its commonest spelling. */
async function embed(words, model) {
  const spellings = words.map((word) => {
    const [commonest] = [...word.spellings].sort((a, b) => b[1] - a[1]);
    return word.repos >= MIN_REPOS ? commonest[0] : word.english.word;
  });
  for (const [i, vector] of (await embedWords(model, spellings)).entries()) words[i].vector = vector;
}

/** Most words are in few commits, or none. They take the weight of words that mean much the same. */
function estimateWeights(words) {
  const inputOf = ({ vector }) => Float64Array.of(1, ...vector);
  const seen = words.filter(({ asked }) => asked > 0);
  const rows = seen.map((word) => ({ x: inputOf(word), y: word.found / word.asked, weight: Math.sqrt(word.asked) }));
  const weights = fitLogistic(rows, 1);
  for (const word of words)
    word.weight = (word.found + PRIOR_COMMITS * sigmoid(dot(weights, inputOf(word)))) / (word.asked + PRIOR_COMMITS);
}

function relatedTo(word, inCode) {
  const near = [];
  for (const other of inCode) {
    const cosine = other === word ? 0 : dot(word.vector, other.vector);
    if (cosine >= RELATED.leastCosine) near.push({ term: other.term, cosine });
  }
  const nearest = near.sort((a, b) => b.cosine - a.cosine).slice(0, RELATED.most);
  return nearest.map(({ term, cosine }) => `${term}:${percent(cosine)}`).join(" ");
}
