// The leads of one question, in order. Each is chosen after the one before it has been followed.
import type { Candidate } from "../candidate.js";
import type { Ranker } from "../ranker.js";
import { commitLead } from "./commits.js";
import { codeLead, testLead } from "./edges.js";
import { type Visit, visitNext } from "./hops.js";
import type { Lead } from "./lead.js";
import { neighbourLead } from "./neighbours.js";
import { rewordingLead } from "./rewording.js";
import { sharedNameLead } from "./shared-names.js";
import { stringLead } from "./strings.js";

/** How many records are read in the first iteration, and after each search for shared names. */
const FIRST_VISITS = 4;
const LATER_VISITS = 2;
const NAME_SEARCHES = 4;

export function* leadsOf(ranker: Ranker): Generator<Lead> {
  /** The records that were read, and whose names have not been searched for. */
  const unsearched = new Map<Candidate, Visit>();
  function* readRecords(count: number): Generator<Lead> {
    for (let read = 0; read < count; read++) {
      const visit = visitNext(ranker);
      if (!visit) return;
      unsearched.set(visit.candidate, visit);
      yield neighbourLead(ranker, visit);
    }
  }
  ranker.reach("read");
  yield* ifAny(codeLead(ranker));
  yield* readRecords(FIRST_VISITS);
  for (const leadOf of [stringLead, testLead, commitLead]) yield* ifAny(leadOf(ranker));

  for (let searches = 0; searches < NAME_SEARCHES; ) {
    const leading = ranker.ranked().slice(0, FIRST_VISITS);
    const [visit] = leading.flatMap(({ subject }) => unsearched.get(subject) ?? []);
    if (!visit) break;
    unsearched.delete(visit.candidate);
    const lead = sharedNameLead(ranker, visit);
    if (!lead) continue;
    searches++;
    yield lead;
    yield* readRecords(LATER_VISITS);
  }
  yield* ifAny(rewordingLead(ranker));
  ranker.reach("followed");
}

function ifAny(lead: Lead | undefined): Lead[] {
  return lead ? [lead] : [];
}
