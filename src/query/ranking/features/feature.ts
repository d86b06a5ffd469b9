import type { Candidate } from "../candidate.js";
import type { Query } from "../query.js";

/** One named fact about what is ranked. The fit gives it its weight. */
export interface Feature<Subject = Candidate> {
  name: string;
  /** Why this makes something an answer, in a maintainer's words. One that has none is never given as a reason. */
  reason?: string;
  /** The value is divided by the highest that any candidate has, so that it means the same for every question. */
  relative?: true;
  /** About 0 to 1, unless it is relative. */
  value(subject: Subject, query: Query): number | boolean;
}
