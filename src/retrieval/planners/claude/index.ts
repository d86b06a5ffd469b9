// The planner that asks Claude for each step. It goes on from the local planner's first findings.
import type {
  Message,
  MessageParam,
  TextBlockParam,
  Tool as ToolParam,
  ToolResultBlockParam,
} from "@anthropic-ai/sdk/resources/messages";
import { z } from "zod";
import { type Conversation, handleCall, stoppedMessage } from "../../agent/calls.js";
import { briefFinishTool } from "../../agent/finish.js";
import type { Presenter } from "../../agent/presenter.js";
import { agentPrompt } from "../../agent/prompt.js";
import { textPresenter } from "../../agent/text/presenter.js";
import type { Draft, Moves } from "../../loop/planner.js";
import type { Run } from "../../loop/run.js";
import { runPlanner } from "../../loop/runner.js";
import { investigate } from "../local/index.js";
import { askClaude, ClaudeFailure, requireCredentials } from "./client.js";

/** This many turns in a row in which no call succeeds end the loop. */
const MAX_FAILED_TURNS = 3;
const CACHED = { cache_control: { type: "ephemeral" } } as const;
const REMINDER = "Only a tool call counts. Go on with the tools, or answer by calling finish.";

interface ClaudeOptions {
  model?: string;
  /** By `performance.now()`: when the last request must be over. */
  deadline: number;
}

interface ClaudeOutcome {
  /** Claude's accepted answer, or else the local planner's first findings. */
  draft: Draft | undefined;
  answered: boolean;
  /** Why Claude could not go on, when a request failed for good. */
  failure?: string;
}

export async function driveClaude(run: Run, options: ClaudeOptions): Promise<ClaudeOutcome> {
  requireCredentials();
  let findings: Draft | undefined;
  let failure: string | undefined;
  const draft = await runPlanner(run, async function* (): Moves {
    findings = yield* investigate(run, 1);
    yield { type: "propose", draft: findings };
    try {
      yield* converse(run, findings, options);
    } catch (error) {
      if (!(error instanceof ClaudeFailure) || run.signal.aborted) throw error;
      failure = error.message;
      // The retrieval goes on without Claude, so its listeners are told of no stop.
      run.stopped ??= { reason: "error", detail: failure };
    }
  });
  return { draft, answered: findings !== undefined && draft !== undefined && draft !== findings, failure };
}

async function* converse(run: Run, findings: Draft, { model, deadline }: ClaudeOptions): Moves {
  const presenter = textPresenter();
  // Nothing that was sent may change later, or the cache is lost and thinking blocks are refused.
  const fixed = {
    model,
    tools: toolParams(presenter),
    system: [{ type: "text" as const, text: agentPrompt(), ...CACHED }],
  };
  const history: MessageParam[] = [];
  let content: (ToolResultBlockParam | TextBlockParam)[] = [
    { type: "text", text: String(await presenter.briefing(run, findings)) },
    { type: "text", text: `Question: ${run.question}` },
  ];
  let slowestMs = 0;
  let failedTurns = 0;
  for (;;) {
    const started = performance.now();
    run.checkTimeAndTokens();
    if (deadline - started < 2 * slowestMs) run.stop("budget", `its ${run.bounds.deadlineMs} ms were nearly out`);
    if (failedTurns >= MAX_FAILED_TURNS) run.stop("no-progress", `no call succeeded in ${failedTurns} turns in a row`);
    const isLastTurn = run.stopped !== undefined;
    if (isLastTurn) content.push({ type: "text", text: stoppedMessage(run) });

    const marked = content.map((block) => (block === content.at(-1) ? { ...block, ...CACHED } : block));
    const reply = await askClaude({
      ...fixed,
      messages: [...history, { role: "user", content: marked }],
      timeoutMs: deadline - started,
      signal: run.signal,
      spend: (usage) => run.spend(usage),
    });
    slowestMs = Math.max(slowestMs, performance.now() - started);
    const blocks = reply.content.filter((block) => block.type !== "text" || block.text.trim());
    if (!blocks.length) throw new ClaudeFailure("the reply was empty");
    history.push({ role: "user", content }, { role: "assistant", content: blocks });

    const results = yield* handleCalls({ run, findings, presenter }, reply);
    if (isLastTurn) return;
    failedTurns = results.some(({ is_error }) => !is_error) ? 0 : failedTurns + 1;
    content = results.length ? results : [{ type: "text", text: REMINDER }];
  }
}

/** Every call gets a result, even one that a bound refuses: the API demands it. */
async function* handleCalls(conversation: Conversation, { content }: Message): Moves<ToolResultBlockParam[]> {
  const results: ToolResultBlockParam[] = [];
  for (const block of content) {
    if (block.type !== "tool_use") continue;
    const outcome = yield* handleCall(conversation, block.name, block.input);
    const result = outcome.ok ? { content: String(outcome.shown) } : { content: outcome.error, is_error: true };
    results.push({ type: "tool_result", tool_use_id: block.id, ...result });
  }
  return results;
}

function toolParams({ tools }: Presenter): ToolParam[] {
  return [...tools, briefFinishTool].map(({ name, description, input }) => ({
    name,
    description,
    input_schema: { ...z.toJSONSchema(input(z), { io: "input" }), type: "object" },
  }));
}
