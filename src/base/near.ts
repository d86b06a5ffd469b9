import { distance } from "fastest-levenshtein";

/** Two edits leave one of three pieces as it was, so a name can be looked up by its pieces. */
const [START, MIDDLE, END] = [0, 1, 2];
const PIECES = [START, MIDDLE, END];
const SURE_EDITS = PIECES.length - 1;

const editsAllowed = ({ length }: string): number => Math.max(SURE_EDITS, Math.floor(length / 3));

/** The candidates that `text` could be a misspelling of, nearest first. */
export function nearNames(text: string, candidates: Iterable<string>, limit: number = 3): string[] {
  const wanted = text.toLowerCase();
  const allowed = editsAllowed(wanted);
  const near = new Map<string, number>();
  for (const name of candidates) {
    if (Math.abs(name.length - wanted.length) > allowed) continue;
    const edits = distance(wanted, name.toLowerCase());
    if (edits <= allowed) near.set(name, edits);
  }
  return [...near]
    .sort(([, a], [, b]) => a - b)
    .slice(0, limit)
    .map(([name]) => name);
}

/** What a name is indexed under. */
export function piecesOfName(name: string): string[] {
  const lower = name.toLowerCase();
  return PIECES.map((piece) => pieceKey(lower, lower.length, piece, 0));
}

/** One of these is a piece of each name that is two edits away, and of each near name that keeps a third whole. */
export function piecesNear(text: string): Set<string> {
  const lower = text.toLowerCase();
  const keys = new Set<string>();
  for (let extra = -editsAllowed(lower); extra <= editsAllowed(lower); extra++) {
    const length = lower.length - extra;
    if (length < 1) continue;
    keys.add(pieceKey(lower, length, START, 0)).add(pieceKey(lower, length, END, extra));
    // Where both ends have changed, the middle has moved by one at most.
    for (const shift of [-1, 0, 1]) keys.add(pieceKey(lower, length, MIDDLE, shift));
  }
  return keys;
}

/** The text that lies where a name of that length has the piece, moved by `shift`. */
function pieceKey(text: string, length: number, piece: number, shift: number): string {
  const startOf = (number: number): number => Math.max(0, Math.floor((length * number) / PIECES.length) + shift);
  return `${length} ${piece} ${text.slice(startOf(piece), startOf(piece + 1))}`;
}
