import type { Candidate } from "../candidate.js";
import type { Query } from "../query.js";

/** One named fact about what is ranked. The fit gives it its weight. */
export interface Feature<Subject = Candidate> {
  name: string;
  /** Why this makes something an answer, in a maintainer's words. Without it, the feature is never given as one. */
  reason?: string;
  /** The value is divided by the highest that any candidate has, so that it means the same for every question. */
  relative?: true;
  /** About 0 to 1, unless it is relative. */
  value(subject: Subject, query: Query): number | boolean;
}
