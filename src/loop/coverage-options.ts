import { InputError } from "../base/errors.js";
import { nearNames } from "../base/near.js";

export interface CoverageOptions {
  /** How many of the best nodes count as the context; 8 by default. */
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
const STATUSES = ["success", "failure", "contradiction"];

export type CoverageSettings = typeof DEFAULTS & Required<Pick<CoverageOptions, "outcomes" | "known_gaps">>;

export function coverageSettings(options: CoverageOptions = {}): CoverageSettings {
  const { weights, thresholds, outcomes = [], known_gaps = [], ...numbers } = options;
  const { weights: defaultWeights, thresholds: defaultThresholds, ...defaultNumbers } = DEFAULTS;
  const settings = {
    ...merged(defaultNumbers, numbers, "coverage option"),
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
  const entries = Object.entries(given ?? {}).filter(([, value]) => value !== undefined);
  for (const [name, value] of entries) {
    if (!Object.hasOwn(defaults, name)) {
      const known = Object.keys(defaults);
      throw new InputError(
        `Unknown ${what} "${name}". Use ${nearNames(name, known)[0] ?? `one of ${known.join(", ")}`}.`,
      );
    }
    if (typeof value !== "number" || !(value >= 0))
      throw new InputError(`The ${what} ${name} must be a number, 0 or more.`);
  }
  return { ...defaults, ...Object.fromEntries(entries) };
}

function faultOf({
  top_k,
  freshness_half_life_hours,
  weights,
  thresholds,
  outcomes,
}: CoverageSettings): string | undefined {
  if (top_k < 1) return "top_k must be 1 or more";
  if (freshness_half_life_hours === 0) return "freshness_half_life_hours must be more than 0";
  if (!Object.values(weights).some(Boolean)) return "at least one weight must be more than 0";
  if (thresholds.learn > thresholds.act || thresholds.act > 1) return "thresholds must keep to learn ≤ act ≤ 1";
  if (outcomes.some(({ status }) => !STATUSES.includes(status)))
    return `an outcome's status is one of ${STATUSES.join(", ")}`;
  return undefined;
}
