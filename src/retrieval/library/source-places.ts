// Asks the source checkout what a hand-kept ontology could not answer.
import { messageOf } from "../../base/errors.js";
import { missingSubject } from "../feedback/detect/absence.js";
import type { Retrieval, SourcePlace } from "../loop/retrieval.js";
import { Run } from "../loop/run.js";
import { runPlanner } from "../loop/runner.js";
import { localPlanner } from "../planners/local/index.js";

const PLACES = 3;

/** It shares the retrieval's deadline, and a failure costs only a warning. */
export async function withSourcePlaces(run: Run, retrieval: Retrieval): Promise<Retrieval> {
  const { ontology, question, signal } = run;
  if (!ontology.withSource || !(await missingSubject(run, retrieval)).length) return retrieval;
  try {
    const places = await ontology.withSource(signal, async (source) => {
      const asking = new Run(source, question, { mode: "lexical", signal });
      const draft = await runPlanner(asking, localPlanner).finally(asking.release);
      return (draft && draft.confidence !== "LOW" ? draft.answer : []).flatMap(({ node_id }): SourcePlace[] => {
        const node = source.graph.byId(node_id);
        return node?.location ? [{ title: node.title, path: node.location.path, line: node.location.line ?? 1 }] : [];
      });
    });
    return places.length ? { ...retrieval, source_places: places.slice(0, PLACES) } : retrieval;
  } catch (error) {
    const cause = signal.aborted ? "time ran out while it was indexed. The next question goes on" : messageOf(error);
    return { ...retrieval, warnings: [...retrieval.warnings, `The source was not searched: ${cause}.`] };
  }
}
