import { InputError } from "../../base/errors.js";
import type { PlannerName } from "../loop/retrieval.js";

/** A key in the environment is no choice: only the option or the variable turns Claude on. */
export function choosePlanner(option: string | undefined): PlannerName {
  const name = option ?? (process.env.GRAPH_RETRIEVER_PLANNER || "local");
  if (name === "local" || name === "claude") return name;
  const source = option === undefined ? "GRAPH_RETRIEVER_PLANNER" : "The planner";
  throw new InputError(`${source} is ${JSON.stringify(name)}. It must be "local" or "claude".`);
}
