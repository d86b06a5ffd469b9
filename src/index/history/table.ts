// Keys, each with a list of numbers that is read on demand. Terms and names are stored this way.
import { at, type Lists, lazy } from "../../base/collections.js";
import { type BlockContent, type Blocks, bytesOf, numbersOf } from "../../base/store/blocks.js";
import { WordIds } from "../../base/text/word-ids.js";

export function packLists(lists: readonly ArrayLike<number>[]): Lists {
  const starts = new Uint32Array(lists.length + 1);
  for (let k = 0; k < lists.length; k++) starts[k + 1] = at(starts, k) + at(lists, k).length;
  const values = new Uint32Array(at(starts, lists.length));
  for (let k = 0; k < lists.length; k++) values.set(at(lists, k), starts[k]);
  return { starts, values };
}

export function listAt({ starts, values }: Lists, k: number): Uint32Array {
  return values.subarray(starts[k], starts[k + 1]);
}

export function writeLists(name: string, { starts, values }: Lists): BlockContent {
  return { [`${name}.starts`]: bytesOf(starts), [`${name}.values`]: bytesOf(values) };
}

export function readLists(blocks: Blocks, name: string): Lists {
  return { starts: numbersOf(blocks.read(`${name}.starts`)), values: numbersOf(blocks.read(`${name}.values`)) };
}

export function writeKeys(name: string, { saved }: WordIds): BlockContent {
  return {
    [`${name}.keys`]: saved.bytes,
    [`${name}.key-starts`]: bytesOf(saved.starts),
    [`${name}.slots`]: bytesOf(saved.slots),
  };
}

export function readTableKeys(blocks: Blocks, name: string): WordIds {
  return new WordIds({
    bytes: blocks.read(`${name}.keys`),
    starts: numbersOf(blocks.read(`${name}.key-starts`)),
    slots: numbersOf(blocks.read(`${name}.slots`)),
  });
}

/** The keys and the lists that were written under one name. */
export class ListTable {
  private readonly keys: () => WordIds;
  private readonly starts: () => Uint32Array;
  private readonly readValues: (start: number, end: number) => Uint32Array;

  constructor(blocks: Blocks, name: string) {
    this.keys = lazy(() => readTableKeys(blocks, name));
    this.starts = lazy(() => numbersOf(blocks.read(`${name}.starts`)));
    this.readValues = (start, end) => numbersOf(blocks.read(`${name}.values`, start * 4, end * 4));
  }

  get(key: string): Uint32Array {
    const k = this.keys().find(key);
    return k === undefined ? new Uint32Array() : this.readValues(at(this.starts(), k), at(this.starts(), k + 1));
  }

  count(key: string): number {
    const k = this.keys().find(key);
    return k === undefined ? 0 : at(this.starts(), k + 1) - at(this.starts(), k);
  }
}
