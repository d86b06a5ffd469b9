// Checks and makes one move at a time: a planner's, through `runPlanner`, or an agent's, through the MCP server.
import { setImmediate } from "node:timers/promises";
import { unlessAborted } from "../../base/abort.js";
import { messageOf } from "../../base/errors.js";
import { CacheDamaged } from "../../base/store/blocks.js";
import { MAX_CALLS, MAX_ITERATIONS } from "./bounds.js";
import type { Draft, Move, Moves, Planner, Reply } from "./planner.js";
import type { Run } from "./run.js";

/** Room for every allowed call and as many refusals and proposals: only a planner that spins gets here. */
const MAX_MOVES = 2 * MAX_ITERATIONS * MAX_CALLS;
const MAX_REJECTIONS = 4;

/** A planner that waits for nothing would keep timers and Ctrl-C from being heard, so the loop pauses this often. */
const PAUSE_EVERY_MS = 25;

export class LoopRunner {
  /** The accepted answer, or else the last sound proposal. */
  best: Draft | undefined;
  /** True once no further move is heard. */
  over = false;
  private readonly run: Run;
  private readonly rejections: string[] = [];
  private moves = 0;

  constructor(run: Run) {
    this.run = run;
  }

  async play(move: Move): Promise<Reply> {
    const { run } = this;
    // A planner that has been told of a stop has this one last move.
    if (run.stopped) this.over = true;
    if (++this.moves > MAX_MOVES) run.stop("no-progress", `the planner made ${MAX_MOVES} moves without answering`);
    if (move.type === "call") return run.call(move.tool, move.input, move.why);

    const objection = run.objection(move.draft);
    if (!objection) this.best = move.draft;
    if (move.type === "propose") {
      run.checkTimeAndTokens();
      const error = objection ?? (run.stopped && `The loop has stopped: ${run.stopped.detail}. Answer now.`);
      return error ? { ok: false, error, stopped: run.stopped?.reason } : { ok: true, output: undefined };
    }
    if (objection) return this.reject(objection);
    this.over = true;
    if (move.draft.exhausted) run.stop("no-progress", "nothing was left to try");
    else run.stop("converged", "the planner answered");
    return { ok: true, output: undefined };
  }

  private reject(objection: string): Reply {
    const repeated = this.rejections.includes(objection);
    if (this.rejections.push(objection) >= MAX_REJECTIONS || repeated) {
      this.run.stop(
        "error",
        `the planner's answer was rejected ${repeated ? "twice" : `${MAX_REJECTIONS} times`}: ${objection}`,
      );
      this.over = true;
    }
    return { ok: false, error: `The answer was rejected: ${objection}.`, stopped: this.run.stopped?.reason };
  }
}

/** Plays a planner's moves until it finishes or the run stops, and returns its best sound draft. */
export async function runPlanner(run: Run, planner: Planner): Promise<Draft | undefined> {
  const runner = new LoopRunner(run);
  let moves: Moves | undefined;
  let reply: Reply = { ok: true, output: undefined };
  let nextPause = performance.now() + PAUSE_EVERY_MS;
  try {
    moves = planner(run);
    while (!runner.over && !run.signal.aborted) {
      const next: IteratorResult<Move, void> = await unlessAborted(moves.next(reply), run.signal);
      if (next.done) break;
      reply = await runner.play(next.value);
      if (runner.over || performance.now() < nextPause) continue;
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
  return runner.best;
}
