// The planner that needs no language model.
import { MAX_CALLS, MAX_ITERATIONS } from "../../loop/bounds.js";
import type { Brief, Draft, Moves } from "../../loop/planner.js";
import { analyse } from "./analyse.js";
import { enumerate } from "./enumerate.js";
import { Inquiry } from "./inquiry.js";
import { verdictOf } from "./verdict.js";

export async function* localPlanner(brief: Brief): Moves {
  yield { type: "finish", draft: yield* investigate(brief) };
}

const ALWAYS_PURSUE = 0;

/** Investigates for at most `iterations`, and returns its draft without finishing, so that another planner can go on. */
export async function* investigate(brief: Brief, iterations: number = MAX_ITERATIONS): Moves<Draft> {
  const { reading, ontology, mode } = brief;
  const inquiry = new Inquiry(brief, await ontology.searcher.rank(reading.subject, { mode, boost: reading.boost }));

  const set =
    reading.set && !reading.unknownNames.length ? yield* enumerate(brief, reading.set, inquiry.ranking) : undefined;
  if (set) {
    yield { type: "propose", draft: set };
    if (iterations > 1) yield* inquiry.open();
    return set;
  }

  yield* inquiry.open();
  const analysed = yield* analyse(brief, inquiry.board);
  for (let done = 1; ; done++) {
    yield* inquiry.study(MAX_CALLS - 2);
    const draft = verdictOf(brief, inquiry, analysed);
    yield { type: "propose", draft };
    if (
      done >= iterations ||
      (done > ALWAYS_PURSUE && brief.review(draft.answer.map(({ node_id }) => node_id)).decision === "act")
    )
      return draft;
    if (done >= 4 || !(yield* inquiry.pursue())) return { ...draft, exhausted: true };
  }
}
