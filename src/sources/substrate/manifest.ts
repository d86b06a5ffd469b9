import { digest } from "../../base/digest.js";
import { InputError } from "../../base/errors.js";
import { exclusionFault } from "./exclude.js";
import { forwardSlashes } from "./fields.js";
import { entriesOf, field, textOf, textsOf, type YamlNode } from "./yaml.js";

export interface Manifest {
  commit?: string;
  date?: string;
  /** Relative to the workspace, as recorded. Use `sourceRootOf` to open it. */
  sourceRoot?: string;
  /** The digest of each extracted file, by its path from the source root. */
  files: Record<string, string>;
  /** How many files extraction left out, by reason. */
  skipped: Record<string, number>;
  /** Present when `extract` wrote it, so that the source can stand in for the rows. */
  extraction?: Extraction;
}

export interface Extraction {
  /** The globs that `--exclude` gave. */
  exclude: string[];
  /** How many rows were written. Earlier releases did not say. */
  nodes?: number;
  edges?: number;
}

export const GENERATOR = "graph-retriever";
const FORMAT_VERSION = 1;

/** What `files` records. git gives one commit other line ends on another system, so those do not count. */
export function sourceDigest(bytes: Buffer): string {
  return digest(
    bytes.includes("\r\n") ? Buffer.from(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1") : bytes,
  );
}

export function refuseNewer(file: string, key: string, root: YamlNode | undefined, known: number): void {
  const version = textOf(field(root, key));
  if (version === undefined || !(Number.parseInt(version.replace(/^v/i, ""), 10) > known)) return;
  throw new InputError(`${file} has ${key} ${version}, and this release reads up to ${known}. Update graph-retriever.`);
}

export function manifestOf(root: YamlNode | undefined, file: string): Manifest {
  refuseNewer(file, "format_version", root, FORMAT_VERSION);
  const pairs = (name: string): [string, string][] =>
    entriesOf(field(root, name)).map(({ key, value }) => [forwardSlashes(key), textOf(value) ?? ""]);
  const commit = textOf(field(root, "last_scan_commit"));
  const date = textOf(field(root, "last_scan_date"));
  const sourceRoot = textOf(field(root, "source_root"));
  const count = (name: string): number | undefined => Number(textOf(field(root, name))) || undefined;
  const exclude = textsOf(field(root, "exclude")).filter((glob) => !exclusionFault(glob));
  const extraction = { exclude, nodes: count("nodes"), edges: count("edges") };
  return {
    ...(textOf(field(root, "generator")) === GENERATOR && { extraction }),
    ...(commit && { commit }),
    ...(date && { date }),
    ...(sourceRoot && { sourceRoot: forwardSlashes(sourceRoot) }),
    files: Object.fromEntries(pairs("files")),
    skipped: Object.fromEntries(pairs("skipped").map(([reason, count]) => [reason, Number(count) || 0])),
  };
}
