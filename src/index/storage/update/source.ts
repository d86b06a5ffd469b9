// The checkout during an update: what it holds, how it differs from the extracted rows, and its linked code.
import { posix } from "node:path";
import { compareText } from "../../../base/collections.js";
import type { Watcher } from "../../../base/pace.js";
import type { FileFacts } from "../../../sources/code/facts.js";
import { FactsCache } from "../../../sources/code/facts-cache.js";
import type { Listing } from "../../../sources/code/files/list.js";
import { lastingSkips } from "../../../sources/code/files/screen.js";
import { link } from "../../../sources/code/link/index.js";
import { type ForeignCalls, foreignCallsOf } from "../../../sources/code/link/scope.js";
import { Bodies, type BodySource } from "../../../sources/substrate/checkout.js";
import { exclusionTest } from "../../../sources/substrate/exclude.js";
import { pathFrom } from "../../../sources/substrate/folder.js";
import type { Substrate } from "../../../sources/substrate/workspace.js";
import type { FileRow } from "../header.js";
import type { Survey, SurveyOptions } from "../survey.js";
import { outlineCode } from "./code.js";
import type { OutlinedFile } from "./units.js";

interface LinkedCode {
  files: OutlinedFile[];
  foreignCalls: ForeignCalls;
}

export class Source {
  /** The code nodes are to be made from the checkout, since there are no rows or they are behind. */
  isLive = false;
  behind: string[] = [];
  skipped: Record<string, number>;
  /** By path, in order. */
  digests: Map<string, string> = new Map();
  readonly facts: FactsCache;
  private readonly substrate: Substrate;
  private readonly found: Survey;
  private readonly listing: Listing;

  constructor(substrate: Substrate, found: Survey, listing: Listing, afresh: boolean) {
    this.substrate = substrate;
    this.found = found;
    this.listing = listing;
    this.skipped = found.settings.manifest.skipped;
    this.facts = new FactsCache(listing, afresh);
  }

  /** While the rows are current, it parses only the files that they lack, to see whether those count. */
  async scan({ exclude = [] }: SurveyOptions, watcher: Watcher): Promise<void> {
    const { files } = this.found.settings.manifest;
    const isExtracted = (path: string): boolean => Object.hasOwn(files, path.normalize("NFC"));
    let scan = await this.facts.scan(watcher, (path) => !isExtracted(path));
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

  linked(): LinkedCode {
    const rows = link(this.substrate.repo, this.allFacts());
    return { files: outlineCode(rows, this.citer()), foreignCalls: rows.foreignCalls };
  }

  /** Only some files. Nothing if it turns out that the guesses in other files may change. */
  relinked(paths: Set<string>, foreignCalls: ForeignCalls): OutlinedFile[] | undefined {
    const rows = link(this.substrate.repo, this.allFacts(), { has: ({ path }) => paths.has(path), foreignCalls });
    const isSame = (path: string): boolean =>
      `${foreignCallsOf(rows, { path })}` === `${foreignCallsOf({ foreignCalls }, { path })}`;
    return [...paths].every(isSame) ? outlineCode(rows, this.citer(), (path) => paths.has(path)) : undefined;
  }

  private allFacts(): FileFacts[] {
    return [...this.digests.keys()].map((path) => this.facts.factsOf(path));
  }

  private citer(): (path: string) => string {
    const root = pathFrom(this.substrate.dir, this.found.sourceRoot as string);
    return (path) => `${root}/${path}`;
  }
}
