// The text view, which a model reads. It pays for every byte, so nothing is sent twice in a retrieval.
import { assembleAnswer } from "../../loop/answer.js";
import { MAX_CALLS } from "../../loop/bounds.js";
import type { Run } from "../../loop/run.js";
import type { DisplayOptions, PresenterFactory, Repos } from "../presenter.js";
import { largestPage, MAX_ROWS } from "../size.js";
import { type Answer, addAnswer, addVocabulary, confirmation, usualLimit } from "./retrieval.js";
import { MAX_BYTES, textTools, USUAL_BYTES } from "./tools.js";
import { Writer } from "./writer.js";

/** With this many iterations or calls left, a reply says so. */
const NEARLY_OUT = 2;

export const textPresenter: PresenterFactory = (standalone) => {
  const sent = new Set<string>();
  const answerPage = (repos: Repos, answer: Answer, display: DisplayOptions): Promise<Writer> => {
    const pageAt = (limit: number): Writer => {
      const out = new Writer(repos, sent);
      addAnswer(out, answer, display, limit);
      return out;
    };
    const room = display.limit || display.bodies || display.explain ? MAX_BYTES : USUAL_BYTES;
    return largestPage(Math.min(display.limit ?? usualLimit(answer), MAX_ROWS), pageAt, ({ bytes }) => bytes, room);
  };
  return {
    tools: textTools(sent, standalone),
    retrieval: async (retrieval, repos, display) => (await answerPage(repos, retrieval, display)).send(),
    async briefing(run, findings, retrievalId) {
      const head = new Writer([run.ontology], sent);
      head.add(retrievalId && `retrieval_id: ${retrievalId}`);
      addVocabulary(head);
      const out = await answerPage([run.ontology], await assembleAnswer(run, "local", findings), {});
      run.ledger.record({ outcome: "", hits: out.hits, read: out.read }, run.trace.length);
      return `${head.send()}\n\nFirst findings: ${out.send()}`;
    },
    inLoop(shown, run, note) {
      const isNew = note !== undefined && !sent.has(note);
      if (isNew) sent.add(note);
      return [shown, boundsLine(run), isNew && note].filter(Boolean).join("\n");
    },
    finished: async (retrieval, display) => confirmation(retrieval, display),
  };
};

function boundsLine({ bounds, trace }: Run): string | undefined {
  const [searches, calls] = [bounds.maxIterations - trace.length, MAX_CALLS - (trace.at(-1)?.steps.length ?? 0)];
  if (Math.min(searches, calls) > NEARLY_OUT) return undefined;
  return `Left: searches ${searches}, and before the next, other calls ${calls}.`;
}
