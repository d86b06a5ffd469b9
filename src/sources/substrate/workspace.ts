import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { InputError } from "../../base/errors.js";
import { nearNames } from "../../base/near.js";
import { isSubmodule, workTreeOf } from "../../base/work-tree.js";
import { ARTEFACTS, type Artefact } from "./artefacts.js";
import { decodeText } from "./decode.js";
import { isFolder, isInside, reallyInside } from "./folder.js";
import { manifestOf } from "./manifest.js";
import { readSource } from "./source-paths.js";
import { readYaml } from "./yaml.js";

/** Absolute paths: `dir` is `{workspace}/lineage/{repo}`. */
export interface Substrate {
  workspace: string;
  repo: string;
  dir: string;
  /** The folder is missing, or has only settings. The workspace is then a checkout, and its source is the graph. */
  unwritten?: true;
}

/** What the scripts that this program serves assume when they name no repo. */
const DEFAULT_REPO = "odd-platform";
/** As a repo's name, it means every repo of the workspace, unless one is really called so. */
export const ALL_REPOS = "all";
const MANIFEST = "manifest.yaml";
const SUBSTRATE_SIGNS = ["nodes.jsonl", MANIFEST, "understanding"];
const EXTRACT = "Run `graph-retriever extract` in a repository to build one";

/**
 * The nearest folder, from `from` upward, that holds `lineage/`, or else the top of the git repository. A checkout
 * inside another is its own workspace, unless the outer ontology may speak of it, or `repo` is one of the outer's.
 */
export function findWorkspace(from: string, repo?: string): string | undefined {
  const checkout = workTreeOf(resolve(from));
  for (let folder = resolve(from); ; folder = dirname(folder)) {
    if (isFolder(join(folder, "lineage")) && !isSourceFolder(folder)) {
      const isAsked = repo === ALL_REPOS || (repo !== undefined && listRepos(folder).includes(repo));
      return checkout && !isAsked && leavesOut(folder, checkout) ? checkout : folder;
    }
    if (folder === dirname(folder)) return checkout;
  }
}

/** Whether every graph of the workspace is made from source around the checkout, which skips it as another one. */
function leavesOut(workspace: string, checkout: string): boolean {
  if (isInside(checkout, workspace) || !workTreeOf(workspace) || isSubmodule(checkout)) return false;
  return foldersOf(join(workspace, "lineage")).every((repo) => {
    const dir = join(workspace, "lineage", repo);
    if (holdsOnlySettings(dir)) return true;
    const { root: yaml } = readYaml(decodeText(readSource(dir, MANIFEST) ?? Buffer.alloc(0)), MANIFEST);
    const { extraction, sourceRoot } = manifestOf(yaml, MANIFEST);
    const root = extraction && sourceRoot && resolve(workspace, sourceRoot);
    return !!root && isInside(root, checkout) && !isInside(checkout, root);
  });
}

/**
 * The folders of `lineage/`, sorted. One that starts with `.` or `_` holds tools, and is no repo.
 * A git repository with none is its own only repo.
 */
export function listRepos(workspace: string): string[] {
  return isBareCheckout(workspace) ? [repoNameOf(workspace)] : foldersOf(join(workspace, "lineage"));
}

/** What a checkout is called when nobody has named it. */
export function repoNameOf(folder: string): string {
  const name = basename(folder).replace(/[^\p{L}\p{N}._-]+/gu, "-");
  return name.replace(/^[._-]+/, "") || "repo";
}

export function holdsSubstrates(lineage: string): boolean {
  return foldersOf(lineage).some((name) => SUBSTRATE_SIGNS.some((sign) => existsSync(join(lineage, name, sign))));
}

function foldersOf(lineage: string): string[] {
  return namesIn(lineage)
    .filter((name) => !/^[._]/.test(name) && isFolder(join(lineage, name)))
    .sort();
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

function isBareCheckout(workspace: string): boolean {
  return (foldersOf(join(workspace, "lineage")).length === 0 || isSourceFolder(workspace)) && !!workTreeOf(workspace);
}

/** A `retriever.yaml` that gives no nodes, as one written only to exclude some files. */
function holdsOnlySettings(dir: string): boolean {
  const [name = "", ...others] = namesIn(dir).filter((name) => !name.startsWith("."));
  if (others.length > 0 || !/^retriever\.ya?ml$/i.test(name)) return false;
  return !/collections/i.test(decodeText(readSource(dir, name) ?? Buffer.alloc(0)));
}

/** A program may have a package called lineage. */
function isSourceFolder(parent: string): boolean {
  const lineage = join(parent, "lineage");
  const isOurs = (repo: string): boolean => namesIn(join(lineage, repo)).some((name) => isSubstrateEntry(name));
  return namesIn(lineage).length > 0 && !!workTreeOf(parent) && !foldersOf(lineage).some(isOurs) && hasCode(lineage);
}

function isSubstrateEntry(name: string): boolean {
  const isArtefact = ({ folder: [top], name: pattern }: Artefact): boolean => (top ? top === name : pattern.test(name));
  return /^(manifest|retriever)\.ya?ml$/i.test(name) || ARTEFACTS.some(isArtefact);
}

function hasCode(folder: string): boolean {
  const names = [folder, ...foldersOf(folder).map((name) => join(folder, name))].flatMap(namesIn);
  return names.some((name) => /\.(?!(?:md|markdown|txt|ya?ml|jsonl?|gitkeep|gitignore)$)\w+$/i.test(name));
}

/** A repo that `admits` refuses is treated as if it were not there: no error names it. */
export function locateSubstrate(
  options: { workspace?: string; repo?: string } = {},
  admits: (repo: string) => boolean = () => true,
): Substrate {
  const workspace = locateWorkspace(options.workspace, options.repo);
  const repo = chooseRepo(workspace, listRepos(workspace).filter(admits), options.repo);
  const dir = join(workspace, "lineage", repo);
  if (isBareCheckout(workspace)) return { workspace, repo, dir, unwritten: true };
  if (!reallyInside(workspace, dir)) {
    throw new InputError(`${dir} is a link out of the workspace. Pass the folder that really holds it as --workspace.`);
  }
  return holdsOnlySettings(dir) && workTreeOf(workspace)
    ? { workspace, repo, dir, unwritten: true }
    : { workspace, repo, dir };
}

export function locateWorkspace(given: string | undefined, repo?: string): string {
  if (given === undefined) {
    const found = findWorkspace(process.cwd(), repo);
    if (found) return found;
    throw new InputError(`No lineage/ folder in ${process.cwd()} or above it. ${EXTRACT}, or pass --workspace DIR.`);
  }
  const workspace = resolve(given);
  if (isFolder(join(workspace, "lineage"))) return workspace;
  if (!isFolder(workspace)) {
    throw new InputError(
      `The workspace ${workspace} is not a folder. Pass the one that holds lineage/ as --workspace.`,
    );
  }
  const inside = [workspace, dirname(workspace)].find((folder) => basename(folder) === "lineage");
  if (!inside && workTreeOf(workspace)) return workspace;
  const remedy = inside ? `Pass the folder that holds it: --workspace ${dirname(inside)}` : EXTRACT;
  throw new InputError(`No lineage/ folder in ${workspace}. ${remedy}.`);
}

function chooseRepo(workspace: string, repos: string[], given: string | undefined): string {
  const [first] = repos;
  if (first === undefined) throw new InputError(`${join(workspace, "lineage")} holds no substrate. ${EXTRACT}.`);
  if (given === undefined) {
    if (repos.length === 1) return first;
    if (repos.includes(DEFAULT_REPO)) return DEFAULT_REPO;
    throw new InputError(`This workspace has several repos. Choose one with --repo: ${repos.join(", ")}.`);
  }
  // Only a listed name is ever joined to a path.
  const wanted = given.replace(/[\\/]$/, "").normalize("NFC");
  const repo = repos.find((name) => name.normalize("NFC") === wanted);
  if (repo) return repo;
  if (given === ALL_REPOS)
    throw new InputError(`Only search and retrieve can ask all repos. Choose one with --repo: ${repos.join(", ")}.`);
  const [near] = nearNames(given, repos, 1);
  const hint = near ? ` Did you mean "${near}"?` : "";
  throw new InputError(`Unknown repo ${JSON.stringify(given)}.${hint} Choose one with --repo: ${repos.join(", ")}.`);
}
