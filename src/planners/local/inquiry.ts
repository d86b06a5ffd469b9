// The moves of an open question: search, read, walk, and search again for what is still missing.
import { at } from "../../base/collections.js";
import type { GraphNode } from "../../graph/model.js";
import { bareTitle } from "../../graph/names.js";
import { type Brief, call, type Moves } from "../../loop/planner.js";
import { supportOf } from "../../question/support.js";
import type { Boosts } from "../../search/query.js";
import type { Ranking } from "../../search/ranking.js";
import { wordsOf } from "../../text/words.js";
import { nodeTool } from "../../tools/node.js";
import { type SearchInput, type SearchResult, searchTool } from "../../tools/search.js";
import { traverseTool, type WalkRow } from "../../tools/traverse.js";
import { Board, type Candidate } from "./board.js";
import { Lead, type Name } from "./bridges.js";
import { priorsFor } from "./priors.js";
import { sharedWords } from "./rewording.js";
import { nameOf, quoted } from "./wording.js";

const HITS = 60;
const NEIGHBOURS = 40;
/** Each lead takes a read and a walk, out of an iteration's twelve calls. */
const LEADS = 5;
const LEAD_SHARE = 0.6;
const BRIDGE_NAMES = 8;
const MENTION_STRENGTH = 0.7;
/** How much a link leads on: to a node that the text names, from one that names it, and to one that shares a name. */
const NAMES_BRIDGE = 0.8;
const NAMED_BY_BRIDGE = 0.6;
const SHARED_NAME_BRIDGE = 0.6;
const NEARNESS_GAIN = 0.4;
const HUB_DAMPING = 0.1;
const ADDED_WORD_WEIGHT = 0.4;
const GAP_WEIGHT = 1.5;

export class Inquiry {
  readonly board: Board;
  readonly ranking: Ranking;
  private readonly brief: Brief;
  /** Candidates whose names have been searched for. */
  private readonly bridged: Set<Candidate> = new Set();
  private reworded = false;

  constructor(brief: Brief, ranking: Ranking) {
    this.brief = brief;
    this.ranking = ranking;
    this.board = new Board(brief.ontology.graph, brief.reading, ranking, priorsFor(brief.question, brief.reading));
  }

  async *open(): Moves<SearchResult | undefined> {
    const { subject, boost, anchors, intent } = this.brief.reading;
    const found = yield* this.search({ text: subject, boost }, "the question as asked");
    for (const { nodes } of intent === "report" ? [] : anchors) for (const node of nodes) this.board.add(node);
    return found;
  }

  /** Reads the best candidates that are still unread, and follows their edges. */
  async *study(calls: number): Moves {
    const { graph } = this.brief.ontology;
    for (let left = calls; left >= 2; left -= 2) {
      const ranked = this.board.ranked();
      const worthy = ranked.slice(0, LEADS).filter(({ score }) => score >= LEAD_SHARE * at(ranked, 0).score);
      const unread = [...ranked.filter(({ node }) => this.board.isNamed(node)).slice(0, LEADS), ...worthy].filter(
        ({ path }) => !path,
      );
      const [lead] = unread;
      if (!lead) return;
      const why = lead.via
        ? `${nameOf(lead.via.from.node)} leads to it`
        : this.board.isNamed(lead.node)
          ? "the question names it"
          : "it is among the best hits";
      this.board.expand(lead);
      yield* call(nodeTool, { id: lead.node.id }, why);
      if (graph.degree(lead.node)) yield* this.walk(lead);
    }
  }

  /** The next query, which follows from what the best candidates lack. False when there is none left to try. */
  async *pursue(): Moves<boolean> {
    const [first, ...others] = this.board.ranked().filter(({ node }) => !node.stub);
    if (!first) return false;
    for (const lead of this.leadsOn() ? [first, ...others.slice(0, BRIDGE_LEADS - 1)] : []) {
      if (lead.path && !this.bridged.has(lead) && (yield* this.bridge(lead))) return true;
    }
    return !this.reworded && (yield* this.reword([first, ...others]));
  }

  /** A report or a survey is about one subject; only a question may lead from one thing to another. */
  private leadsOn(): boolean {
    return this.brief.reading.intent === "general" || this.brief.reading.intent === "locate";
  }

  private async *search(input: SearchInput, why: string): Moves<SearchResult | undefined> {
    const reply = yield* call(
      searchTool,
      { ...input, mode: input.mode ?? this.brief.mode, limit: HITS, excerpts: false },
      why,
    );
    if (!reply.ok) return undefined;
    for (const { node_id } of reply.output.results) this.board.add(this.node(node_id));
    return reply.output;
  }

  private async *walk(lead: Candidate): Moves {
    const { graph } = this.brief.ontology;
    const { missing } = supportOf(this.brief.reading, lead.path ?? []);
    // An unresolved reference says nothing itself, so a node that has only those is left by two edges.
    const deadEnd = graph
      .edges(lead.node)
      .every(({ source, target }) => source === target || at(graph.nodes, source).stub || at(graph.nodes, target).stub);
    const depth = deadEnd && !lead.node.stub ? 2 : 1;
    const why = missing.length
      ? `it lacks ${quoted(missing)}, which a neighbour may have`
      : "its neighbours may bear it out";
    const reply = yield* call(
      traverseTool,
      { id: lead.node.id, depth, rank_by: this.brief.reading.subject, limit: NEIGHBOURS },
      why,
    );
    if (!reply.ok) return;
    const text = new Lead(graph, lead.node, this.ranking, this.brief.reading);
    for (const row of reply.output.results) this.link(lead, row, text);
  }

  private link(from: Candidate, { node_id, via, direction, hop }: WalkRow, text: Lead): void {
    const { graph } = this.brief.ontology;
    const node = this.node(node_id);
    const hub = (of: GraphNode): number => graph.degree(of) ** -HUB_DAMPING;
    const strength = ((via.inferred ? MENTION_STRENGTH : 1) * hub(node) * hub(from.node)) / hop;
    const mention = this.leadsOn() && via.type === "MENTIONS" && hop === 1;
    const leads =
      direction === "out"
        ? NAMES_BRIDGE * (1 + NEARNESS_GAIN * text.nearness(bareTitle(node.title).split(",")[0] ?? "")) * hub(node)
        : NAMED_BY_BRIDGE * hub(from.node);
    const how =
      via.type === "MENTIONS" ? (direction === "out" ? "is named by" : "names") : `is joined by ${via.type} to`;
    this.board.add(node).links.push({
      from,
      strength,
      bridge: mention ? leads * (from.node.location || node.location ? CODE_BRIDGE : 1) : 0,
      how,
    });
  }

  /** Searches for what a lead lacks together with the names that it brings up. */
  private async *bridge(lead: Candidate): Moves<boolean> {
    const { graph, searcher } = this.brief.ontology;
    this.bridged.add(lead);
    const { missing } = supportOf(this.brief.reading, lead.path ?? []);
    const names = lead.node.location
      ? []
      : new Lead(graph, lead.node, this.ranking, this.brief.reading).names(searcher.index).slice(0, BRIDGE_NAMES);
    if (!missing.length || !names.length) return false;
    const text = [...names.map((name) => name.text), ...missing].join(", ");
    const boost = weighted(missing, GAP_WEIGHT);
    const why = `${nameOf(lead.node)} lacks ${quoted(missing)}, and names ${quoted(names.map((name) => name.text))}`;
    const found = yield* this.search({ text, boost, mode: "lexical" }, why);
    const { terms } = await searcher.rank(text, { boost, mode: "lexical" });
    const holders = ({ terms: wanted }: Name): GraphNode[] => {
      const strengths = terms.filter(({ term }) => wanted.includes(term)).map((term) => term.strengths);
      return graph.nodes.filter((node) => node !== lead.node && strengths.every((held) => held[node.index]));
    };
    const shown = new Set(found?.results.map(({ node_id }) => node_id));
    for (const name of names) {
      const nodes = holders(name);
      const bridge = SHARED_NAME_BRIDGE * (1 + NEARNESS_GAIN * name.nearness) * nodes.length ** -SHARED_DAMPING;
      for (const node of nodes.filter(({ id }) => shown.has(id))) {
        this.board.add(node).links.push({ from: lead, strength: 0, bridge, how: `shares “${name.text}” with` });
      }
    }
    return true;
  }

  /** Asks again in the graph's own words: those that the good hits share and the question lacks. */
  private async *reword(ranked: readonly Candidate[]): Moves<boolean> {
    const { reading, ontology } = this.brief;
    this.reworded = true;
    const added = sharedWords(ontology, reading, this.ranking, ranked);
    if (!added.length) return false;
    const { missing } = supportOf(reading, [at(ranked, 0).node]);
    const why = `${missing.length ? `the best hit lacks ${quoted(missing)}; ` : ""}the good hits share ${quoted(added)}`;
    const boost = { ...reading.boost, ...weighted(added, ADDED_WORD_WEIGHT) };
    const found = yield* this.search({ text: `${reading.subject} ${added.join(" ")}`, boost }, why);
    for (const { node_id, score } of found?.results ?? []) this.board.add(this.node(node_id)).reworded = score;
    return true;
  }

  private node(id: string): GraphNode {
    return this.brief.ontology.graph.byId(id) as GraphNode;
  }
}

const BRIDGE_LEADS = 2;
const SHARED_DAMPING = 0.2;
const CODE_BRIDGE = 0.6;

function weighted(words: readonly string[], weight: number): Boosts {
  return Object.fromEntries(words.flatMap(wordsOf).map((word) => [word, weight]));
}
