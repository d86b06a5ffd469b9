// Which files of a checkout count. This runs before every answer, so it opens no file.
import { existsSync, lstatSync, realpathSync } from "node:fs";
import { sep } from "node:path";
import { getHeapStatistics } from "node:v8";
import { remembering, sum } from "../../../base/collections.js";
import { InputError } from "../../../base/errors.js";
import { entries as gitEntries } from "../../../base/git.js";
import { Stamp } from "../../../base/stamps.js";
import { workTreeOf } from "../../../base/work-tree.js";
import { exclusionTest } from "../../substrate/exclude.js";
import { pathFrom, reallyInside } from "../../substrate/folder.js";
import { holdsSubstrates } from "../../substrate/workspace.js";
import { baseNameOf, folderOf } from "./paths.js";
import { type Found, LARGEST_FILE_BYTES, type Skip, type SkipReason, skipByName } from "./screen.js";

const VERSION_CONTROL = /^\.(git|hg|svn|jj)$/;
const VENDORED = /^(node_modules|bower_components|site-packages|__pycache__|\.yarn|\.tox)$/;
const MOST_FILES = 250_000;
const HEAP_PER_BYTE = 4;
const COUNTED = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
const IGNORED = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];

export interface ListedFile {
  path: string;
  stamp: Stamp;
}

export interface FileListing {
  /** A real path. */
  root: string;
  /** Sorted. */
  files: ListedFile[];
  skips: Skip[];
}

export interface FileListOptions {
  /** The workspace's `lineage/`, as a real path. Nothing under it is listed or counted. */
  ontology?: string;
  exclude?: readonly string[];
  /** Absolute paths of the files that a collection makes nodes of. Listed too, each would be in every answer twice. */
  collected?: readonly string[];
  /** Paths that are likely to be listed. They are examined while git searches. */
  expected?: Iterable<string>;
  /** Also says what git ignores, which takes another call. */
  withIgnored?: boolean;
}

/** Why a folder is not entered. Some are left out without a word. */
type Closed = Skip | "silently";

/** A file's stamp, or what else is there. */
type Entry = Stamp | "link" | "folder" | "other";
type Examiner = (path: string) => Entry | undefined;

export async function listFiles(folder: string, options: FileListOptions): Promise<FileListing> {
  const root = realpathSync(folder);
  const isExcluded = exclusionTest(options.exclude ?? []);
  const ontology = options.ontology && pathFrom(root, options.ontology);
  const closed = remembering((path: string): Closed | false => {
    const above = path && closed(folderOf(path));
    if (path === "" || above) return above || false;
    const name = baseNameOf(path);
    if (VERSION_CONTROL.test(name) || path === ontology) return "silently";
    if (name === "lineage" && holdsSubstrates(`${root}/${path}`)) return "silently";
    const reason = isExcluded(path) ? "excluded" : isVendored(root, path, fromGit?.paths) && "vendored";
    return reason && { path: `${path}/`, reason };
  });
  const entries = new Map<string, Entry | undefined>();
  const entryAt: Examiner = (path) => entries.get(path) ?? entries.set(path, entryOf(root + sep + path)).get(path);
  const asking = askGit(root, entryAt, options.withIgnored);
  for (const path of options.expected ?? []) entryAt(path);
  const fromGit = await asking;
  const { paths, skips } = fromGit ?? (await import("./walk.js")).walkFolder(root, (path) => closed(path) !== false);

  const collected = new Set(options.collected?.map((path) => pathFrom(folder, path)));
  const files: ListedFile[] = [];
  const closedFolders = new Set<Skip>();
  for (const path of [...paths].sort()) {
    const why = closed(folderOf(path));
    if (why && why !== "silently") closedFolders.add(why);
    const entry = why ? undefined : entryAt(path);
    if (!entry) continue;
    if (isExcluded(path)) skips.push({ path, reason: "excluded" });
    else if (collected.has(path)) skips.push({ path, reason: "collection" });
    else if (typeof entry === "string") skips.push({ path, reason: skipByKind(root, path, entry) });
    else files.push({ path, stamp: entry });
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
async function askGit(root: string, entryAt: Examiner, withIgnored: boolean = false): Promise<Found | undefined> {
  if (!workTreeOf(root)) return undefined;
  const found: Found = { paths: new Set(), skips: [] };
  const add = async (prefix: string): Promise<void> => {
    const list = async (args: string[]): Promise<string[]> =>
      (await gitEntries(`${root}/${prefix}`, args)).map((path) => prefix + path);
    const paths = await list(COUNTED);
    for (const path of paths) found.paths.add(path);
    for (const path of withIgnored ? await list(IGNORED) : []) found.skips.push({ path, reason: "ignored" });
    if (!existsSync(`${root}/${prefix}.gitmodules`) && !existsSync(`${workTreeOf(root)}/.gitmodules`)) return;
    // git gives a submodule as if it were a file, and any other checkout with a slash.
    const isSubmodule = (path: string): boolean =>
      !path.endsWith("/") && entryAt(path) === "folder" && existsSync(`${root}/${path}/.git`);
    for (const path of paths.filter(isSubmodule)) await add(`${path}/`).then(() => found.paths.delete(path), noop);
  };
  await add("").catch(noop);
  return found.paths.size > 0 ? found : undefined;
}

function noop(): void {}

function isVendored(root: string, folder: string, listed: Set<string> | undefined): boolean {
  const name = baseNameOf(folder);
  const has = (sign: string): boolean => existsSync(`${root}/${folder}/${sign}`);
  if (name === "vendor") return ["modules.txt", "autoload.php", "bundle"].some(has);
  return VENDORED.test(name) || (listed?.has(`${folder}/pyvenv.cfg`) ?? has("pyvenv.cfg"));
}

function entryOf(path: string): Entry | undefined {
  try {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats || stats.isFile()) return stats && new Stamp(stats);
    return stats.isSymbolicLink() ? "link" : stats.isDirectory() ? "folder" : "other";
  } catch {
    return undefined;
  }
}

function skipByKind(root: string, path: string, kind: Entry): SkipReason {
  if (kind === "link") return reallyInside(root, `${root}/${path}`) ? "link" : "link-outside";
  return kind === "folder" && existsSync(`${root}/${path}/.git`) ? "other-checkout" : "unreadable";
}
