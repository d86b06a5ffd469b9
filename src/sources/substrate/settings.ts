import { isAbsolute, resolve } from "node:path";
import { codeOrMessageOf, InputError } from "../../base/errors.js";
import { nearNames } from "../../base/near.js";
import type { DocumentCollection } from "./collections.js";
import { decodeText } from "./decode.js";
import { exclusionFault } from "./exclude.js";
import { forwardSlashes } from "./fields.js";
import { Folder, isFolder, reallyInside } from "./folder.js";
import { type Glob, globFault } from "./globs.js";
import { bytesAt } from "./input.js";
import { canonicalLabel } from "./labels.js";
import { type Manifest, manifestOf, refuseNewer } from "./manifest.js";
import type { Problem } from "./records.js";
import type { Substrate } from "./workspace.js";
import {
  entriesOf,
  entryOf,
  itemsOf,
  itemsUnder,
  readYaml,
  textOf,
  textsOf,
  type YamlNode,
  yamlField,
} from "./yaml.js";

export interface Settings {
  /** Groups of words or phrases that mean the same. */
  synonyms: string[][];
  guidance?: string;
  collections: DocumentCollection[];
  /** Files of traces and access logs. */
  observations?: Glob[];
  /** Globs of source files to leave out. */
  exclude?: string[];
  manifest: Manifest;
  problems: Problem[];
}

export const SETTINGS_FILES: readonly string[] = ["retriever.yaml", "retriever.yml", "manifest.yaml", "manifest.yml"];

const VERSION = 1;
const KEYS = ["version", "synonyms", "guidance", "collections", "observations", "exclude"];
const COLLECTION_KEYS = ["glob", "globs", "label"];

type Report = (line: number, message: string) => void;

/** Reads `retriever.yaml` and `manifest.yaml`. Throws only for a version newer than this release. */
export function readSettings(substrate: Substrate): Settings {
  const problems: Problem[] = [];
  if (!isFolder(substrate.dir)) return { synonyms: [], collections: [], manifest: manifestOf(undefined, ""), problems };
  const folder = new Folder(substrate.dir, "", substrate.workspace, (file, message) => {
    problems.push({ file, line: 1, message });
  });
  const manifest = load(folder, "manifest", problems);
  const { file, root } = load(folder, "retriever", problems);
  const report: Report = (line, message) => problems.push({ file, line, message });
  refuseNewer(file, "version", root, VERSION);
  if (root && root.kind !== "map") report(root.line, `ignored: expected the keys ${KEYS.join(", ")}`);
  checkKeys(root, KEYS, report);
  const guidance = guidanceOf(root, report);
  const observations = observationsOf(root, file, report);
  const exclude = exclusionsOf(root, report);
  return {
    synonyms: synonymsOf(root, report),
    ...(guidance && { guidance }),
    collections: collectionsOf(root, file, report),
    ...(observations.length > 0 && { observations }),
    ...(exclude.length > 0 && { exclude }),
    manifest: manifestOf(manifest.root, manifest.file),
    problems,
  };
}

/** The checkout that bodies are read from. Only the user can name one outside the workspace. */
export function sourceRootOf(substrate: Substrate, settings: Settings, source?: string): string | undefined {
  if (source !== undefined) {
    if (isFolder(source)) return resolve(source);
    throw new InputError(`The source root ${resolve(source)} is not a folder. Pass the checkout as --source DIR.`);
  }
  if (substrate.unwritten) return substrate.workspace;
  const recorded = settings.manifest.sourceRoot;
  if (recorded === undefined || isAbsolute(recorded)) return undefined;
  const root = resolve(substrate.workspace, recorded);
  return reallyInside(substrate.workspace, root) && isFolder(root) ? root : undefined;
}

function load(folder: Folder, stem: string, problems: Problem[]): { file: string; root?: YamlNode } {
  const [file, other] = [`${stem}.yaml`, `${stem}.yml`].flatMap((name) => folder.file(name) ?? []);
  if (file === undefined) return { file: `${stem}.yaml` };
  if (other) problems.push({ file: other, line: 1, message: `ignored, because ${file} is there too. Keep one` });
  try {
    const yaml = readYaml(decodeText(bytesAt(folder.pathOf(file))), file);
    for (const problem of yaml.problems) problems.push(problem);
    return { file, root: yaml.root };
  } catch (error) {
    problems.push({ file, line: 1, message: `the file cannot be read (${codeOrMessageOf(error)})` });
    return { file };
  }
}

function checkKeys(node: YamlNode | undefined, known: string[], report: Report): void {
  for (const { key, name, line } of entriesOf(node)) {
    if (known.includes(name)) continue;
    const [near] = nearNames(name, known, 1);
    const remedy = near ? `Did you mean "${near}"?` : `The keys are ${known.join(", ")}`;
    report(line, `unknown key "${key.slice(0, 80)}" was ignored. ${remedy}`);
  }
}

function guidanceOf(root: YamlNode | undefined, report: Report): string {
  const entry = entryOf(root, "guidance");
  const texts = textsOf(entry?.value);
  if (entry && texts.length < itemsOf(entry.value).length)
    report(entry.line, "guidance must be text. Put it in quotes");
  return texts.join("\n");
}

function exclusionsOf(root: YamlNode | undefined, report: Report): string[] {
  return itemsUnder(root, "exclude").flatMap((item) => {
    const glob = textOf(item);
    const fault = glob === undefined ? 'write a glob in quotes, as in `- "docs/**"`' : exclusionFault(glob);
    if (fault) report(item.line, `an entry of exclude was ignored: ${fault}`);
    return fault || !glob ? [] : glob;
  });
}

/** A group is `- [a, b]`, `- a, b` or `a: [b, c]`. */
function synonymsOf(root: YamlNode | undefined, report: Report): string[][] {
  const words = (node: YamlNode): string[] =>
    textsOf(node).flatMap((text) => text.split(",").flatMap((word) => word.trim() || []));
  const groups = itemsUnder(root, "synonyms").flatMap((item) =>
    item.kind === "map"
      ? item.entries.map(({ key, value, line }) => ({ group: [key, ...words(value)], line }))
      : [{ group: words(item), line: item.line }],
  );
  return groups.flatMap(({ group, line }) => {
    if (group.length > 1) return [group];
    report(line, "a group of synonyms needs two words or more, as in `- [basket, cart]`");
    return [];
  });
}

function observationsOf(root: YamlNode | undefined, file: string, report: Report): Glob[] {
  return itemsUnder(root, "observations").flatMap((item) => {
    const glob = forwardSlashes(textOf(item) ?? "");
    const fault = glob ? globFault(glob) : 'write a glob in quotes, as in `- "traces/*.jsonl"`';
    if (fault) report(item.line, `an entry of observations was ignored: ${fault}`);
    return fault ? [] : { glob, file, line: item.line };
  });
}

/** A collection is `- {glob, label}`, `Label: glob`, or a bare glob. */
function collectionsOf(root: YamlNode | undefined, file: string, report: Report): DocumentCollection[] {
  const collect = (globs: YamlNode | undefined, label: string | undefined, line: number): DocumentCollection[] => {
    if (textsOf(globs).length === 0) report(line, 'a collection needs a glob, as in `- glob: "notes/**/*.md"`');
    return textsOf(globs)
      .map(forwardSlashes)
      .flatMap((glob) => {
        const fault = globFault(glob);
        if (fault) report(line, `the collection "${glob.slice(0, 80)}" was ignored: ${fault}`);
        return fault ? [] : [{ glob, label: canonicalLabel(label ?? "Doc"), file, line }];
      });
  };
  const read = (item: YamlNode, label?: string): DocumentCollection[] => {
    if (item.kind !== "map") return collect(item, label, item.line);
    if (label === undefined && !yamlField(item, ...COLLECTION_KEYS)) {
      return item.entries.flatMap(({ key, value }) => read(value, key));
    }
    checkKeys(item, COLLECTION_KEYS, report);
    return collect(yamlField(item, "glob", "globs"), textOf(yamlField(item, "label")) ?? label, item.line);
  };
  return itemsUnder(root, "collections").flatMap((item) => read(item));
}
