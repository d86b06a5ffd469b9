import { setFlagsFromString } from "node:v8";
import { sum } from "../../base/collections.js";
import type { FileListing } from "./files/list.js";

/** Below this, memory is no concern, and collecting more often would only cost time. */
const LARGE_BYTES = 48 * 2 ** 20;

let running = 0;

/** V8 lets the heap grow to several times what is live. While a large checkout is worked on, it may grow by a third. */
export async function withSmallHeap<Result>(
  listing: FileListing | undefined,
  work: () => Promise<Result>,
): Promise<Result> {
  if (sum(listing?.files.map(({ stamp }) => stamp.size) ?? []) < LARGE_BYTES) return work();
  if (running++ === 0) setFlagsFromString("--heap-growing-percent=33");
  try {
    return await work();
  } finally {
    if (--running === 0) setFlagsFromString("--heap-growing-percent=0");
  }
}
