// Where extraction reads and writes, and whether it may.
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { InputError } from "../../base/errors.js";
import { workTreeOf } from "../../base/work-tree.js";
import { collectionInputs } from "../substrate/collections.js";
import { decodeText } from "../substrate/decode.js";
import { isInside, pathFrom } from "../substrate/folder.js";
import { GENERATOR } from "../substrate/manifest.js";
import { firstBytes } from "../substrate/row-files.js";
import { readSettings } from "../substrate/settings.js";
import { ALL_REPOS, holdsSubstrates, repoNameOf } from "../substrate/workspace.js";
import { readTrees, type Tree, under } from "./formats/tree.js";

const SNIFFED_BYTES = 2 ** 25;
export const FORMAT_VERSION = 1;
export const OUTPUT_FILES = ["manifest.yaml", "edges.jsonl", "nodes.jsonl"] as const;

export interface Target {
  source: string;
  workspace: string;
  repo: string;
  /** `lineage/{repo}/`. */
  folder: string;
  /** The source, from the workspace, when it is inside it. */
  sourceRoot?: string;
}

export function targetOf(options: { dir?: string; workspace?: string; repo?: string }): Target {
  const asked = resolve(options.dir ?? workTreeOf(process.cwd()) ?? ".");
  if (!statSync(asked, { throwIfNoEntry: false })?.isDirectory()) {
    throw new InputError(`${asked} is not a folder. Name the folder of the repository to extract.`);
  }
  const source = realpathSync(asked);
  const workspace = realPathOf(resolve(options.workspace ?? defaultWorkspace(source)));
  if (statSync(workspace, { throwIfNoEntry: false })?.isFile()) {
    throw new InputError(`The workspace ${workspace} is a file. Name the folder that is to hold lineage/.`);
  }
  const sourceRoot = isInside(workspace, source) ? pathFrom(workspace, source) || "." : undefined;
  const repo = options.repo ?? extractedBefore(workspace, sourceRoot) ?? repoNameOf(source);
  if (!/^[\p{L}\p{N}][\p{L}\p{N}._-]*$/u.test(repo)) {
    throw new InputError(
      `"${repo}" cannot name a repo. Pass --repo with a letter or digit, then those, dots, dashes or underscores.`,
    );
  }
  if (repo === ALL_REPOS) throw new InputError(`"${repo}" stands for every repo. Pass another name as --repo.`);
  const folder = join(workspace, "lineage", repo);
  if (!isInside(workspace, realPathOf(folder))) {
    throw new InputError(
      `${folder} is a link out of the workspace. Pass the folder that really holds it as --workspace.`,
    );
  }
  if (isInside(folder, source))
    throw new InputError(`${source} is part of the ontology. Name the folder of the source.`);
  return { source, workspace, repo, folder, sourceRoot };
}

/** Refuses to replace what another program, or a later release, wrote. */
export function assertOurs({ folder, repo }: Target): void {
  const manifest = manifestIn(folder);
  const version = Number(under(manifest, "format_version")?.text);
  const isOurs = under(manifest, "generator")?.text === GENERATOR;
  if (isOurs && version > FORMAT_VERSION) {
    throw new InputError(
      `${folder} has format ${version}, and this release writes ${FORMAT_VERSION}. Upgrade graph-retriever.`,
    );
  }
  const present = OUTPUT_FILES.filter((name) => existsSync(join(folder, name)));
  const foreign = isOurs
    ? present.filter((name) => name === "nodes.jsonl" && !looksExtracted(join(folder, name)))
    : present;
  if (foreign.length === 0) return;
  throw new InputError(
    `${join(folder, foreign.at(-1) ?? "")} was not written by ${GENERATOR}, so it is left as it is. ` +
      `Extract beside it with --repo ${repo}-code, or move ${foreign.join(", ")} away first.`,
  );
}

/** What `retriever.yaml` keeps from extraction. */
export function leftOutBySettings({ workspace, repo, folder }: Target): { exclude: string[]; collected: string[] } {
  const substrate = { workspace, repo, dir: folder };
  const { collections = [], exclude = [] } = existsSync(folder) ? readSettings(substrate) : {};
  return { exclude, collected: collectionInputs(substrate, collections, [], () => {}).map(({ path }) => path) };
}

/** The nearest workspace within this repository, or else its top, so that the next command finds the result. */
function defaultWorkspace(source: string): string {
  const here = realpathSync(".");
  for (let folder = here; folder !== dirname(folder); folder = dirname(folder)) {
    if (holdsSubstrates(join(folder, "lineage"))) return folder;
    if (folder === workTreeOf(here) && isInside(folder, source)) return folder;
  }
  return isInside(source, here) ? source : here;
}

/** The name under which this source was extracted, which a clone into another folder must not change. */
function extractedBefore(workspace: string, sourceRoot: string | undefined): string | undefined {
  const lineage = join(workspace, "lineage");
  if (!sourceRoot || !holdsSubstrates(lineage)) return undefined;
  return readdirSync(lineage)
    .sort()
    .find((name) => under(manifestIn(join(lineage, name)), "source_root")?.text === sourceRoot);
}

function realPathOf(path: string): string {
  return existsSync(path) ? realpathSync(path) : join(realPathOf(dirname(path)), basename(path));
}

/** Only the lines of top-level scalars are read, so that a merge conflict among the digests does not hide them. */
function manifestIn(folder: string): Tree | undefined {
  try {
    const lines = decodeText(readFileSync(join(folder, "manifest.yaml"))).match(/^\w+: .*/gm) ?? [];
    return readTrees(lines.join("\n"))[0];
  } catch {
    return undefined;
  }
}

/** Another program may replace the nodes and leave our manifest. Our rows of files have these keys, in this order. */
function looksExtracted(nodes: string): boolean {
  const text = decodeText(firstBytes(nodes, SNIFFED_BYTES));
  return text.trim() === "" || /^\{"id":".*","kind":"file",.*"descriptor":".*","title":/m.test(text);
}
