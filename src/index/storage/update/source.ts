// The checkout during an update: what it holds, how it differs from the extracted rows, and its linked code.
import { posix } from "node:path";
import { compareText } from "../../../base/collections.js";
import { inTurns, stretch, type Watcher } from "../../../base/pace.js";
import type { FileFacts } from "../../../sources/code/facts/file.js";
import { FactsCache } from "../../../sources/code/facts-cache.js";
import type { FileListing } from "../../../sources/code/files/list.js";
import { lastingSkips } from "../../../sources/code/files/screen.js";
import { linkFiles } from "../../../sources/code/link/index.js";
import type { Rows } from "../../../sources/code/link/rows.js";
import { type ForeignCalls, type Scope, WHOLE } from "../../../sources/code/link/scope.js";
import type { SharedDigests } from "../../../sources/code/link/shared-digests.js";
import { Bodies, type BodySource } from "../../../sources/substrate/checkout.js";
import { exclusionTest } from "../../../sources/substrate/exclude.js";
import { pathFrom } from "../../../sources/substrate/folder.js";
import type { Substrate } from "../../../sources/substrate/workspace.js";
import type { FileRow } from "../header.js";
import type { Survey, SurveyOptions } from "../survey.js";
import { outlineCode } from "./code.js";
import type { OutlinedFile } from "./units.js";

/** Of the time from facts to outlines. */
const LINKING_SHARE = 0.7;

/** What the next link needs to know of this one, if it is to be of some files only. */
export interface LinkState {
  foreignCalls: ForeignCalls;
  shared: SharedDigests;
}

export interface LinkedCode {
  files: OutlinedFile[];
  state: LinkState;
}

export class SourceUpdate {
  /** The code nodes are to be made from the checkout, since there are no rows or they are behind. */
  isLive = false;
  behind: string[] = [];
  skipped: Record<string, number>;
  /** By path, in order. */
  digests: Map<string, string> = new Map();
  readonly facts: FactsCache;
  private held: FileFacts[] | undefined;

  constructor(
    private readonly substrate: Substrate,
    private readonly found: Survey,
    private readonly listing: FileListing,
    afresh: boolean,
  ) {
    this.skipped = found.settings.manifest.skipped;
    this.facts = new FactsCache(listing, afresh);
  }

  /** While the rows are current, it parses only the files that they lack, to see whether those count. */
  async scan({ exclude = [] }: SurveyOptions, watcher: Watcher): Promise<void> {
    const { files } = this.found.settings.manifest;
    const isExtracted = (path: string): boolean => Object.hasOwn(files, path.normalize("NFC"));
    // Rows may have been extracted since a substrate was found unwritten.
    let scan = await this.facts.scan(watcher, (path) => !!this.substrate.unwritten || !isExtracted(path));
    const now = new Map([...scan.digests].map(([path, digest]) => [path.normalize("NFC"), digest]));
    const differing = [...new Set([...Object.keys(files), ...now.keys()])].filter(
      (path) => files[path] !== now.get(path),
    );
    this.isLive = this.found.followsSource && (differing.length > 0 || !!this.substrate.unwritten);
    if (this.isLive && !this.substrate.unwritten) scan = await this.facts.scan(watcher);
    if (this.isLive) this.skipped = lastingSkips(scan.skips);
    // What one question leaves out is no change to the source.
    const isExcluded = exclusionTest(exclude);
    const isAsked = (path: string): boolean => path === "." || (!isExcluded(path) && isAsked(posix.dirname(path)));
    if (!this.substrate.unwritten)
      this.behind = differing.filter((path) => path.startsWith("/") || isAsked(path)).sort(compareText);
    this.digests = scan.digests;
  }

  rows(): FileRow[] {
    return this.listing.files.flatMap(({ path, stamp }): FileRow[] => {
      const digest = this.digests.get(path);
      return digest ? [[path, stamp.text, digest]] : [];
    });
  }

  bodies(): Bodies {
    const { files } = this.found.settings.manifest;
    const byRowPath = new Map<string, BodySource>();
    for (const [path, digest] of this.digests) {
      const recorded = this.isLive ? path : path.normalize("NFC");
      const rowsDigest = this.isLive ? digest : Object.hasOwn(files, recorded) && files[recorded];
      if (rowsDigest !== false) byRowPath.set(recorded, { path, digest, rowsDigest: rowsDigest ?? "" });
    }
    return new Bodies(this.listing.root, (path) => byRowPath.get(path));
  }

  async linked(watcher: Watcher, scopeOf: (shared: SharedDigests) => Scope = () => WHOLE): Promise<LinkedCode> {
    let shared: SharedDigests = new Map();
    let scope = WHOLE;
    const rows = await this.link(watcher, (digests) => {
      shared = digests();
      scope = scopeOf(shared);
      return scope;
    });
    // Writing the nodes needs the memory.
    this.held = undefined;
    const outlining = outlineCode(rows, this.citer(), (path) => scope.has({ path }));
    const files = await inTurns(stretch(LINKING_SHARE, 1, outlining), watcher);
    return { files, state: { shared, foreignCalls: rows.foreignCalls } };
  }

  allFacts(): FileFacts[] {
    this.held ??= [...this.digests.keys()].map((path) => this.facts.factsOf(path));
    return this.held;
  }

  /** A finished generator still holds all that it worked on, so this one must not outlive the link. */
  private link(watcher: Watcher, scopeOf: (shared: () => SharedDigests) => Scope): Promise<Rows> {
    return inTurns(stretch(0, LINKING_SHARE, linkFiles(this.substrate.repo, this.allFacts(), scopeOf)), watcher);
  }

  private citer(): (path: string) => string {
    const root = pathFrom(this.substrate.dir, this.found.sourceRoot as string);
    return (path) => `${root}/${path}`;
  }
}
