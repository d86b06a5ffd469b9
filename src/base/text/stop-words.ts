/** English function words. They are neither indexed nor searched. */
export const STOP_WORDS: ReadonlySet<string> = new Set(
  `a about after again all also am an and any are aren as at be because been before being between both but by
  can cannot cant could couldn d did didn didnt do does doesn doesnt doing don dont down during each either else for
  from
  further had has hasn have haven having he her here hers him his how i if in into is isn isnt it its itself just ll m
  may me might more most much must my neither no nor not of off on once onto or other our ours out over own re s shall
  she should
  so some such t than that the their theirs them then there these they this those through thus to too under until up
  upon us
  ve very via was wasn we were weren what whats when where wheres whether which while who whom whos whose why will with
  within without won wont would wouldn yet you your yours`.split(/\s+/),
);
