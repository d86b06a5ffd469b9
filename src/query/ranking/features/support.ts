// What the things that were read say for a candidate. These change as leads are followed.
import type { Channel, Support } from "../candidate.js";
import type { Feature } from "./feature.js";

export interface SupportFeature extends Feature {
  channel?: Channel;
}

function strongest(supports: readonly Support[], worth: (support: Support) => number): number {
  return supports.reduce((most, support) => Math.max(most, support.strength * worth(support)), 0);
}

/** A noisy-or: several supports are worth more than one, and never more than 1. */
function combined(channel: Channel): SupportFeature {
  const doubtOf = (supports: readonly Support[]): number =>
    supports.reduce((doubt, support) => (support.channel === channel ? doubt * (1 - support.strength) : doubt), 1);
  return { name: channel, channel, value: ({ supports }) => 1 - doubtOf(supports) };
}

/** The channel's best support, when each strength is multiplied by its nearness or its fill. */
function weightedBy(channel: Channel, factor: "nearness" | "fill"): SupportFeature {
  return {
    name: `${channel}${factor === "fill" ? "Fill" : "Near"}`,
    channel,
    value: ({ supports }) =>
      strongest(supports, (support) => (support.channel === channel ? (support[factor] ?? 0) : 0)),
  };
}

export const CODE_LEAD_FEATURES: SupportFeature[] = [
  combined("string"),
  combined("runByTest"),
  combined("commit"),
  combined("rewording"),
  combined("usedByMatch"),
  combined("usesMatch"),
];

export const HOP_FEATURES: SupportFeature[] = [
  combined("edge"),
  weightedBy("edge", "fill"),
  combined("namedBy"),
  weightedBy("namedBy", "fill"),
  weightedBy("namedBy", "nearness"),
  combined("names"),
  weightedBy("names", "fill"),
  combined("sharedName"),
  weightedBy("sharedName", "fill"),
  weightedBy("sharedName", "nearness"),
  {
    name: "leadsOn",
    reason: "it leads on to the rest of the question",
    value: ({ leadsTo }) => strongest(leadsTo, ({ fill = 0 }) => fill),
  },
];
