// Judges one move at a time. `drive` feeds it a planner's moves, and the MCP server an agent's.
import { MAX_CALLS, MAX_ITERATIONS } from "./bounds.js";
import type { Draft, Move, Reply } from "./planner.js";
import type { Run } from "./run.js";

/** Room for every allowed call and as many refusals and proposals: only a planner that spins gets here. */
const MAX_MOVES = 2 * MAX_ITERATIONS * MAX_CALLS;
const MAX_REJECTIONS = 4;

export class Referee {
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
