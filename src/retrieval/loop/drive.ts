import { setImmediate } from "node:timers/promises";
import { unlessAborted } from "../../base/abort.js";
import { messageOf } from "../../base/errors.js";
import { CacheDamaged } from "../../index/storage/blocks.js";
import type { Draft, Move, Moves, Planner, Reply } from "./planner.js";
import { Referee } from "./referee.js";
import type { Run } from "./run.js";

/** A planner that waits for nothing would keep timers and Ctrl-C from being heard, so the loop pauses this often. */
const PAUSE_EVERY_MS = 25;

/** Plays a planner's moves until it finishes or the run stops, and returns its best sound draft. */
export async function drive(run: Run, planner: Planner): Promise<Draft | undefined> {
  const referee = new Referee(run);
  let moves: Moves | undefined;
  let reply: Reply = { ok: true, output: undefined };
  let nextPause = performance.now() + PAUSE_EVERY_MS;
  try {
    moves = planner(run);
    while (!referee.over && !run.signal.aborted) {
      const next: IteratorResult<Move, void> = await unlessAborted(moves.next(reply), run.signal);
      if (next.done) break;
      reply = await referee.play(next.value);
      if (referee.over || performance.now() < nextPause) continue;
      await setImmediate();
      nextPause = performance.now() + PAUSE_EVERY_MS;
    }
  } catch (error) {
    if (error instanceof CacheDamaged) throw error;
    run.checkTimeAndTokens();
    run.stop("error", `the planner failed: ${messageOf(error)}`);
  } finally {
    // Lets the planner clean up. One that hangs would never get to it, so nothing waits.
    moves?.return().catch(() => {});
  }
  run.checkTimeAndTokens();
  run.stop("error", "the planner ended without an answer");
  return referee.best;
}
