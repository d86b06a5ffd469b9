// The moves that every open question makes: search, read the best hits, and walk their edges.
import { at } from "../../../base/collections.js";
import type { GraphNode } from "../../../index/graph/model.js";
import { otherEnd } from "../../../index/graph/walk.js";
import type { Ranking } from "../../../index/search/ranking.js";
import { judge } from "../../../query/analysis/dedup/judge.js";
import { isPasted } from "../../../query/plans/intent.js";
import { supportOf } from "../../../query/plans/support.js";
import { nodeTool } from "../../../query/tools/node.js";
import { type SearchInput, type SearchResult, searchTool } from "../../../query/tools/search.js";
import { traverseTool } from "../../../query/tools/traverse.js";
import { call, type Moves, type PlannerContext } from "../../loop/planner.js";
import { Board, type Candidate } from "./board.js";
import { LeadText } from "./lead-text.js";
import { edgeLink } from "./links.js";
import { priorsFor } from "./priors.js";
import { nameOf, quoted } from "./wording.js";

/** Deep enough that a node which its role or its file lifts is among them; 60 lost 0.02 on code search. */
const HITS = 100;
const NEIGHBOURS = 40;
/** The best few are read, as long as they score this share of the best. */
const LEADS = 5;
const LEAD_SHARE = 0.6;
/** How many hits a pasted report is compared with whole, and what the likest gains. It lifts their MRR by 0.04. */
const COMPARED = 12;
const LIKENESS = 1;
const EXACT = 1;
/** With less of the question than this, a path has further to go, and the first hop found may be the wrong one. */
const ARRIVED = 0.8;

export class Inquiry {
  readonly context: PlannerContext;
  readonly ranking: Ranking;
  readonly board: Board;
  /** Leads whose next hop has been found or searched for. */
  readonly hopped: Set<Candidate> = new Set();
  /** True once the question has been asked in other words. */
  rephrased = false;
  /** True when the question is itself a name or a quotation that some nodes have. */
  exact = false;

  constructor(context: PlannerContext, ranking: Ranking) {
    this.context = context;
    this.ranking = ranking;
    this.board = new Board(context.reading, ranking, priorsFor(context));
  }

  /** A report or a survey is about one subject; only a question may lead from one thing to another. */
  get leadsOn(): boolean {
    return this.context.reading.intent === "general" || this.context.reading.intent === "locate";
  }

  async *open(): Moves {
    const { question, reading } = this.context;
    const why = reading.subject === question ? "the question as asked" : "the question without its framing words";
    // A name that is left when the framing is gone is a subject to rank by, and not a look-up.
    const boost = reading.subject === question.trim() ? reading.boost : { ...reading.boost };
    const found = yield* this.search({ text: reading.subject, boost }, why);
    for (const { node_id } of found?.match === "ranked" ? [] : (found?.results ?? [])) {
      this.board.credit(this.node(node_id), EXACT, `${found?.match} match`);
      this.exact = true;
    }
    // Quotation marks within a longer question may only set off a draft or a saying.
    if (found?.match === "literal" && !found.total && !/^["“][^"“”]*["”]$/.test(question.trim())) {
      yield* this.search(
        { text: reading.subject.replace(/["“”]/g, " ") },
        "no node has the quoted words as they stand",
      );
    }
    if (reading.intent === "report" && isPasted(question)) this.compareWhole();
  }

  /** Reads the best candidates that are still unread, and follows their edges. Each read may change which is next. */
  async *study(calls: number): Moves {
    for (let left = calls; left >= 2; left -= 2) {
      const ranked = this.board.ranked();
      const named = ranked.filter(({ node }) => this.board.isNamed(node)).slice(0, LEADS);
      const best = ranked.slice(0, LEADS).filter(({ score }) => score >= LEAD_SHARE * at(ranked, 0).score);
      const lead = [...named, ...best].find(({ path }) => !path);
      if (!lead) return;
      const found = named.includes(lead) ? "the question names it" : "it is among the best hits";
      const why = lead.via ? `${nameOf(lead.via.from.node)} leads to it` : found;
      this.board.expand(lead);
      yield* call(nodeTool, { id: lead.node.id }, why);
      if (this.context.ontology.graph.degree(lead.node)) yield* this.walk(lead);
    }
  }

  async *search(input: SearchInput, why: string): Moves<SearchResult | undefined> {
    const reply = yield* call(searchTool, { mode: this.context.mode, limit: HITS, ...input, excerpts: false }, why);
    if (!reply.ok) return undefined;
    for (const { node_id } of reply.output.results) this.board.add(this.node(node_id));
    return reply.output;
  }

  /** The question's words that a lead and the way to it both lack. */
  lacking(lead: Candidate): string[] {
    return supportOf(this.context.reading, lead.path ?? [lead.node]).missing;
  }

  textOf({ node }: Candidate): LeadText {
    return new LeadText(this.context.ontology.graph, node, this.ranking);
  }

  node(id: string): GraphNode {
    return this.context.ontology.graph.byId(id) as GraphNode;
  }

  private async *walk(lead: Candidate): Moves {
    const { ontology, reading } = this.context;
    const { graph } = ontology;
    const missing = this.lacking(lead);
    // An unresolved reference says nothing itself, so a node that has only those is left by two edges.
    const others = graph.edges(lead.node).map((edge) => otherEnd(graph, edge, lead.node));
    const deadEnd = !lead.node.stub && others.every((other) => other.stub || other === lead.node);
    const near = missing.length
      ? `it lacks ${quoted(missing)}, which a neighbour may have`
      : "its neighbours may bear it out";
    const input = { id: lead.node.id, depth: deadEnd ? 2 : 1, rank_by: reading.subject, limit: NEIGHBOURS };
    const reply = yield* call(traverseTool, input, deadEnd ? "its edges end in unresolved references" : near);
    if (!reply.ok) return;
    const text = this.textOf(lead);
    for (const row of reply.output.results) {
      const node = this.node(row.node_id);
      const { introduced, ...link } = edgeLink(graph, lead, node, row, text);
      this.board.add(node).links.push(this.leadsOn ? link : { ...link, bridge: 0 });
      if (introduced && supportOf(reading, [...(lead.path ?? []), node]).share >= ARRIVED) this.hopped.add(lead);
    }
  }

  /** A pasted report has enough text to be compared with the best hits as a whole, as `dedup` compares a draft. */
  private compareWhole(): void {
    const nodes = this.board
      .ranked()
      .slice(0, COMPARED)
      .map(({ node }) => node);
    const { judged } = judge(this.context.ontology, this.context.question, this.ranking, nodes);
    const [most, least] = [judged[0]?.likeness ?? 0, judged.at(-1)?.likeness ?? 0];
    for (const { node, likeness } of judged)
      this.board.credit(node, (LIKENESS * (likeness - least)) / (most - least || 1));
  }
}
