import { InputError } from "../../base/errors.js";
import { nearNames } from "../../base/near.js";

export interface CoverageOptions {
  /** How many of the best nodes count as the context; by default 8, or `min_context_nodes` if that is more. */
  top_k?: number;
  /** With fewer relevant nodes than this, the decision cannot be `act`; 1 by default. */
  min_context_nodes?: number;
  /** Age counts only when this is given. It is measured against the substrate's newest date. */
  freshness_half_life_hours?: number;
  /** The number of edges among the context that is full support; 2 by default. */
  graph_support_target?: number;
  weights?: Partial<Record<"coverage" | "confidence" | "freshness" | "support", number>>;
  thresholds?: Partial<Record<"act" | "learn", number>>;
  /** What earlier actions towards the same goal came to. Failures and contradictions raise the risk. */
  outcomes?: { status: "success" | "failure" | "contradiction"; note?: string }[];
  known_gaps?: string[];
}

const DEFAULTS = {
  top_k: 8,
  min_context_nodes: 1,
  freshness_half_life_hours: Infinity,
  graph_support_target: 2,
  weights: { coverage: 0.4, confidence: 0.3, freshness: 0.2, support: 0.1 },
  thresholds: { act: 0.7, learn: 0.4 },
};
export const OUTCOME_STATUSES = ["success", "failure", "contradiction"] as const;

export type CoverageSettings = typeof DEFAULTS & Required<Pick<CoverageOptions, "outcomes" | "known_gaps">>;

export function coverageSettings(options: CoverageOptions = {}): CoverageSettings {
  const { weights, thresholds, outcomes = [], known_gaps = [], ...numbers } = options;
  const { weights: defaultWeights, thresholds: defaultThresholds, ...defaultNumbers } = DEFAULTS;
  const top_k = Math.max(DEFAULTS.top_k, numbers.min_context_nodes ?? 0);
  const settings = {
    ...merged({ ...defaultNumbers, top_k }, numbers, "coverage option"),
    weights: merged(defaultWeights, weights, "weight"),
    thresholds: merged(defaultThresholds, thresholds, "threshold"),
    outcomes,
    known_gaps,
  };
  const fault = faultOf(settings);
  if (fault) throw new InputError(`Bad coverage options: ${fault}.`);
  return settings;
}

function merged<Numbers extends Record<string, number>>(
  defaults: Numbers,
  given: Partial<Numbers> | undefined,
  what: string,
): Numbers {
  if (given !== undefined && (typeof given !== "object" || Array.isArray(given)))
    throw new InputError(`Give each ${what} by its name: ${Object.keys(defaults).join(", ")}.`);
  const entries = Object.entries(given ?? {}).filter(([, value]) => value !== undefined);
  for (const [name, value] of entries) {
    if (!Object.hasOwn(defaults, name)) {
      const known = Object.keys(defaults);
      throw new InputError(
        `Unknown ${what} "${name}". Use ${nearNames(name, known)[0] ?? `one of ${known.join(", ")}`}.`,
      );
    }
    if (!Number.isFinite(value) || (value as number) < 0)
      throw new InputError(`The ${what} ${name} must be a number, 0 or more.`);
  }
  return { ...defaults, ...Object.fromEntries(entries) };
}

function faultOf(settings: CoverageSettings): string | undefined {
  const { top_k, min_context_nodes, known_gaps, freshness_half_life_hours, weights, thresholds, outcomes } = settings;
  if (!Number.isInteger(top_k) || top_k < 1) return "top_k must be a whole number, 1 or more";
  if (min_context_nodes > top_k)
    return `the context has at most top_k (${top_k}) nodes, so raise it to min_context_nodes`;
  if (freshness_half_life_hours === 0) return "freshness_half_life_hours must be more than 0";
  if (!Object.values(weights).some(Boolean)) return "at least one weight must be more than 0";
  const { act, learn } = thresholds;
  if (learn > act || act > 1) return `thresholds must keep to learn ≤ act ≤ 1, and are learn ${learn} and act ${act}`;
  if (!Array.isArray(outcomes) || outcomes.some((outcome) => !OUTCOME_STATUSES.includes(outcome?.status)))
    return `outcomes is a list, and each has a status: ${OUTCOME_STATUSES.join(", ")}`;
  if (!Array.isArray(known_gaps) || known_gaps.some((gap) => typeof gap !== "string"))
    return "known_gaps is a list of texts";
  return undefined;
}
