/** How a checkout differs from what was indexed. */
export type CheckoutSurvey = { head: string | null } & (
  | {
      /** Every source file known to differ. */
      changed: string[];
      /** Whether this file differs now. */
      differs(path: string): boolean;
    }
  | { decision: "rebuild" | "unknown"; reason: string }
);
