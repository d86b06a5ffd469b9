// Which files of a checkout count. This runs before every answer, so it asks git once and opens no file.
import { existsSync, lstatSync, realpathSync, type Stats } from "node:fs";
import { sep } from "node:path";
import { getHeapStatistics } from "node:v8";
import { compareText, remembering, sum } from "../../../base/collections.js";
import { InputError } from "../../../base/errors.js";
import { runGit } from "../../../base/git.js";
import { type Stamp, stampFrom } from "../../../base/stamps.js";
import { workTreeOf } from "../../../base/work-tree.js";
import { exclusionTest } from "../../substrate/exclude.js";
import { pathFrom, reallyInside } from "../../substrate/folder.js";
import { holdsSubstrates } from "../../substrate/workspace.js";
import { folderOf, nameOf } from "./paths.js";
import { type Found, LARGEST_FILE_BYTES, type Skip, type SkipReason, skipByName } from "./screen.js";

const VERSION_CONTROL = /^\.(git|hg|svn|jj)$/;
const VENDORED = /^(node_modules|bower_components|site-packages|__pycache__|\.yarn|\.tox)$/;
const MOST_FILES = 250_000;
const HEAP_PER_BYTE = 4;
const PRESENT = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
const IGNORED = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];

export interface ListedFile {
  path: string;
  stamp: Stamp;
}

export interface Listing {
  /** A real path. */
  root: string;
  /** Sorted. */
  files: ListedFile[];
  skips: Skip[];
}

export interface ListOptions {
  /** The workspace's `lineage/`, as a real path. Nothing under it is listed or counted. */
  ontology?: string;
  exclude?: readonly string[];
  /** Absolute paths of the files that a collection makes nodes of. Listed too, each would be in every answer twice. */
  collected?: readonly string[];
  /** Also says what git ignores, which takes another call. */
  withIgnored?: boolean;
}

/** Why a folder is not entered. Some are left out without a word. */
type Closed = Skip | "silently";

export async function listFiles(folder: string, options: ListOptions): Promise<Listing> {
  const root = realpathSync(folder);
  const isExcluded = exclusionTest(options.exclude ?? []);
  const ontology = options.ontology && pathFrom(root, options.ontology);
  const closed = remembering((path: string): Closed | false => {
    const above = path && closed(folderOf(path));
    if (path === "" || above) return above || false;
    const name = nameOf(path);
    if (VERSION_CONTROL.test(name) || path === ontology) return "silently";
    if (name === "lineage" && holdsSubstrates(`${root}/${path}`)) return "silently";
    const reason = isExcluded(path) ? "excluded" : isVendored(root, path, fromGit?.paths) && "vendored";
    return reason && { path: `${path}/`, reason };
  });
  const fromGit = await askGit(root, options.withIgnored);
  const { paths, skips } = fromGit ?? (await import("./walk.js")).walk(root, (path) => closed(path) !== false);

  const collected = new Set(options.collected?.map((path) => pathFrom(folder, path)));
  const files: ListedFile[] = [];
  const closedFolders = new Set<Skip>();
  for (const path of [...paths].sort(compareText)) {
    const why = closed(folderOf(path));
    if (why && why !== "silently") closedFolders.add(why);
    const stats = why ? undefined : statsOf(root + sep + path);
    if (!stats) continue;
    const reason = isExcluded(path) ? "excluded" : collected.has(path) ? "collection" : skipByKind(root, path, stats);
    if (reason) skips.push({ path, reason });
    else files.push({ path, stamp: stampFrom(stats) });
  }
  const isCounted = ({ path }: Skip): boolean => !closed(folderOf(path.replace(/\/$/, "")));
  refuseOversized(root, files);
  return { root, files, skips: [...skips.filter(isCounted), ...closedFolders] };
}

/** Linking holds the whole program in memory, and running out of it would take minutes and end in a crash. */
function refuseOversized(root: string, files: ListedFile[]): void {
  const remedy = "Leave some out with --exclude, or name a subfolder";
  if (files.length > MOST_FILES)
    throw new InputError(`${root} has ${files.length} files, and at most ${MOST_FILES} can be indexed. ${remedy}.`);
  const sizeOf = (some: ListedFile[]): number => sum(some.map(({ stamp }) => stamp.size)) / 2 ** 20;
  const most = getHeapStatistics().heap_size_limit / 2 ** 20 / HEAP_PER_BYTE;
  if (sizeOf(files) <= most) return;
  const size = sizeOf(files.filter(({ path, stamp }) => stamp.size <= LARGEST_FILE_BYTES && !skipByName(path)));
  if (size <= most) return;
  throw new InputError(
    `${root} has ${Math.ceil(size)} MB to index, and Node's memory allows ${Math.floor(most)}. ` +
      `${remedy}, or raise --max-old-space-size in NODE_OPTIONS.`,
  );
}

/** Nothing where git cannot say, or lists nothing, as in a folder that it ignores and the user has named. */
async function askGit(root: string, withIgnored: boolean = false): Promise<Found | undefined> {
  if (!workTreeOf(root)) return undefined;
  const found: Found = { paths: new Set(), skips: [] };
  const add = async (prefix: string): Promise<void> => {
    const list = async (args: string[]): Promise<string[]> =>
      (await runGit(`${root}/${prefix}`, args)).split("\0").flatMap((path) => (path ? prefix + path : []));
    const paths = await list(PRESENT);
    for (const path of paths) found.paths.add(path);
    for (const path of withIgnored ? await list(IGNORED) : []) found.skips.push({ path, reason: "ignored" });
    if (!existsSync(`${root}/${prefix}.gitmodules`) && !existsSync(`${workTreeOf(root)}/.gitmodules`)) return;
    // git gives a submodule as if it were a file, and any other checkout with a slash.
    const isSubmodule = (path: string): boolean =>
      !path.endsWith("/") && !!statsOf(`${root}/${path}`)?.isDirectory() && existsSync(`${root}/${path}/.git`);
    for (const path of paths.filter(isSubmodule)) await add(`${path}/`).then(() => found.paths.delete(path), noop);
  };
  await add("").catch(noop);
  return found.paths.size > 0 ? found : undefined;
}

function noop(): void {}

function isVendored(root: string, folder: string, listed: Set<string> | undefined): boolean {
  const name = nameOf(folder);
  const has = (sign: string): boolean => existsSync(`${root}/${folder}/${sign}`);
  if (name === "vendor") return ["modules.txt", "autoload.php", "bundle"].some(has);
  return VENDORED.test(name) || (listed?.has(`${folder}/pyvenv.cfg`) ?? has("pyvenv.cfg"));
}

function statsOf(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

function skipByKind(root: string, path: string, stats: Stats): SkipReason | undefined {
  if (stats.isFile()) return undefined;
  if (stats.isSymbolicLink()) return reallyInside(root, `${root}/${path}`) ? "link" : "link-outside";
  return stats.isDirectory() && existsSync(`${root}/${path}/.git`) ? "other-checkout" : "unreadable";
}
