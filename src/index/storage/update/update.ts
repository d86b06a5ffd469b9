// Makes the next generation from the last one and a survey. It writes only the units that differ.
import { digest } from "../../../base/digest.js";
import { pacer, type Watcher } from "../../../base/pace.js";
import { settle } from "../../../base/stamps.js";
import { type BlockContent, jsonBytes, jsonOf } from "../../../base/store/blocks.js";
import { Collection, type Format, TEXTS, type Texts } from "../../../base/store/collection.js";
import type { Generation, Store } from "../../../base/store/store.js";
import { updated } from "../../../base/store/update.js";
import { withSmallHeap } from "../../../sources/code/heap.js";
import { countUnparsed } from "../../../sources/code/inventory.js";
import { EDGE_ROWS, NODE_ROWS } from "../../../sources/substrate/artefacts.js";
import type { Problem } from "../../../sources/substrate/records.js";
import type { Settings } from "../../../sources/substrate/settings.js";
import type { Substrate } from "../../../sources/substrate/workspace.js";
import { Lexicon } from "../../graph/mentions.js";
import { EDGES, type EdgeCollection } from "../edge-segment.js";
import { lossesIn } from "../gaps.js";
import { type FileRow, type Header, indexedFiles } from "../header.js";
import { Inverter } from "../inverter.js";
import { type NodeCollection, nodeFormat, repeatedIn } from "../node-writer.js";
import { StoredGraph } from "../stored-graph.js";
import type { Survey, SurveyOptions } from "../survey.js";
import { mentionUnits } from "./mentions.js";
import type { LinkState, SourceUpdate } from "./source.js";
import { SubstrateFile } from "./substrate-file.js";
import { type OutlinedFile, type Units, unitsOf, withSourceUnits } from "./units.js";

/** How far along an update is at the end of each stage. A link of some files can give way to one of all. */
const PROGRESS = { start: 0, parsed: 0.4, relinked: 0.43, linked: 0.55, read: 0.57, written: 0.9, end: 1 };

type Collections = { outlines: Texts; nodes: NodeCollection; edges: EdgeCollection; mentions: EdgeCollection };
type Findings = Pick<Header, "problemCount" | "losses" | "unparsed"> & { blocks: BlockContent };

export class Update {
  /** How many files it had to parse. */
  parsedFiles = 0;
  private readonly lexicon: Lexicon = new Lexicon();
  private readonly inverter: Inverter = new Inverter(this.lexicon);
  private readonly collections: Collections;

  constructor(
    private readonly substrate: Substrate,
    private readonly options: SurveyOptions & Watcher,
    private readonly found: Survey,
    private readonly store: Store<Header>,
    private readonly before: Generation<Header> | undefined,
  ) {
    const open = <Unit, Reader>(name: keyof Collections, format: Format<Unit, Reader>): Collection<Unit, Reader> =>
      before?.collection(name, format) ?? new Collection(format);
    this.collections = {
      outlines: open("outlines", TEXTS),
      nodes: open("nodes", nodeFormat(this.lexicon, this.inverter)),
      edges: open("edges", EDGES),
      mentions: open("mentions", EDGES),
    };
  }

  /** With `afresh`, it trusts no cached parse of the source either. If it is stopped, what was done is kept. */
  async run(afresh: boolean): Promise<Generation<Header>> {
    const { substrate, found } = this;
    const source =
      found.listing && new (await import("./source.js")).SourceUpdate(substrate, found, found.listing, afresh);
    try {
      await source?.scan(this.options, this.stage(PROGRESS.start, PROGRESS.parsed));
      this.parsedFiles += source?.facts.parsed ?? 0;
      return await withSmallHeap(found.listing, () => this.write(source));
    } finally {
      source?.facts.close();
      await this.inverter.close();
      this.store.close();
    }
  }

  private async write(source: SourceUpdate | undefined): Promise<Generation<Header>> {
    const { found, before } = this;
    const { settings, settingsStamp, fingerprint } = found;
    const isLive = source?.isLive ?? false;
    const files = await this.substrateFiles(isLive);
    const rowsOf = (arePages: boolean): FileRow[] =>
      files.flatMap(({ input, row }) => (!!input.fromSource === arePages ? [row] : []));
    const [own, pages, sourceRows] = [rowsOf(false), rowsOf(true), source?.rows() ?? []];
    const versions = files.map(({ input, row }) => `${input.file} ${input.salt} ${row[2]}`);
    const basis = digest(JSON.stringify([settings, found.problems, isLive, found.sourceRoot, versions]));
    const carried = before?.header.basis === basis && (await this.carryOver(before, source, files.length > 0));
    const findings = carried || (await this.relink(files, source));

    const { nodes } = this.collections;
    const isSettled = [...nodes.units().values()].every((unit) => unit.digest !== "");
    const { blocks, ...counts } = findings;
    const header: Header = {
      ...counts,
      settings,
      settingsStamp,
      fingerprint: isSettled && !this.options.signal?.aborted ? fingerprint : "",
      basis: isSettled && !this.options.signal?.aborted ? basis : "",
      generation: generationOf(settings, isLive ? [...own, ...sourceRows] : own),
      isLive,
      skipped: source?.skipped ?? settings.manifest.skipped,
      behind: source?.behind ?? [],
    };
    const content: BlockContent = {
      ...blocks,
      repeated: jsonBytes(repeatedIn(nodes)),
      own: jsonBytes(own),
      pages: jsonBytes(pages),
      source: jsonBytes(sourceRows),
    };
    const generation = this.store.commit(header, this.collections, content);
    if (this.options.signal?.aborted) generation.close();
    this.options.signal?.throwIfAborted();
    return generation;
  }

  private async substrateFiles(isLive: boolean): Promise<SubstrateFile[]> {
    const known = indexedFiles(this.before);
    const inputs = this.found.inputs.filter(({ input }) => !(isLive && isCodeRows(input.file)));
    await settle(inputs.map(({ stamp }) => stamp));
    const files = inputs.map(({ input, stamp }) => {
      return new SubstrateFile(input, stamp, (input.fromSource ? known.pages() : known.own()).get(input.file));
    });
    this.parsedFiles += files.filter(({ isNew }) => isNew).length;
    return files;
  }

  /** Nothing unless the last generation can be brought up to date without linking everything. */
  private async carryOver(
    before: Generation<Header>,
    source: SourceUpdate | undefined,
    hasNotes: boolean,
  ): Promise<Findings | undefined> {
    const { problemCount, losses, unparsed } = before.header;
    const blocks = { problems: before.blocks.read("problems"), link: before.blocks.read("link") };
    const findings = { problemCount, losses, unparsed, blocks };
    const known = indexedFiles(before).source();
    const digests = [...(source?.digests ?? [])];
    if (digests.length === known.size && digests.every(([path, digest]) => known.get(path)?.[2] === digest))
      return findings;
    if (!source?.isLive) return undefined;
    const { repo } = this.substrate;
    const graph = new StoredGraph(repo, before);
    const { keepsNotes, relinkAffected } = await import("./edited.js");
    const unparsedNow = countUnparsed(source.allFacts());
    const watcher = this.stage(PROGRESS.parsed, PROGRESS.relinked);
    const relinked = await relinkAffected(source, graph, known, linkStateIn(blocks.link), watcher);
    if (!relinked || (hasNotes && !keepsNotes(graph, relinked, indexedFiles(before).own()))) return undefined;
    const { nodes, edges } = unitsOf(relinked.files, repo, source.bodies());
    await this.writeUnits({
      nodes: withSourceUnits(this.collections.nodes, nodes, relinked.removed),
      edges: withSourceUnits(this.collections.edges, edges, relinked.removed),
    });
    return { ...findings, unparsed: unparsedNow, blocks: { ...blocks, link: linkStateBytes(relinked.state) } };
  }

  private async relink(files: SubstrateFile[], source: SourceUpdate | undefined): Promise<Findings> {
    // A stop here ends the update, so it comes before any work that only a commit would keep.
    const code = source?.isLive ? await source.linked(this.stage(PROGRESS.relinked, PROGRESS.linked)) : undefined;
    const { outlined, problems } = await this.outline(files, source ? PROGRESS.linked : PROGRESS.start);
    const losses = lossesIn(problems, outlined, source?.isLive ? undefined : this.found.settings.manifest);
    const units = unitsOf([...(code?.files ?? []), ...outlined], this.substrate.repo, source?.bodies());
    await this.writeUnits(units);
    const reported = [...this.found.problems, ...problems, ...units.clashes];
    const blocks = { problems: jsonBytes(reported), link: linkStateBytes(code?.state) };
    return { problemCount: reported.length, losses, unparsed: units.unparsed, blocks };
  }

  private async outline(
    files: SubstrateFile[],
    from: number,
  ): Promise<{ outlined: OutlinedFile[]; problems: Problem[] }> {
    const { collections, options } = this;
    const pace = pacer(this.stage(from, PROGRESS.read));
    const read = [];
    for (const file of files) {
      read.push(await file.outline(collections.outlines));
      await pace(read.length, files.length);
      if (options.signal?.aborted) break;
    }
    const cached = read.flatMap((file) => file.cached ?? []);
    collections.outlines = await updated(collections.outlines, cached, this.store.save);
    return { outlined: read.map(({ file }) => file), problems: read.flatMap(({ problems }) => problems) };
  }

  /** A stop leaves the nodes that were written by then, and no edges. */
  private async writeUnits({ nodes, edges }: Pick<Units, "nodes" | "edges">): Promise<void> {
    const { collections, store, options } = this;
    const before = { ...collections };
    const pace = pacer(this.stage(PROGRESS.read, PROGRESS.written));
    const goesOn = async (done: number): Promise<boolean> => {
      await pace(done, nodes.length);
      return !options.signal?.aborted;
    };
    // The edges go first, since that frees memory which the nodes need.
    const writtenEdges = options.signal?.aborted ? before.edges : await updated(before.edges, edges, store.save);
    collections.nodes = await updated(before.nodes, nodes, store.save, goesOn);
    await this.inverter.close();
    const isStopped = options.signal?.aborted;
    const watcher = this.stage(PROGRESS.written, PROGRESS.end);
    const mentions = isStopped ? [] : await mentionUnits(before, collections.nodes, this.lexicon, watcher);
    collections.edges = isStopped ? new Collection(EDGES) : writtenEdges;
    collections.mentions = await updated(before.mentions, mentions, store.save);
  }

  /** A watcher for one stretch of the update. Progress is counted in files throughout, and never goes back. */
  private stage(from: number, to: number): Watcher {
    const { onProgress, signal } = this.options;
    const files = this.found.inputs.length + (this.found.listing?.files.length ?? 0);
    return {
      signal,
      onProgress: (done, total) => onProgress?.(Math.floor(files * (from + ((to - from) * done) / total)), files),
    };
  }
}

function linkStateBytes(state: LinkState | undefined): Buffer {
  return jsonBytes([[...(state?.foreignCalls ?? [])], [...(state?.shared ?? [])]]);
}

function linkStateIn(bytes: Buffer): LinkState {
  const [foreignCalls, shared] = jsonOf<[[string, string[]][], [string, number][]]>(bytes);
  return { foreignCalls: new Map(foreignCalls), shared: new Map(shared) };
}

function isCodeRows(file: string): boolean {
  return NODE_ROWS.test(file) || EDGE_ROWS.test(file);
}

/** A batch's checkpoint records it, so the same files must give the same value in every release. */
function generationOf(settings: Settings, files: FileRow[]): string {
  const recorded = { ...settings, manifest: { ...settings.manifest, extraction: undefined } };
  return digest(JSON.stringify(recorded) + files.map(([file, , content]) => `${file} ${content}`).join("\n"));
}
