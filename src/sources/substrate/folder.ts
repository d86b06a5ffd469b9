import { type Dirent, readdirSync, realpathSync, statSync } from "node:fs";
import { isAbsolute, relative, sep } from "node:path";
import { compareText } from "../../base/collections.js";
import { codeOrMessageOf } from "../../base/errors.js";

export function isInside(root: string, path: string): boolean {
  const route = relative(root, path);
  return route !== ".." && !route.startsWith(`..${sep}`) && !isAbsolute(route);
}

/** Whether `path` exists and, with every symbolic link followed, lies in `root`. */
export function reallyInside(root: string, path: string): boolean {
  try {
    return isInside(realpathSync.native(root), realpathSync.native(path));
  } catch {
    return false;
  }
}

/** With forward slashes. */
export function pathFrom(folder: string, path: string): string {
  // `relative` is slow, and is asked once for each file and each .gitignore above it.
  const way = path.startsWith(folder + sep) ? path.slice(folder.length + 1) : relative(folder, path);
  return way.replaceAll(sep, "/");
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** A folder within a boundary that no link may cross. It is listed once, and only links cost a further call. */
export class Folder {
  private listing: Dirent[] | undefined;
  private named: Map<string, Dirent> | undefined;
  private readonly children = new Map<string, Folder | undefined>();

  /** `prefix` goes before a name to cite it: empty, or ending in a slash. */
  constructor(
    readonly path: string,
    readonly prefix: string,
    private readonly boundary: string,
    private readonly report: (file: string, message: string) => void,
  ) {}

  pathOf(name: string): string {
    return this.path + sep + name;
  }

  /** The names of its files that `wanted` accepts, sorted. */
  files(wanted: (name: string) => boolean): string[] {
    return this.entries()
      .filter((entry) => wanted(entry.name) && this.is(entry, "isFile"))
      .map(({ name }) => name)
      .sort();
  }

  /** Its own folders, sorted. Links are left out, so that a walk cannot loop. */
  folders(): string[] {
    return this.entries()
      .flatMap((entry) => (entry.isDirectory() ? entry.name : []))
      .sort(compareText);
  }

  /** The file's name as it is on disk. */
  file(name: string): string | undefined {
    const entry = this.find(name);
    return entry && this.is(entry, "isFile") ? entry.name : undefined;
  }

  folder(route: string[]): Folder | undefined {
    return route.reduce((folder: Folder | undefined, name) => folder?.child(name), this);
  }

  private child(name: string): Folder | undefined {
    if (!this.children.has(name)) {
      const entry = this.find(name);
      const found = entry && this.is(entry, "isDirectory") ? entry.name : undefined;
      const child = found && new Folder(this.pathOf(found), `${this.prefix}${found}/`, this.boundary, this.report);
      this.children.set(name, child || undefined);
    }
    return this.children.get(name);
  }

  /** By its exact name, or else in another case or Unicode form. */
  private find(name: string): Dirent | undefined {
    this.named ??= new Map(this.entries().map((entry) => [entry.name, entry]));
    const fold = (text: string): string => text.normalize("NFC").toLowerCase();
    return this.named.get(name) ?? this.entries().find((entry) => fold(entry.name) === fold(name));
  }

  private entries(): Dirent[] {
    try {
      this.listing ??= readdirSync(this.path, { withFileTypes: true });
    } catch (error) {
      this.listing = [];
      this.report(this.prefix || ".", `the folder cannot be listed (${codeOrMessageOf(error)})`);
    }
    return this.listing;
  }

  private is(entry: Dirent, kind: "isFile" | "isDirectory"): boolean {
    if (!entry.isSymbolicLink()) return entry[kind]();
    const path = this.pathOf(entry.name);
    if (reallyInside(this.boundary, path)) return statSync(path, { throwIfNoEntry: false })?.[kind]() ?? false;
    const message = "skipped: a symbolic link that is broken, or leads outside the folder that may be read";
    this.report(this.prefix + entry.name, message);
    return false;
  }
}
