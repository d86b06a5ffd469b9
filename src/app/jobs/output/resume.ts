// Takes up an output file where an earlier run left it, or refuses to.
import { existsSync } from "node:fs";
import { sum } from "../../../base/collections.js";
import { digest } from "../../../base/digest.js";
import { InputError } from "../../../base/errors.js";
import { VERSION } from "../../../base/package.js";
import type { Items } from "../input/read.js";
import type { Item } from "../item.js";
import { changesBetween, type Pins } from "../pins.js";
import { checkpointPath, readCheckpoint, writeCheckpoint } from "./checkpoint.js";
import type { Journal } from "./journal.js";

/** Leaves only finished items in the journal, and returns the tokens that earlier runs spent. */
export async function resume(
  out: string,
  journal: Journal,
  { items, asFirstReleased }: Items,
  pins: Pins,
  restart: boolean,
): Promise<number> {
  const input = digestOf(items);
  const before = readCheckpoint(out);
  if (existsSync(out)) await journal.load();
  if (journal.isForeign || (!before && (journal.entries.size || journal.damagedLines.length))) {
    const fault = journal.isForeign ? "is not a run's output" : `has no ${checkpointPath(out)} beside it`;
    throw new InputError(`${out} exists and ${fault}, so it is left alone. Choose another --out, or remove it.`);
  }

  if (!before || restart || !journal.entries.size) {
    // In this order, a crash between the two cannot leave old rows under new pins.
    journal.rewrite([]);
    writeCheckpoint(out, { ...pins, input, lost_tokens: 0 });
    return 0;
  }
  const pinned = before.input === input ? items : asFirstReleased();
  // A release brings its own prompt, and an upgrade must not cost what was paid for.
  const prompt = before.release === VERSION ? before.prompt : pins.prompt;
  const changes = [
    ...(before.input === digestOf(pinned) ? [] : ["the input has changed"]),
    ...changesBetween({ ...before, prompt }, pins),
  ];
  if (changes.length)
    throw new InputError(
      `${out} cannot be resumed: ${changes.join("; ")}. Add --restart to discard it and start again.`,
    );

  // An item is done again if its text is now read differently, as when 0.1.0 ignored its body.
  const texts = new Map(pinned.map(({ id, text }) => [id, text]));
  const isDone = ({ id, text }: Item): boolean =>
    texts.get(id) === text && journal.entries.get(id)?.error === undefined;
  const kept = new Set(items.filter(isDone).map(({ id }) => id));
  const entries = [...journal.entries];
  const lost = sum(entries.map(([id, { tokens }]) => (kept.has(id) ? 0 : tokens)));
  const saved = { ...before, prompt, lost_tokens: before.lost_tokens + lost };
  if (lost) writeCheckpoint(out, saved);
  journal.rewrite(kept);
  if (before.input !== input) writeCheckpoint(out, { ...saved, input });
  return before.lost_tokens + sum(entries.map(([, { tokens }]) => tokens));
}

/** Of what the items say, so that saving the file in another encoding changes nothing. */
function digestOf(items: Item[]): string {
  return digest(items.map(({ id, text }) => digest(JSON.stringify([id, text]))).join());
}
