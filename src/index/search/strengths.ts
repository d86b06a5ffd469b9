// BM25 by MiniSearch. A term's strength in a passage depends only on the field, the term's count and the
// passage's length. Most uses share that shape with many others, so each shape is scored once.
import MiniSearch, { type AsPlainObject } from "minisearch";
import { at } from "../../base/collections.js";

export const FIELDS = ["title", "facts", "body"] as const;
const SATURATION = 1.2;
const LENGTH_NORMALISATION = 0.75;
const TITLE_WEIGHT = 1.3;
const FACTS_WEIGHT = 0.7;
const TERM = "term";

/** Packs one use of a term into a number. Counts are below 128. */
export const shapeOf = (field: number, count: number, length: number): number => length * 512 + count * 4 + field;
const fieldIn = (shape: number): number => shape & 3;
const countIn = (shape: number): number => (shape >>> 2) & 127;
const lengthIn = (shape: number): number => shape >>> 9;

export function inverseFrequency(total: number, matching: number): number {
  return Math.log(1 + (total - matching + 0.5) / (matching + 0.5));
}

export class Strengths {
  private readonly known: Map<number, number> = new Map();
  private readonly averageLengths: number[];

  constructor(averageLengths: number[]) {
    this.averageLengths = averageLengths;
  }

  /** BM25 without its idf, times the field's weight: about 1 for one use in a passage of average length. */
  of(shapes: Uint32Array): Float32Array {
    const strengths = new Float32Array(shapes.length);
    const unknown = new Set<number>();
    for (let i = 0; i < shapes.length; i++) {
      const strength = this.known.get(shapes[i] as number);
      if (strength === undefined) unknown.add(shapes[i] as number);
      else strengths[i] = strength;
    }
    if (unknown.size === 0) return strengths;
    this.score([...unknown]);
    return this.of(shapes);
  }

  /** Gives MiniSearch an index with one document of each shape, and the corpus's average lengths. */
  private score(shapes: readonly number[]): void {
    const counts: Record<number, number>[] = FIELDS.map(() => ({}));
    shapes.forEach((shape, id) => {
      at(counts, fieldIn(shape))[id] = countIn(shape);
    });
    const saved: AsPlainObject = {
      serializationVersion: 2,
      documentCount: shapes.length,
      nextId: shapes.length,
      documentIds: shapes,
      fieldIds: { title: 0, facts: 1, body: 2 },
      fieldLength: shapes.map((shape) => FIELDS.map(() => lengthIn(shape))) as unknown as AsPlainObject["fieldLength"],
      averageFieldLength: this.averageLengths,
      storedFields: {},
      index: [[TERM, { ...counts } as unknown as AsPlainObject["index"][number][1]]],
    };
    // Rarity is counted over nodes, elsewhere. Each field's boost therefore cancels the idf that MiniSearch counts.
    const boostOf = (field: number, weight: number): number =>
      weight / inverseFrequency(shapes.length, Object.keys(at(counts, field)).length);
    const boost = { title: boostOf(0, TITLE_WEIGHT), facts: boostOf(1, FACTS_WEIGHT), body: boostOf(2, 1) };
    const engine = MiniSearch.loadJS(saved, { fields: [...FIELDS], autoVacuum: false });
    for (const { id, score } of engine.search(TERM, { boost, bm25: { k: SATURATION, b: LENGTH_NORMALISATION, d: 0 } }))
      this.known.set(id, score);
  }
}
