// Makes a collection's next version, at the cost of what changed.
import { at, groupBy } from "../collections.js";
import { type BlockContent, jsonBytes } from "./blocks.js";
import {
  Collection,
  type Contents,
  contentsOf,
  type Segment,
  type SegmentSpan,
  type SegmentWriter,
  type StoredUnit,
} from "./collection.js";

/** Bounds the memory of a build, and the work of one merge. */
const SEGMENT_BYTES = 16 * 2 ** 20;

/** A unit that the collection should have. A `StoredUnit` is one that stays as it is. */
export interface Wanted<Unit> {
  key: string;
  /** Equal digests mean equal units. `load` may change it, if the unit turns out to be otherwise. */
  digest: string;
  /** Called only if the collection lacks the unit. */
  load?(): Unit | Promise<Unit>;
}

type Place = { segment?: Segment; number: number };

/** `goesOn` is asked before each new unit, and one that it refuses is left out. */
export async function updated<Unit, Reader>(
  before: Collection<Unit, Reader>,
  wanted: readonly Wanted<Unit>[],
  save: (content: BlockContent) => Segment,
  goesOn?: (done: number) => Promise<boolean>,
): Promise<Collection<Unit, Reader>> {
  const known = before.units();
  const kept = wanted.map(({ key, digest }) => (known.get(key)?.digest === digest ? known.get(key) : undefined));
  const merging = segmentsToMerge(kept);
  const places: Place[] = [];
  let open: OpenSegment<Unit> | undefined;
  for (const [i, unit] of wanted.entries()) {
    const stored = kept[i];
    if (stored && !merging.has(stored.segment)) {
      places.push(stored);
      continue;
    }
    if (!stored && goesOn && !(await goesOn(i))) continue;
    const content = stored ? before.read(stored) : await unit.load?.();
    if (content === undefined) throw new Error(`Nothing gives the unit ${unit.key}.`);
    open ??= new OpenSegment(before.format.writer());
    places.push(open.add(unit, content));
    if (!open.isFull()) continue;
    await open.close(save);
    open = undefined;
  }
  await open?.close(save);
  return new Collection(before.format, spansOf(places as Required<Place>[]));
}

/**
 * Those that are mostly dead, and each small one that is no larger than all that is being written already. As in a
 * binary counter, that keeps the segments few, and rewrites a unit only a logarithmic number of times.
 */
function segmentsToMerge(kept: readonly (StoredUnit | undefined)[]): Set<Segment> {
  const live = [...groupBy(kept, (unit) => unit?.segment)].sort(([, a], [, b]) => a.length - b.length);
  const merging = new Set<Segment>();
  let written = live.find(([segment]) => !segment)?.[1].length ?? 0;
  for (const [segment, { length }] of live) {
    if (!segment) continue;
    const { keys, isFull } = contentsOf(segment);
    if (length * 2 >= keys.length && (isFull || length > written)) continue;
    merging.add(segment);
    written += length;
  }
  return merging;
}

function spansOf(places: readonly Required<Place>[]): SegmentSpan[] {
  const spans: SegmentSpan[] = [];
  for (const { segment, number } of places) {
    const { counts } = contentsOf(segment);
    const last = spans.at(-1);
    if (last?.segment === segment && at(last.to, 0) === number) last.to = at(counts, number + 1);
    else spans.push({ segment, from: at(counts, number), to: at(counts, number + 1) });
  }
  return spans;
}

class OpenSegment<Unit> {
  private readonly keys: string[] = [];
  private readonly digests: string[] = [];
  private readonly places: Place[] = [];

  constructor(private readonly writer: SegmentWriter<Unit>) {}

  add({ key, digest }: Wanted<Unit>, unit: Unit): Place {
    const place = { number: this.places.length };
    this.writer.add(unit);
    this.keys.push(key);
    this.digests.push(digest);
    this.places.push(place);
    return place;
  }

  isFull(): boolean {
    return this.writer.size() >= SEGMENT_BYTES;
  }

  async close(save: (content: BlockContent) => Segment): Promise<void> {
    const { keys, digests, places } = this;
    const written = await this.writer.finish();
    const ends = written.counts.map((own, unit) => [unit + 1, ...own]);
    const contents: Contents = { keys, digests, counts: [at(ends, 0).map(() => 0), ...ends], isFull: this.isFull() };
    // Its length says how many units there are, with nothing read.
    const units = new Uint8Array(places.length);
    const segment = save({ ...written.blocks, contents: jsonBytes(contents), units });
    for (const place of places) place.segment = segment;
  }
}
