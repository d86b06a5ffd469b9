// A vector for each common word, fitted so that a description of some code lies near that code. A text's vector is
// the weighted sum of its words', so no model has to run. `npm run fit -- vectors` writes the data.
import { dot, firstWhere, lazy, remembering } from "../../base/collections.js";
import { readData } from "../../base/data.js";
import { termsOf } from "../../base/text/terms.js";

/** A word counts for one amount in a question, and for another in the text that is searched. */
export type Side = "question" | "text";

/** The file is this as a line of JSON, then a float for each term on each side, then a byte for each coordinate. */
export interface WordVectorsHeader {
  version: 1;
  dimensions: number;
  /** Sorted. */
  terms: string[];
}

const table = lazy(() => {
  const file = readData("word-vectors.bin");
  const start = file.indexOf("\n") + 1;
  const { dimensions, terms }: WordVectorsHeader = JSON.parse(file.toString("latin1", 0, start));
  const weightsAt = (side: number): Float32Array => {
    const from = file.byteOffset + start + 4 * side * terms.length;
    return new Float32Array(file.buffer.slice(from, from + 4 * terms.length));
  };
  const values = new Int8Array(file.buffer, file.byteOffset + start + 8 * terms.length, terms.length * dimensions);
  return { dimensions, terms, values, weights: { question: weightsAt(0), text: weightsAt(1) } };
});

export const dimensions = (): number => table().dimensions;

/** -1 for a term that has no vector. */
export function wordRowOf(term: string): number {
  const { terms } = table();
  const row = firstWhere(terms.length, (i) => (terms[i] as string) >= term);
  return terms[row] === term ? row : -1;
}

const knownRowOf = remembering(wordRowOf);

/** Adds a word that is used `count` times. */
export function addWord(vector: Float32Array, row: number, count: number, side: Side): void {
  const { values, weights } = table();
  const weight = Math.log1p(count) * (weights[side][row] as number);
  for (let i = 0, from = row * vector.length; i < vector.length; i++)
    vector[i] = (vector[i] as number) + weight * (values[from + i] as number);
}

export const lengthOf = (vector: Float32Array): number => Math.sqrt(dot(vector, vector));

/** How much a word moves a question's vector. Undefined for a term that has no vector. */
export function importanceOf(term: string): number | undefined {
  const [vector, row] = [new Float32Array(dimensions()), wordRowOf(term)];
  if (row < 0) return undefined;
  addWord(vector, row, 1, "question");
  return lengthOf(vector);
}

/** A question's: of length 1, or all zeros if no word has a vector. `respell` is tried on a term that has none. */
export function vectorOf(text: string, respell: (term: string) => string = String): Float32Array {
  const vector = new Float32Array(dimensions());
  const length = sumWords(vector, text, "question", respell) || 1;
  return vector.map((value) => value / length);
}

const spare = lazy(() => new Float32Array(dimensions()));

/** The cosine of a text that is searched with a vector of length 1. It allocates none, as it is asked of many. */
export function cosineWithText(unit: Float32Array, text: string): number {
  const length = sumWords(spare().fill(0), text, "text", String) || 1;
  return dot(unit, spare()) / length;
}

/** Returns the length of the sum. */
function sumWords(vector: Float32Array, text: string, side: Side, respell: (term: string) => string): number {
  const counts = new Map<number, number>();
  for (const term of termsOf(text)) {
    const row = knownRowOf(knownRowOf(term) < 0 ? respell(term) : term);
    if (row >= 0) counts.set(row, (counts.get(row) ?? 0) + 1);
  }
  for (const [row, count] of counts) addWord(vector, row, count, side);
  return lengthOf(vector);
}
