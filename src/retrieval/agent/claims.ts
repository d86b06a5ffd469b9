// A model names a node as it was shown, and quotes loosely. This makes its claims exact before the runner checks them.

import { distance } from "fastest-levenshtein";
import { at } from "../../base/collections.js";
import { InputError } from "../../base/errors.js";
import { sentencesOf } from "../../base/text/passages.js";
import { clip } from "../../base/wording.js";
import type { GraphNode } from "../../index/graph/model.js";
import { nodesCalled } from "../../query/tools/lookup.js";
import { wholeText } from "../../query/tools/node.js";
import { innermost, nodesIn, parsePlace } from "../../query/tools/places.js";
import { linesOfNode, sourceFile } from "../../query/tools/source.js";
import type { Claim } from "../loop/planner.js";
import type { Run } from "../loop/run.js";

/** Spacing, backticks and Markdown's emphasis do not count when quotations are compared. */
const IGNORED = /[\s`*]/;
const PLAIN_MARKS: Record<string, string> = { "‘": "'", "’": "'", "“": '"', "”": '"', "–": "-", "—": "-" };
/** A model may copy a reply's line numbers into its quotation. */
const LINE_NUMBER = /^ *\d+(?:\t|: )/gm;
const NEAREST_LENGTH = 300;
const PIECES_COMPARED = 2000;
/** The share of an edit that is forgiven for each character by which a sentence is longer than the quotation. */
const EXTRA_LENGTH_DISCOUNT = 0.8;

/** The id of the one node in the ledger that a name or place stands for; or else the text as it is. */
export function claimedId({ ledger, ontology: { graph } }: Run, typed: string): string {
  const text = typed.trim().replace(/^\{(.*)\}$/, "$1");
  if (ledger.entry(typed)) return typed;
  const isShown = ({ id }: GraphNode): boolean => ledger.entry(id) !== undefined;
  try {
    const place = graph.byId(text) ? undefined : parsePlace(graph, text);
    const shown = place?.line
      ? [innermost(nodesIn(graph, place.path).filter(isShown), [place.line, place.end ?? place.line])]
      : nodesCalled(graph, text).filter(isShown);
    return (shown.length === 1 && shown[0]?.id) || typed;
  } catch (error) {
    if (error instanceof InputError) return typed;
    throw error;
  }
}

/** The claim with its id and the record's own spelling of its quotation. `nearest` is for one that the node lacks. */
export function exactClaim(run: Run, { quote, ...rest }: Claim): { claim: Claim; nearest?: string } {
  const claim = { ...rest, node_id: claimedId(run, rest.node_id) };
  const node = run.ledger.entry(claim.node_id)?.node;
  if (!node || !quote) return { claim };
  const own = [...run.ontology.graph.sections(node).map(({ text }) => text), node.title];
  const spellings = [quote, quote.replace(LINE_NUMBER, "").replace(/^…|…$/g, "")];
  const findIn = (texts: string[]): string | undefined =>
    spellings.flatMap((spelling) => texts.flatMap((text) => findLoosely(text, spelling) ?? []))[0];
  const exact = findIn(own);
  if (exact) return { claim: { ...claim, quote: exact } };
  // A quotation of its findings or its code is accepted, but dropped: an excerpt must be from the node's own record.
  const shown = [...wholeText(run.ontology.graph, node).map(({ text }) => text), ...sourceTextOf(run, node)];
  if (findIn(shown)) return { claim };
  return { claim: { ...claim, quote }, nearest: nearestText([...shown, node.title], quote) };
}

function sourceTextOf({ ontology }: Run, node: GraphNode): string[] {
  const file = node.location && sourceFile(ontology, node.location.path);
  const range = file && !file.changed && linesOfNode(node, file);
  return file && range ? [file.lines.slice(range[0] - 1, range[1]).join("\n")] : [];
}

/** The slice of the text that says the same. */
function findLoosely(text: string, quotation: string): string | undefined {
  const { text: haystack, positions } = normalised(text);
  const sought = normalised(quotation.normalize("NFC")).text;
  const start = sought ? haystack.indexOf(sought) : -1;
  return start < 0 ? undefined : text.slice(at(positions, start), at(positions, start + sought.length - 1) + 1);
}

/** `positions` gives the offset in the original of each character that is kept. */
function normalised(text: string): { text: string; positions: number[] } {
  const kept: string[] = [];
  const positions: number[] = [];
  for (let i = 0; i < text.length; i++) {
    const unit = text.charAt(i);
    // Between spaces, an asterisk multiplies.
    if (IGNORED.test(unit) && text.slice(i - 1, i + 2) !== " * ") continue;
    kept.push(PLAIN_MARKS[unit] ?? unit.toLowerCase().charAt(0));
    positions.push(i);
  }
  return { text: kept.join(""), positions };
}

/** The sentence or line that is fewest edits from the quotation. */
function nearestText(texts: string[], quotation: string): string | undefined {
  const sought = quotation.toLowerCase();
  const pieces = texts
    .flatMap((text) => text.split("\n"))
    .flatMap((line) => sentencesOf(line).map(({ start, end }) => clip(line.slice(start, end).trim(), NEAREST_LENGTH)))
    .filter(Boolean)
    .slice(0, PIECES_COMPARED);
  const cost = (piece: string): number =>
    distance(sought, piece.toLowerCase()) - EXTRA_LENGTH_DISCOUNT * Math.max(0, piece.length - sought.length);
  return pieces.map((piece) => ({ piece, cost: cost(piece) })).sort((a, b) => a.cost - b.cost)[0]?.piece;
}
