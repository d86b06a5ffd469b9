// Fills a budget. The size is measured on the very text that the caller gets, so the budget cannot be passed.
import { groupBy, unique } from "../../../base/collections.js";
import { InputError } from "../../../base/errors.js";
import { clip, singleSpaced } from "../../../base/wording.js";
import { markdownOf } from "./markdown.js";
import { type Bundle, estimateTokens, type FileCard, type LeftOut, type Piece } from "./model.js";

export type BundleFormat = "markdown" | "json";
type Frame = Omit<Bundle, "tokens" | "items" | "files" | "left_out">;

/** Of the budget, kept for naming what was left out. */
const LEFT_OUT_SHARE = 0.08;
const MAX_NAMED = 20;
const MAX_TITLE_LENGTH = 100;

export function shortened(text: string, length: number): string {
  return clip(singleSpaced(text), length);
}

/** `complete` adds what depends on the pieces that were taken, which then counts against the budget too. */
export function packBundle<Whole extends Bundle>(
  frame: Frame,
  pieces: Piece[],
  format: BundleFormat,
  complete: (bundle: Bundle) => Whole,
): Whole {
  const { budget } = frame;
  const render = (bundle: Bundle): string =>
    format === "json" ? `${JSON.stringify(bundle, null, 2)}\n` : markdownOf(bundle);
  const build = (taken: Piece[], named: Piece[], questions: number): Whole => {
    const { open_questions, warnings, ...head } = frame;
    const unasked = open_questions.length - questions;
    return complete({
      ...head,
      tokens: budget,
      items: frame.view === "files" ? [] : taken,
      files: frame.view === "files" ? cardsOf(taken) : [],
      left_out: { total: pieces.length - taken.length, results: named.map(leftOutOf) },
      open_questions: [
        ...open_questions.slice(0, questions),
        ...(unasked ? [`${unasked} more, for which there was no room.`] : []),
      ],
      warnings,
    });
  };
  const size = (bundle: Bundle): number => estimateTokens(render(bundle));

  let questions = frame.open_questions.length;
  while (questions > 0 && size(build([], [], questions)) > budget / 2) questions--;
  const least = size(build([], [], questions));
  if (least > budget)
    throw new InputError(
      `A budget of ${budget} tokens has no room even for the bundle's headings, which take ${least}. Raise it.`,
    );

  let taken = pieces;
  if (size(build(pieces, [], questions)) > budget) {
    taken = [];
    for (const piece of pieces)
      if (size(build([...taken, piece], [], questions)) <= budget * (1 - LEFT_OUT_SHARE)) taken.push(piece);
  }
  const named = pieces.filter((piece) => !taken.includes(piece)).slice(0, MAX_NAMED);
  while (named.length && size(build(taken, named, questions)) > budget) named.pop();

  const bundle = build(taken, named, questions);
  const tokens = size(bundle);
  if (format === "json") return { ...bundle, tokens };
  return { ...bundle, tokens, items: bundle.items.map(({ text, ...item }) => item), markdown: render(bundle) };
}

function leftOutOf({ node_id, title, cite, text }: Piece): LeftOut {
  return { node_id, title: shortened(title, MAX_TITLE_LENGTH), cite, tokens: estimateTokens(text) };
}

/** One card a file, in the order of each file's best piece. Ranges that touch are one. */
function cardsOf(pieces: Piece[]): FileCard[] {
  return [...groupBy(pieces, ({ origin, path }) => `${origin} ${path}`).values()].map((group) => {
    const [{ origin, path }] = group as [Piece];
    const ranges: FileCard["ranges"] = [];
    for (const { line, end_line, title: whole } of group.toSorted((a, b) => a.line - b.line)) {
      const [last, title] = [ranges.at(-1), shortened(whole, MAX_TITLE_LENGTH)];
      if (last && (line <= last.end_line + 1 || (origin === "record" && last.titles.includes(title))))
        Object.assign(last, { end_line: Math.max(last.end_line, end_line), titles: unique([...last.titles, title]) });
      else ranges.push({ line, end_line, titles: [title] });
    }
    return { origin, path, ranges };
  });
}
