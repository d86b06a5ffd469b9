const EVERY_SCALE = {
  warmRatio: 3,
  buildRatio: 1.5,
  draftsPerSecond: 20,
  /** "No bigger" and "flat" allow this much for the collector's own noise. */
  memoryGrowth: 1.1,
};

const BY_SCALE = {
  1: { startSpeedUp: 5, changeRatio: 0.2, askMb: 200, buildMb: 600, hybridMs: 2000 },
  10: { startSpeedUp: 10, changeRatio: 0.1, askMb: 600, buildMb: 2000 },
};

export const targetsAt = (scale) => ({ ...EVERY_SCALE, ...BY_SCALE[scale] });
