// Which files are not worth reading, and why.
import { nameOf } from "./paths.js";

export type SkipReason =
  | "binary"
  | "collection"
  | "generated"
  | "ignored"
  | "link"
  | "link-outside"
  | "minified"
  | "oversized"
  | "secret"
  | "unreadable"
  | "vendored";

export interface Skip {
  /** A folder's ends in a slash. */
  path: string;
  reason: SkipReason;
}

export const LARGEST_FILE_BYTES = 1_000_000;
const LONGEST_USUAL_LINE = 1000;
const HEADER_LINES = 10;

const BINARY =
  /\.(png|jpe?g|gif|webp|ico|bmp|svg|pdf|zip|gz|tgz|jar|war|class|pyc|wasm|so|dll|exe|woff2?|[ot]tf|eot|mp[34]|mov|webm)$/i;
const MINIFIED = /[.-]min\.(m?js|css)$/;
const GENERATED =
  /^(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|go\.sum|go\.work\.sum|gradlew(\.bat)?|mvnw(\.cmd)?)$|\.(lock|lockfile|snap|pb\.go|(js|css|ts)\.map)$|_pb2(_grpc)?\.pyi?$/;
/** A comment that says so of its own file; a generator's source, which only prints such words, does not count. */
const GENERATED_NOTICE =
  /^\s*(\/[/*]+|\*|#|<!--|--)\s*(@generated\b|(code |auto-?|automatically )?generated\b.*\bdo not (edit|modify)|(note: )?this (file|class|code) (is|was|has been) (auto[- ]?|automatically )generated)/im;

export function skipByName(path: string): SkipReason | undefined {
  const name = nameOf(path);
  if (BINARY.test(name)) return "binary";
  if (MINIFIED.test(name)) return "minified";
  return GENERATED.test(name) ? "generated" : undefined;
}

export function skipByText(text: string, isProse: boolean): SkipReason | undefined {
  if (text.includes("\0")) return "binary";
  const lines = text.split("\n");
  if (
    GENERATED_NOTICE.test(
      lines
        .slice(0, HEADER_LINES)
        .map((line) => line.slice(0, 200))
        .join("\n"),
    )
  )
    return "generated";
  // A paragraph is often one line.
  if (isProse) return undefined;
  const inLongLines = lines.reduce((total, { length }) => total + (length > LONGEST_USUAL_LINE ? length : 0), 0);
  return inLongLines > 0.8 * text.length ? "minified" : undefined;
}
