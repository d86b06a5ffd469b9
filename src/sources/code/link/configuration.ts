// A row for each configuration key, and one for each place that reads it.
import { append, unique } from "../../../base/collections.js";
import type { FileFacts } from "../facts/file.js";
import type { KeyRead } from "../facts/frameworks.js";
import { baseNameOf, isTestPath } from "../files/paths.js";
import type { CodeRows } from "./code-rows.js";
import { enclosingType } from "./evaluate.js";
import { type CodePlace, outsideInline, placeAt } from "./program.js";
import type { NodeRow, Rows } from "./rows.js";
import { spelledAt } from "./strings.js";

export function linkConfiguration(code: CodeRows, files: FileFacts[]): void {
  const keys = new Keys(code.rows, files);
  const sources = code.sources.toSorted((a, b) => Number(isTestPath(a.file.path)) - Number(isTestPath(b.file.path)));
  const reads = sources.flatMap((source) =>
    (source.code.reads ?? [])
      .toSorted((a, b) => a.line - b.line)
      .map((read) => ({ read, place: placeAt(source, read.scope) })),
  );
  // A member of a settings object stands for the key that its field is bound to, or that code declares by its name.
  const members = new Map<string, string[]>();
  for (const { language, code: facts } of sources)
    for (const { key } of facts.keys ?? []) append(members, `${language.family} ${key}`, key);
  for (const { read, place } of reads)
    if (read.field) append(members, `${place.source.language.family} ${read.field}`, read.key.join(""));

  for (const { read, place } of reads) {
    const [key, ...others] = read.unsure
      ? unique(members.get(`${place.source.language.family} ${read.key.join("")}`) ?? [])
      : [keyOf(read, place)];
    if (key && others.length === 0) addRead(code, keys, place.source.file, key, read, place);
  }
  for (const file of keys.files) {
    for (const read of file.settings?.reads ?? []) addRead(code, keys, file, read.key.join(""), read);
  }
}

function keyOf({ key: spelling }: KeyRead, place: CodePlace): string | undefined {
  const parts = spelledAt(spelling, place);
  const key = parts.join("").replace(/\.{2,}/g, ".");
  return parts.every((part) => typeof part === "string") && /^\w[\w.:[\]-]*$/.test(key) ? key : undefined;
}

function addRead(code: CodeRows, keys: Keys, file: FileFacts, key: string, read: KeyRead, place?: CodePlace): void {
  const { rows } = code;
  const { via, line, sets, field } = read;
  const reader = place ? code.around(place, line) : rows.fileRow(file);
  const type = place && enclosingType(place);
  const consumer = rows.add(file, {
    kind: "config-key-consumer",
    name: `${key}@${(place ? code.around(outsideInline(place), line) : reader).title}`,
    descriptor: key,
    title: `${key} in ${reader.title}`,
    line,
    metadata: { key, enclosing_class: type?.definition.name, via, test: reader.metadata.test },
  });
  rows.link(reader, "CONTAINS", consumer, { line });
  const own = keys.rowOf(key, file, line, false);
  for (const row of [own, ...(place ? keys.around(key) : [])]) {
    rows.link(consumer, "CONFIGURES", row, { line });
    rows.link(reader, "READS", row, { line });
  }
  const [bound] = (field && type?.members.get(field)) || [];
  const setting = sets ? keys.rowOf(sets, file, line, true) : bound && code.of(bound);
  if (setting) rows.link(setting, "READS", own, { line });
}

class Keys {
  /** The files that declare keys. The product's own come first, and of those the one with the shortest name. */
  readonly files: FileFacts[];
  private readonly byName = new Map<string, NodeRow>();
  private readonly declared: Map<string, NodeRow>;
  private readonly under = new Map<string, NodeRow[]>();

  constructor(
    private readonly rows: Rows,
    all: FileFacts[],
  ) {
    const rank = ({ path }: FileFacts): number => Number(isTestPath(path)) * 1000 + baseNameOf(path).length;
    this.files = all.filter((file) => file.settings ?? file.code?.keys).sort((a, b) => rank(a) - rank(b));
    for (const file of this.files) {
      for (const { key, line } of file.settings?.keys ?? file.code?.keys ?? [])
        rows.link(rows.fileRow(file), "CONTAINS", this.rowOf(key, file, line, true), { line });
    }
    this.declared = new Map(this.byName);
    for (const [name, row] of this.declared) for (const prefix of prefixesOf(name)) append(this.under, prefix, row);
  }

  rowOf(key: string, file: FileFacts, line: number, declared: boolean): NodeRow {
    // .NET writes the key of a nested setting with colons.
    const spelled =
      /^appsettings\b/.test(baseNameOf(file.path)) && key.includes(".") ? key.replaceAll(".", ":") : undefined;
    const draft = { kind: "config-key", name: key, line, metadata: { key, declared, canonical_name: spelled } };
    const row = this.byName.get(relaxed(key)) ?? this.rows.add(file, draft, "config keys");
    this.byName.set(relaxed(key), row);
    return row;
  }

  /** To read a prefix is to read every key under it, and to read a part of a value is to read its key. */
  around(key: string): NodeRow[] {
    const name = relaxed(`${key}.`).slice(0, -1);
    const above = this.declared.has(name) ? [] : prefixesOf(name).flatMap((prefix) => this.declared.get(prefix) ?? []);
    return [...(this.under.get(name) ?? []), ...above];
  }
}

function prefixesOf(name: string): string[] {
  return [...name.matchAll(/\./g)].map(({ index }) => name.slice(0, index));
}

/** `cache.max-size`, `cache.maxSize` and `Cache:MaxSize` are one key. The name of an environment variable is exact. */
function relaxed(key: string): string {
  const dotted = key.replace(/:|(?<=[a-z])__(?=[A-Z])/g, ".");
  return dotted.includes(".") ? dotted.replace(/[-_]/g, "").toLowerCase() : key;
}
