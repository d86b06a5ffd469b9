import { digest } from "../../base/digest.js";
import { InputError } from "../../base/errors.js";
import { exclusionFault } from "./exclude.js";
import { forwardSlashes } from "./fields.js";
import { entriesOf, textOf, textsOf, type YamlNode, yamlField } from "./yaml.js";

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
  extraction?: ExtractionRecord;
}

interface ExtractionRecord {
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
  const version = textOf(yamlField(root, key));
  if (version === undefined || !(Number.parseInt(version.replace(/^v/i, ""), 10) > known)) return;
  throw new InputError(`${file} has ${key} ${version}, and this release reads up to ${known}. Update graph-retriever.`);
}

export function manifestOf(root: YamlNode | undefined, file: string): Manifest {
  refuseNewer(file, "format_version", root, FORMAT_VERSION);
  const pairs = (name: string): [string, string][] =>
    entriesOf(yamlField(root, name)).map(({ key, value }) => [forwardSlashes(key), textOf(value) ?? ""]);
  const commit = textOf(yamlField(root, "last_scan_commit"));
  const date = textOf(yamlField(root, "last_scan_date"));
  const sourceRoot = textOf(yamlField(root, "source_root"));
  const count = (name: string): number | undefined => Number(textOf(yamlField(root, name))) || undefined;
  const exclude = textsOf(yamlField(root, "exclude")).filter((glob) => !exclusionFault(glob));
  const extraction = { exclude, nodes: count("nodes"), edges: count("edges") };
  return {
    ...(textOf(yamlField(root, "generator")) === GENERATOR && { extraction }),
    ...(commit && { commit }),
    ...(date && { date }),
    ...(sourceRoot && { sourceRoot: forwardSlashes(sourceRoot) }),
    files: Object.fromEntries(pairs("files")),
    skipped: Object.fromEntries(pairs("skipped").map(([reason, count]) => [reason, Number(count) || 0])),
  };
}
