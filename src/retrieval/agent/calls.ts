// Turns a model's tool call into a move, and the runner's reply into what the model reads.
import { InputError, messageOf } from "../../base/errors.js";
import { clip } from "../../base/wording.js";
import { type AnyTool, parseInput } from "../../query/tools/tool.js";
import type { Draft, Move, Moves, Reply } from "../loop/planner.js";
import type { Run } from "../loop/run.js";
import { draftOfFinish, finishTool } from "./finish.js";
import type { ModelReply, PresentedResult, Presenter } from "./presenter.js";
import { MAX_ERROR_LENGTH } from "./size.js";

const MAX_REASON_LENGTH = 300;
const NO_REASON = "no reason given";

export type CallOutcome = { ok: true; shown: ModelReply } | { ok: false; error: string };

/** A retrieval that a model drives. */
export interface Conversation {
  run: Run;
  /** The local planner's first pass. */
  findings: Draft;
  presenter: Presenter;
}

/** A call that cannot be made still counts, and shows in the trace. It opens no iteration. */
function refusingTool(name: string, error: unknown): AnyTool {
  const refuse = (): never => {
    throw error;
  };
  return { name: clip(name, 64), description: "", input: refuse, run: refuse, evidence: refuse };
}

export function stoppedMessage(run: Run): string {
  return `The loop has stopped: ${run.stopped?.detail}. Call finish now, with the best answer that you have.`;
}

/** Makes one call, whose input is not yet checked. Once the loop has stopped, its last move is kept for `finish`. */
export async function* handleCall(
  conversation: Conversation,
  name: string,
  raw: unknown,
  note?: string,
): Moves<CallOutcome> {
  const { run, presenter } = conversation;
  if (name === finishTool.name) return yield* handleFinish(conversation, raw);
  if (run.stopped) return failed(stoppedMessage(run));
  const reply = (yield await moveOf(presenter, name, raw)) as Reply<PresentedResult>;
  if (!reply.ok) return failed(reply.stopped ? stoppedMessage(run) : reply.error);
  return { ok: true, shown: presenter.inLoop(reply.output.shown, run, note) };
}

async function* handleFinish({ run, findings }: Conversation, raw: unknown): Moves<CallOutcome> {
  // Suggestions are checked one by one when they are written, so that a bad one does not cost the answer.
  const { suggestions, ...answer }: Record<string, unknown> = { ...(raw as object) };
  const input = await parseInput(finishTool, answer).catch(messageOf);
  if (typeof input === "string") return failed(input);
  const { draft, hints } = draftOfFinish(run, { ...input, suggestions: [suggestions ?? []].flat() }, findings);
  const reply = yield { type: "finish", draft };
  return reply.ok ? { ok: true, shown: "Accepted." } : failed([reply.error, ...hints].join("\n"));
}

async function moveOf({ tools }: Presenter, name: string, raw: unknown): Promise<Move> {
  try {
    const tool = tools.find((known) => known.name === name);
    if (!tool) {
      const names = [...tools, finishTool].map((known) => known.name);
      throw new InputError(`There is no such tool. The tools are: ${names.join(", ")}.`);
    }
    const { why, ...input } = await parseInput(tool, raw);
    return { type: "call", tool, input, why: clip(why || NO_REASON, MAX_REASON_LENGTH) };
  } catch (error) {
    return { type: "call", tool: refusingTool(name, error), input: {}, why: NO_REASON };
  }
}

function failed(error: string): CallOutcome {
  return { ok: false, error: clip(error, MAX_ERROR_LENGTH) };
}
