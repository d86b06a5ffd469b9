// One hit: what it is, why it is here, what it says, and where.
import { plural } from "../../../base/wording.js";
import type { Hit } from "../../../query/tools/results.js";
import type { Conflict, Retrieval } from "../../../retrieval/loop/retrieval.js";
import type { ReportNode } from "../data.js";
import type { Citations } from "./citations.js";
import { codeBlock } from "./code.js";
import { type Child, el, folded, prose, tags } from "./dom.js";
import type { Inspector } from "./inspector.js";
import { sentence, typeWords } from "./words.js";

/** What the parts of the page are built with. */
export interface PageContext {
  retrieval: Retrieval;
  inspector: Inspector;
  citations: Citations;
}

const RELATIONS: Record<Conflict["relation"], string> = {
  corrects: "Corrected by ",
  refutes: "Refuted by ",
  supersedes: "Superseded by ",
};
const CODE_LINES = 9;
const LONGEST_MESSAGE = 400;

/** A brief card has only the quoted line of its code. */
export function card(page: PageContext, hit: Hit, isBrief: boolean, why: string | undefined = hit.why): Child[] {
  const { retrieval, inspector } = page;
  const { node_id, title, route, severity, date, author, duplicates = [] } = hit;
  const node = inspector.nodeOf(node_id);
  const facts = [
    route !== title && route,
    severity && `${severity.toLowerCase()} severity`,
    date?.slice(0, 10),
    author,
  ];
  return [
    el("h3", {}, inspector.link(node_id, title)),
    tags([...typeWords(hit), ...facts]),
    ...(node && hit.label === "Commit" ? commit(page, node) : quotation(page, hit, isBrief)),
    ...observation(page, hit),
    why && el("p", { class: "why muted" }, el("b", {}, "Why "), ...prose(sentence(why))),
    ...retrieval.conflicts
      .filter((conflict) => conflict.node_id === node_id)
      .map(({ relation, by }) =>
        el("p", { class: "notice" }, RELATIONS[relation], inspector.link(by.node_id, by.title)),
      ),
    ...citationsOf(page, hit),
    duplicates.length > 0 && el("p", { class: "muted" }, `The same text is in ${duplicates.join(", ")}.`),
  ];
}

function quotation({ inspector }: PageContext, { node_id, label, title, excerpt }: Hit, isBrief: boolean): Child[] {
  const code = inspector.nodeOf(node_id)?.code;
  // A document's line is prose, and reads better as such.
  const marked = label === "Doc" ? undefined : inspector.quotedLine(node_id);
  const showsCode = code && (marked || (label === "CodeNode" && !isBrief));
  const block = showsCode ? codeBlock(code, marked, isBrief ? 1 : CODE_LINES) : undefined;
  const addsSomething = excerpt && !marked && excerpt !== title && !block?.textContent?.includes(excerpt);
  return [addsSomething && el("blockquote", {}, ...prose(excerpt.replace(/^- (?:"([^"]*)"?$)?/, "$1"))), block];
}

function observation({ citations }: PageContext, { observed }: Hit): Child[] {
  if (!observed) return [];
  const { count, error_count, last_seen, cite } = observed;
  const last = `${last_seen.slice(0, 16).replace("T", " ")} UTC`;
  const seen = `Seen running: ${plural(count, "call")}, ${plural(error_count, "error")}, last at ${last}.`;
  return [el("p", {}, seen), citations.cite(cite)];
}

function commit({ citations }: PageContext, { sections, props }: ReportNode): Child[] {
  // Its first line is the title, and git's line breaks inside a paragraph are not the page's.
  const body = (sections[0]?.text ?? "").replace(/^.*\s*/, "").replace(/(?<=\S)\n(?=[\p{L}(`"'])/gu, " ");
  const paths = [props.files ?? []].flat().map(String);
  const more = Number(props.files_changed ?? 0) - paths.length;
  const rows: Child[][] = paths.map((path) => [citations.cite(path, true)]);
  const shown = body.length > LONGEST_MESSAGE ? `${body.slice(0, LONGEST_MESSAGE).replace(/\S{0,40}$/, "")}…` : body;
  return [
    shown && el("blockquote", { class: "text" }, ...prose(shown)),
    folded("Files changed", "files", rows),
    more > 0 && el("p", { class: "muted" }, `It changed ${plural(more, "more file")}.`),
  ];
}

/** Where the page shows code, the row that records it is of little use, and is left to the panel. */
function citationsOf(
  { inspector, citations }: PageContext,
  { node_id, label, location, cite, excerpt_cite }: Hit,
): Child[] {
  const code = label === "CodeNode" || label === "Doc" ? inspector.nodeOf(node_id)?.code : undefined;
  const line = inspector.quotedLine(node_id);
  if (code && line) return [citations.location({ path: code.path, line })];
  const quoted = excerpt_cite ?? (code ? undefined : cite);
  const isApart = !code && excerpt_cite && !excerpt_cite.startsWith(cite.replace(/\d+$/, ""));
  return citations.distinct(
    location && citations.location(location),
    !!quoted && citations.cite(quoted),
    !!isApart && citations.cite(cite),
  );
}
