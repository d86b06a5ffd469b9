// Keeps the mention edges true of the nodes. It scans again only the units that changed, and those that have the words
// of a name that has come, gone or changed its meaning.
import { at, lazy, sum } from "../../../base/collections.js";
import { pacer, type Watcher } from "../../../base/pace.js";
import { contentsOf, type Slice, type StoredUnit } from "../../../base/store/collection.js";
import { type Hash, hashOf, joinHalves, KeyFilter } from "../../../base/store/table.js";
import type { Wanted } from "../../../base/store/update.js";
import { LINE_END } from "../../../base/text/vocabulary.js";
import {
  type Lexicon,
  MAX_REFERENTS,
  MENTIONS,
  MentionFinder,
  type MentionTarget,
  mentioningSections,
  type NameEntry,
  type NameLookup,
} from "../../graph/mentions.js";
import { namesOf } from "../../graph/names.js";
import { digestOfEdges, type EdgeCollection, type StoredEdge } from "../edge-segment.js";
import {
  EVEN,
  NAMED_LIST,
  NODE,
  type NodeSegment,
  nameHash,
  STARTS_NAME,
  type StoredNode,
  WORD_USE,
} from "../node-segment.js";
import type { NodeCollection } from "../node-writer.js";

/**
 * When more than this share of the units has changed, working out which others are touched costs more than it saves.
 */
const MOST_CHANGED = 0.2;
/** A filter is made by reading every name, which a small update should not pay for. */
const LOOK_UPS_BEFORE_FILTER = 20_000;

export async function mentionUnits(
  before: { nodes: NodeCollection; mentions: EdgeCollection },
  nodes: NodeCollection,
  lexicon: Lexicon,
  watcher: Watcher,
): Promise<Wanted<StoredEdge[]>[]> {
  const names = new StoredNames(nodes);
  const finder = new MentionFinder(names, lexicon);
  const stale = staleUnits(new StoredNames(before.nodes), names, lexicon);
  const pace = pacer(watcher);
  const wanted: Wanted<StoredEdge[]>[] = [];
  for (const unit of nodes.units().values()) {
    const known = before.mentions.units().get(unit.key);
    if (known && stale && !stale.has(unit.key)) {
      wanted.push(known);
      continue;
    }
    const edges = nodes.read(unit).flatMap((node) => mentionsBy(node, finder));
    await pace(wanted.push({ key: unit.key, digest: digestOfEdges(edges), load: () => edges }), nodes.units().size);
  }
  return wanted;
}

/** One edge for each node that it names, cited where it first does. */
function mentionsBy({ head, sections }: StoredNode, finder: MentionFinder): StoredEdge[] {
  const source = hashOf(head.id);
  const edges = new Map<Hash, StoredEdge>();
  for (const { text, file, line: citedLine, textLine } of mentioningSections(head, sections)) {
    finder.scan(text, (referents, lineEnds) => {
      // A node that uses its own name means itself, and not its namesakes.
      if (referents.some(({ id }) => id === source)) return;
      const line = textLine === undefined ? citedLine : textLine + lineEnds;
      for (const { id: target } of referents)
        if (!edges.has(target))
          edges.set(target, { source, target, type: MENTIONS, inferred: true, file, line, props: undefined });
    });
  }
  return [...edges.values()];
}

/** Nothing means all. */
function staleUnits(before: StoredNames, now: StoredNames, lexicon: Lexicon): Set<string> | undefined {
  const changedIn = ({ nodes }: StoredNames, other: StoredNames): StoredUnit[] =>
    [...nodes.units().values()].filter(({ key, digest }) => !digest || other.nodes.units().get(key)?.digest !== digest);
  const [gone, added] = [changedIn(before, now), changedIn(now, before)];
  if (added.length === now.nodes.units().size) return undefined;
  if (Math.max(gone.length, added.length) > Math.max(10, MOST_CHANGED * now.nodes.units().size)) return undefined;
  const changed = [
    ...gone.flatMap((unit) => before.nodes.read(unit)),
    ...added.flatMap((unit) => now.nodes.read(unit)),
  ];

  const stale = new Set(added.map(({ key }) => key));
  const keys = new Set(changed.flatMap(({ head }) => [...namesOf(head).keys()]));
  for (const key of keys) {
    if (before.meaningOf(nameHash(key)) === now.meaningOf(nameHash(key))) continue;
    const [first = [], ...others] = key.split(" ").map((word) => new Set(now.unitsWith(hashOf(word))));
    for (const unit of first) if (others.every((users) => users.has(unit))) stale.add(unit);
  }
  const words = new Set<number>();
  for (const { head, sections } of changed)
    for (const { text } of mentioningSections(head, sections)) for (const word of lexicon.encode(text)) words.add(word);
  words.delete(LINE_END);
  for (const word of words) {
    const { key } = lexicon.describe(word);
    if (now.entry(key)?.referents.some(({ isCode }) => !isCode) && before.isProperNoun(key) !== now.isProperNoun(key))
      for (const unit of now.unitsWith(key)) stale.add(unit);
  }
  return stale;
}

class StoredNames implements NameLookup {
  private readonly entries: Map<Hash, NameEntry> = new Map();
  private lookUps = 0;
  private readonly filter = lazy(() => {
    const filter = new KeyFilter();
    for (const { reader } of this.nodes.segments) reader.names.addKeysTo(filter);
    return filter;
  });

  constructor(readonly nodes: NodeCollection) {}

  entry(key: Hash): NameEntry | undefined {
    // Most pairs of words start no name, so that is settled first, and not remembered.
    if (++this.lookUps > LOOK_UPS_BEFORE_FILTER && !this.filter().mayHave(key)) return undefined;
    for (const { reader } of this.nodes.segments)
      if (reader.names.count(key) > 0)
        return this.entries.get(key) ?? this.entries.set(key, this.readEntry(key)).get(key);
    return undefined;
  }

  isProperNoun(key: Hash): boolean {
    const balances = this.usesOf(key).flatMap(({ values }) => Array.from(values, (use) => (use % (2 * EVEN)) - EVEN));
    return sum(balances) > 0;
  }

  /** Equal for names that mean the same nodes. */
  meaningOf(key: Hash): string {
    return JSON.stringify(this.entry(key)?.referents ?? []);
  }

  unitsWith(word: Hash): string[] {
    return this.usesOf(word).flatMap(({ run, values }) =>
      Array.from(values, (use) => at(contentsOf(run.segment).keys, use >>> WORD_USE.bits)),
    );
  }

  private usesOf(word: Hash): Slice<NodeSegment>[] {
    return this.nodes.select(({ words }) => words, word, WORD_USE);
  }

  private readEntry(key: Hash): NameEntry {
    let referents: MentionTarget[] = [];
    let closest = STARTS_NAME;
    let continues = false;
    for (const { run, values } of this.nodes.select(({ names }) => names, key, NAMED_LIST)) {
      const { nodes } = run.reader;
      for (const value of values) {
        const rank = value & STARTS_NAME;
        continues ||= rank === STARTS_NAME;
        if (rank < closest) [closest, referents] = [rank, []];
        if (rank === STARTS_NAME || rank > closest || referents.length > MAX_REFERENTS) continue;
        const row = (value >>> NAMED_LIST.bits) * NODE.width;
        const id = joinHalves(nodes.at(row + NODE.low), nodes.at(row + NODE.high));
        referents.push({ id, isCode: nodes.at(row + NODE.isCode) === 1 });
      }
    }
    return { referents: referents.length > MAX_REFERENTS ? [] : referents.sort((a, b) => a.id - b.id), continues };
  }
}
