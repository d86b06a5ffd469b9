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

/** The reply to a move that has no result, and what a planner is started with. */
const ACCEPTED: Reply = { ok: true, output: undefined };

export class LoopRunner {
  /** The accepted answer, or else the last valid proposal. */
  best: Draft | undefined;
  /** True once no further move is accepted. */
  over = false;
  private readonly run: Run;
  private readonly rejections: string[] = [];
  private moves = 0;

  constructor(run: Run) {
    this.run = run;
  }

  async apply(move: Move): Promise<Reply> {
    const { run } = this;
    // A planner that has been told of a stop has this one last move.
    if (run.stopped) this.over = true;
    if (++this.moves > MAX_MOVES) run.stop("no-progress", `the planner made ${MAX_MOVES} moves without answering`);
    if (move.type === "call") return run.call(move.tool, move.input, move.why);

    const faults = run.faultsIn(move.draft);
    if (!faults) this.best = move.draft;
    if (move.type === "propose") {
      run.checkTimeAndTokens();
      if (faults) return { ok: false, error: faults, stopped: run.stopped?.reason };
      return run.stoppedReply() ?? ACCEPTED;
    }
    if (faults) return this.reject(faults);
    this.over = true;
    if (move.draft.exhausted) run.stop("no-progress", "nothing was left to try");
    else run.stop("converged", "the planner answered");
    return ACCEPTED;
  }

  /** Applies all of a generator's moves, and gives what it returns. */
  async applyAll<Result>(moves: Moves<Result>): Promise<Result> {
    let next = await moves.next(ACCEPTED);
    while (!next.done) next = await moves.next(await this.apply(next.value));
    return next.value;
  }

  private reject(faults: string): Reply {
    const isRepeated = this.rejections.includes(faults);
    this.rejections.push(faults);
    if (isRepeated || this.rejections.length >= MAX_REJECTIONS) {
      const times = isRepeated ? "twice" : `${MAX_REJECTIONS} times`;
      this.run.stop("error", `the planner's answer was rejected ${times}: ${faults}`);
      this.over = true;
    }
    return { ok: false, error: `The answer was rejected: ${faults}.`, stopped: this.run.stopped?.reason };
  }
}

/** Applies a planner's moves until it finishes or the run stops, and returns its last valid draft. */
export async function runPlanner(run: Run, planner: Planner): Promise<Draft | undefined> {
  const runner = new LoopRunner(run);
  let moves: Moves | undefined;
  let reply: Reply = ACCEPTED;
  let nextPause = performance.now() + PAUSE_EVERY_MS;
  try {
    moves = planner(run);
    while (!runner.over && !run.signal.aborted) {
      const next: IteratorResult<Move, void> = await unlessAborted(moves.next(reply), run.signal);
      if (next.done) break;
      reply = await runner.apply(next.value);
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
