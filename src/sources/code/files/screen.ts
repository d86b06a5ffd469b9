// Which files are not worth reading, and why.
import { groupBy } from "../../../base/collections.js";
import { hasGeneratedName } from "../../../base/path-kinds.js";
import { baseNameOf } from "./paths.js";

export type SkipReason =
  | "binary"
  | "collection"
  | "excluded"
  | "generated"
  | "ignored"
  | "link"
  | "link-outside"
  | "minified"
  | "other-checkout"
  | "oversized"
  | "secret"
  | "unreadable"
  | "vendored";

export interface Skip {
  /** A folder's ends in a slash. */
  path: string;
  reason: SkipReason;
}

/** What git or a walk finds under a folder. A path that ends in a slash is a folder that was not entered. */
export interface Found {
  paths: Set<string>;
  skips: Skip[];
}

export const LARGEST_FILE_BYTES = 1_000_000;
const LONGEST_USUAL_LINE = 1000;
const HEADER_LINES = 10;

const BINARY =
  /\.(png|jpe?g|gif|webp|ico|bmp|svg|zip|gz|tgz|jar|war|class|pyc|wasm|so|dll|exe|woff2?|[ot]tf|eot|mp[34]|mov|webm)$/i;
const PDF_ICON = /\.xcassets\/.*\.pdf$/i;
const MINIFIED = /[.-]min\.(m?js|css)$/;
const COMMENT = /^\s*(?:\/[/*]+|\*|#|<!--|--)\s*(.*)/;
/** What a comment says of its own file; a generator's source, which only prints such words, does not count. */
const GENERATED_NOTICES = [
  /^(@generated\b|<auto-?generated)/i,
  /^(package \w+ )?(code |auto-?|automatically )?generated\b.*\bdo not (edit|modify)/i,
  /^(note: )?this (file|class|code) (is|was|has been) (auto[- ]?|automatically )generated/i,
];

export function countByReason(skips: readonly Skip[]): Record<string, number> {
  const reasons = groupBy(skips.map(({ reason }) => reason).sort(), (reason) => reason);
  return Object.fromEntries([...reasons].map(([reason, { length }]) => [reason, length]));
}

/** What is ignored or installed differs between two checkouts of one commit, so it is not counted. */
export function lastingSkips(skips: readonly Skip[]): Record<string, number> {
  return countByReason(skips.filter(({ reason }) => !/^(ignored|vendored|other-checkout)$/.test(reason)));
}

export function skipByName(path: string): SkipReason | undefined {
  const name = baseNameOf(path);
  if (BINARY.test(name) || PDF_ICON.test(path)) return "binary";
  if (MINIFIED.test(name)) return "minified";
  return hasGeneratedName(path) ? "generated" : undefined;
}

export function skipByText(text: string, isProse: boolean): SkipReason | undefined {
  if (text.includes("\0")) return "binary";
  const lines = text.split("\n");
  const comments = lines.slice(0, HEADER_LINES).map((line) => COMMENT.exec(line.slice(0, 200))?.[1] ?? "");
  if (comments.some((comment) => GENERATED_NOTICES.some((notice) => notice.test(comment)))) return "generated";
  // A paragraph is often one line.
  if (isProse) return undefined;
  const inLongLines = lines.reduce((total, { length }) => total + (length > LONGEST_USUAL_LINE ? length : 0), 0);
  return inLongLines > 0.8 * text.length ? "minified" : undefined;
}
