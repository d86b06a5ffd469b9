// What the things that were read say for a candidate. These change as leads are followed.
import type { Channel, Support } from "../candidate.js";
import type { Feature } from "./feature.js";

export interface SupportFeature extends Feature {
  channel?: Channel;
}

function strongest(supports: readonly Support[], worth: (support: Support) => number): number {
  return supports.reduce((most, support) => Math.max(most, support.strength * worth(support)), 0);
}

/** Several supports are worth more than one, and never more than 1. */
function together(channel: Channel): SupportFeature {
  return {
    name: channel,
    channel,
    value: ({ supports }) =>
      1 -
      supports.reduce((doubt, support) => (support.channel === channel ? doubt * (1 - support.strength) : doubt), 1),
  };
}

function withAspect(channel: Channel, aspect: "nearness" | "fill"): SupportFeature {
  return {
    name: `${channel}${aspect === "fill" ? "Fill" : "Near"}`,
    channel,
    value: ({ supports }) => strongest(supports, (support) => (support.channel === channel && support[aspect]) || 0),
  };
}

export const CODE_LEAD_FEATURES: SupportFeature[] = [
  together("string"),
  together("runByTest"),
  together("commit"),
  together("rewording"),
  together("usedByMatch"),
  together("usesMatch"),
];

export const HOP_FEATURES: SupportFeature[] = [
  together("edge"),
  withAspect("edge", "fill"),
  together("namedBy"),
  withAspect("namedBy", "fill"),
  withAspect("namedBy", "nearness"),
  together("names"),
  withAspect("names", "fill"),
  together("sharedName"),
  withAspect("sharedName", "fill"),
  withAspect("sharedName", "nearness"),
  {
    name: "leadsOn",
    reason: "it leads on to the rest of the question",
    value: ({ leadsTo }) => strongest(leadsTo, ({ fill = 0 }) => fill),
  },
];
