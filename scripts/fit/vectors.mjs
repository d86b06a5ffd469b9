// Fits data/word-vectors.bin, so that a description of some code lies nearer to it than to the rest of its repository.
import { readFileSync, writeFileSync } from "node:fs";
import { seededRandom } from "../../bench/random.mjs";
import { sum } from "../../src/base/collections.js";
import { readModel } from "../../src/index/search/semantic/model.js";
import { addScaled, dot, principalAxes, unit } from "./algebra.mjs";
import { embedWords } from "./embed-words.mjs";
import { readTexts } from "./texts.mjs";

const DIMENSIONS = 128;
const STEPS = 1500;
/** What a cosine is multiplied by before the softmax. */
const SHARPNESS = 13;
/** The share of a text's words that each step leaves out, so that no pair is learned by heart. */
const DROPOUT = 0.25;
/** Adagrad's rate, and the sum of squares that it starts from, for a vector and for a word's two weights. */
const RATE = { vector: 0.015, weight: 0.1 };
const START = { vector: 0.003, weight: 0.3 };

export async function main([modelFolder, checkouts, descriptions]) {
  const model = readModel(modelFolder);
  const rows = readFileSync(descriptions, "utf8").trim().split("\n").map(JSON.parse);
  const { words, nextBatch } = readTexts(checkouts, rows, Object.keys(model.tokenizer.model.vocab));
  await startFrom(model, words);
  const random = seededRandom(1);
  for (let step = 0; step < STEPS; step++) learn(nextBatch(random), random);
  writeFileSync("data/word-vectors.bin", encode(words));
  console.log(`${words.length} words, from ${rows.length} described functions.`);
}

/** A sentence model's vector of each word, reduced to their principal components. */
async function startFrom(model, words) {
  const spellings = words.map(({ spelling }) => spelling);
  const weights = words.map(({ repos }) => 1 + repos);
  const centred = await embedWords(model, spellings);
  const axes = principalAxes(centred, weights, DIMENSIONS);
  words.forEach((word, i) => {
    word.vector = unit(Float32Array.from(axes, (axis) => dot(axis, centred[i])));
    word.squares = { vector: START.vector, question: START.weight, text: START.weight };
  });
}

/** One step on the loss of a softmax over the batch's texts. A text is a list of `[word, amount]`. */
function learn({ questions, texts, answers }, random) {
  const embed = (side) => (text) => {
    const kept = text
      .filter(() => !random.chance(DROPOUT))
      .map(([word, amount]) => [word, amount * word.weights[side]]);
    const vector = new Float32Array(DIMENSIONS);
    for (const [word, amount] of kept) addScaled(vector, word.vector, amount);
    const length = Math.sqrt(dot(vector, vector)) + 1e-6;
    return { side, kept, length, vector: unit(vector), slope: new Float32Array(DIMENSIONS) };
  };
  const [asked, offered] = [questions.map(embed("question")), texts.map(embed("text"))];
  asked.forEach((question, q) => {
    const odds = offered.map(({ vector }) => Math.exp(SHARPNESS * (dot(question.vector, vector) - 1)));
    const all = sum(odds);
    const right = sum(answers[q].map((t) => odds[t]));
    offered.forEach((text, t) => {
      const slope = SHARPNESS * odds[t] * (1 / all - (answers[q].includes(t) ? 1 / right : 0));
      if (Math.abs(slope) < 0.002) return;
      addScaled(question.slope, text.vector, slope);
      addScaled(text.slope, question.vector, slope);
    });
  });
  for (const [word, slopes] of slopesByWord([...asked, ...offered])) {
    for (const side of ["question", "text"]) {
      word.squares[side] += slopes[side] ** 2;
      word.weights[side] *= Math.exp((-RATE.weight * slopes[side]) / Math.sqrt(word.squares[side]));
    }
    word.squares.vector += dot(slopes.vector, slopes.vector) / DIMENSIONS;
    addScaled(word.vector, slopes.vector, -RATE.vector / Math.sqrt(word.squares.vector));
  }
}

/** The loss's slopes for each word's vector, and for the logarithms of its weights. */
function slopesByWord(embedded) {
  const byWord = new Map();
  for (const { side, kept, length, vector, slope } of embedded) {
    // Scaling a sum does not move its cosine.
    addScaled(slope, vector, -dot(slope, vector));
    for (const [word, amount] of kept) {
      if (!byWord.has(word)) byWord.set(word, { vector: new Float32Array(DIMENSIONS), question: 0, text: 0 });
      const slopes = byWord.get(word);
      addScaled(slopes.vector, slope, amount / length);
      slopes[side] += (amount / length) * dot(slope, word.vector);
    }
  }
  return byWord;
}

/** In the layout of `WordVectorsHeader`. A vector is scaled to fill its bytes, and its weights undo that. */
function encode(words) {
  const header = { version: 1, dimensions: DIMENSIONS, terms: words.map(({ term }) => term) };
  const steps = words.map(({ vector }) => Math.max(...vector.map(Math.abs)) / 127);
  const weightsOf = (side) => Float32Array.from(words, ({ weights }, i) => weights[side] * steps[i]);
  const rows = words.map(({ vector }, i) => Int8Array.from(vector, (value) => Math.round(value / steps[i])));
  const blocks = [weightsOf("question"), weightsOf("text"), ...rows].map(({ buffer }) => Buffer.from(buffer));
  return Buffer.concat([Buffer.from(`${JSON.stringify(header)}\n`), ...blocks]);
}
