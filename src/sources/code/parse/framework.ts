import type { CodeFacts } from "../facts.js";
import type { Outline } from "./outline.js";
import type { Captures } from "./syntax.js";

export type Findings = Partial<Pick<CodeFacts, "routes" | "mounts" | "reads">>;

/** A query for the way in which a framework declares routes or reads configuration. */
export interface Framework {
  family: string;
  /** The query runs only on a file whose text has this. */
  trigger: RegExp;
  query: string;
  read(captures: Captures, outline: Outline): Findings;
}
