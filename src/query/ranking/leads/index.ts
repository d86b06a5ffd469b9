// The leads of one question, in order. Each is chosen after the one before it has been followed.
import type { Ranker } from "../ranker.js";
import { commitLead } from "./commits.js";
import { codeLead, testLead } from "./edges.js";
import { edgeLead, nextStop, type Stop, sharedNameLead } from "./hops.js";
import type { Lead } from "./lead.js";
import { rewordingLead } from "./rewording.js";
import { stringLead } from "./strings.js";

/** Records that are read in the first iteration, in each later one, and whose names are searched for. */
const FIRST_STOPS = 4;
const LATER_STOPS = 2;
const NAME_SEARCHES = 4;

export function* leadsOf(ranker: Ranker): Generator<Lead> {
  const stops: Stop[] = [];
  function* read(count: number): Generator<Lead> {
    for (let left = count, stop = nextStop(ranker); stop; stop = --left ? nextStop(ranker) : undefined) {
      stops.push(stop);
      yield edgeLead(ranker, stop);
    }
  }
  ranker.reach("read");
  yield* ifAny(codeLead(ranker));
  yield* read(FIRST_STOPS);
  for (const leadOf of [stringLead, testLead, commitLead]) yield* ifAny(leadOf(ranker));

  const searched = new Set<Stop>();
  for (let searches = 0; searches < NAME_SEARCHES; ) {
    const leading = ranker.ranked().slice(0, FIRST_STOPS);
    const open = leading.flatMap(({ subject }) =>
      stops.filter((stop) => stop.candidate === subject && !searched.has(stop)),
    );
    const [stop] = open;
    if (!stop) break;
    searched.add(stop);
    const lead = sharedNameLead(ranker, stop);
    if (!lead) continue;
    searches++;
    yield lead;
    yield* read(LATER_STOPS);
  }
  yield* ifAny(rewordingLead(ranker));
  ranker.reach("followed");
}

function ifAny(lead: Lead | undefined): Lead[] {
  return lead ? [lead] : [];
}
