import { messageOf } from "../base/errors.js";
import { CacheDamaged } from "../cache/blocks.js";
import type { Draft, Planner, Reply } from "./planner.js";
import { Referee } from "./referee.js";
import type { Run } from "./run.js";

/** Plays a planner's moves until it finishes or the run stops, and returns its best sound draft. */
export async function drive(run: Run, planner: Planner): Promise<Draft | undefined> {
  const referee = new Referee(run);
  const aborted = new Promise<undefined>((resolve) => run.signal.addEventListener("abort", () => resolve(undefined)));
  let reply: Reply = { ok: true, output: undefined };
  try {
    const moves = planner(run);
    while (!referee.over && !(run.signal.aborted && run.checkTimeAndTokens())) {
      const next = await Promise.race([moves.next(reply), aborted]);
      if (next?.done) break;
      if (next) reply = await referee.play(next.value);
    }
  } catch (error) {
    if (error instanceof CacheDamaged) throw error;
    run.checkTimeAndTokens();
    run.stop("error", `the planner failed: ${messageOf(error)}`);
  }
  run.stop("error", "the planner ended without an answer");
  return referee.best;
}
