// Turns a model's tool call into a move, and the runner's reply into what the model reads.
import { InputError, messageOf } from "../../base/errors.js";
import { clip } from "../../base/wording.js";
import type { Ontology } from "../../query/tools/ontology.js";
import { type AnyTool, parseInput, type Tool } from "../../query/tools/tool.js";
import type { Draft, Move, Moves, Reply } from "../loop/planner.js";
import type { Run } from "../loop/run.js";
import { loopStatus } from "./briefing.js";
import { draftOf, finishTool } from "./finish.js";
import { cutToFit, largestPage, MAX_ERROR_LENGTH, MAX_RESULT_BYTES, sizeOf } from "./size.js";
import { AGENT_TOOLS, type AgentInput, type AgentTool, agentSchema } from "./tools.js";
import { viewOf } from "./view.js";

const MAX_REASON_LENGTH = 300;
const NO_REASON = "no reason given";

export type Outcome = { ok: true; result: object } | { ok: false; error: string };

interface Fitted {
  output: object;
  shown: object;
}

/** The tool, giving no more than fits in a reply. Its evidence is what is shown, so nothing unseen enters the ledger. */
export function fitted(entry: AgentTool): Tool<AgentInput, Fitted> {
  const { tool, size, ownsView } = entry;
  return {
    ...tool,
    input: (z) => agentSchema(z, entry),
    async run(ontology: Ontology, input: AgentInput): Promise<Fitted> {
      const { why, view, ...rest } = input;
      const own = ownsView ? { ...rest, view } : rest;
      const show = (output: object): object => viewOf(output, view, ontology.graph.repo) as object;
      const measure = (output: object): number => sizeOf(show(output));
      const runWith = async (more: AgentInput): Promise<object> =>
        (await tool.run(ontology, { ...own, ...more })) as object;
      const page = await (size
        ? largestPage(size.first(input), (value) => runWith({ [size.key]: value }), measure)
        : runWith({}));
      const output = cutToFit(page, (shorter) => measure(shorter) <= MAX_RESULT_BYTES);
      return { output, shown: show(output) };
    },
    evidence: ({ output }) => ({ ...tool.evidence(output), ...("cut" in output && { exhaustive: false }) }),
  };
}

/** A call that cannot be made still counts, and shows in the trace. It opens no iteration. */
function refused(name: string, error: unknown): AnyTool {
  const refuse = (): never => {
    throw error;
  };
  return { name: clip(name, 64), description: "", input: refuse, run: refuse, evidence: refuse };
}

export function stoppedMessage(run: Run): string {
  return `The loop has stopped: ${run.stopped?.detail}. Call finish now, with the best answer that you have.`;
}

/** Plays one call, whose input is not yet checked. Once the loop has stopped, its last move is kept for `finish`. */
export async function* playCall(run: Run, findings: Draft, name: string, raw: unknown): Moves<Outcome> {
  if (name === finishTool.name) return yield* playFinish(findings, raw);
  if (run.stopped) return failed(stoppedMessage(run));
  const reply = (yield await moveOf(name, raw)) as Reply<Fitted>;
  if (!reply.ok) return failed(reply.stopped ? stoppedMessage(run) : reply.error);
  return { ok: true, result: { ...reply.output.shown, loop: loopStatus(run) } };
}

async function* playFinish(findings: Draft, raw: unknown): Moves<Outcome> {
  // Suggestions are checked one by one when they are written, so that a bad one does not cost the answer.
  const { suggestions, ...answer }: Record<string, unknown> = { ...(raw as object) };
  const input = await parseInput(finishTool, answer).catch(messageOf);
  if (typeof input === "string") return failed(input);
  const reply = yield {
    type: "finish",
    draft: draftOf({ ...input, suggestions: [suggestions ?? []].flat() }, findings),
  };
  return reply.ok ? { ok: true, result: {} } : failed(reply.error);
}

async function moveOf(name: string, raw: unknown): Promise<Move> {
  try {
    const entry = AGENT_TOOLS.find(({ tool }) => tool.name === name);
    if (!entry) {
      const names = [...AGENT_TOOLS.map(({ tool }) => tool.name), finishTool.name];
      throw new InputError(`There is no such tool. The tools are: ${names.join(", ")}.`);
    }
    const tool = fitted(entry);
    const { why, ...input } = await parseInput(tool, raw);
    return { type: "call", tool, input, why: clip(why || NO_REASON, MAX_REASON_LENGTH) };
  } catch (error) {
    return { type: "call", tool: refused(name, error), input: {}, why: NO_REASON };
  }
}

function failed(error: string): Outcome {
  return { ok: false, error: clip(error, MAX_ERROR_LENGTH) };
}
