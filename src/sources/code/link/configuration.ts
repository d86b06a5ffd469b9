// A row for each configuration key, and one for each place that reads it.
import type { FileFacts, KeyRead } from "../facts.js";
import { isTestPath, nameOf } from "../files/paths.js";
import type { CodeRows } from "./code-rows.js";
import { enclosingType } from "./evaluate.js";
import { type Place, placeAt } from "./program.js";
import type { NodeRow } from "./rows.js";
import { spelledAt } from "./strings.js";

export function linkConfiguration(code: CodeRows, files: FileFacts[]): void {
  const { rows } = code;
  const keys = new Map<string, NodeRow>();
  const keyRow = (key: string, file: FileFacts, line: number, declared: boolean): NodeRow => {
    const draft = { kind: "config-key", name: key, line, metadata: { key, declared } };
    const row = keys.get(relaxed(key)) ?? rows.add(file, draft, "config keys");
    keys.set(relaxed(key), row);
    return row;
  };
  // A key is shown where the product's own configuration has it, and the plainest of several files is the main one.
  const rank = ({ path }: FileFacts): number => Number(isTestPath(path)) * 1000 + nameOf(path).length;
  const settings = files.filter((file) => file.settings).sort((a, b) => rank(a) - rank(b));
  for (const file of settings) {
    for (const { key, line } of file.settings?.keys ?? [])
      rows.link(rows.fileRow(file), "CONTAINS", keyRow(key, file, line, true), { line });
  }
  const declared = [...keys];

  const addRead = (file: FileFacts, { key: spelling, via, line }: KeyRead, place?: Place): void => {
    const parts = spelledAt(spelling, place);
    const key = parts.join("").replace(/\.{2,}/g, ".");
    if (!parts.every((part) => typeof part === "string") || !/^\w[\w.:[\]-]*$/.test(key)) return;
    const reader = place ? code.around(place, line) : rows.fileRow(file);
    const type = place && enclosingType(place)?.definition.name;
    const test = reader.metadata.test;
    const consumer = rows.add(file, {
      kind: "config-key-consumer",
      name: `${key}@${reader.title}`,
      descriptor: key,
      title: `${key} in ${reader.title}`,
      line,
      metadata: { key, enclosing_class: type, via, test },
    });
    rows.link(reader, "CONTAINS", consumer, { line });
    // To bind a prefix is to read every key under it.
    const under = place ? declared.filter(([name]) => name.startsWith(`${relaxed(key)}.`)).map(([, row]) => row) : [];
    for (const row of [keyRow(key, file, line, false), ...under]) {
      rows.link(consumer, "CONFIGURES", row, { line });
      rows.link(reader, "READS", row, { line });
    }
  };
  const sources = code.sources.toSorted((a, b) => Number(isTestPath(a.file.path)) - Number(isTestPath(b.file.path)));
  for (const source of sources) {
    for (const read of source.code.reads.toSorted((a, b) => a.line - b.line))
      addRead(source.file, read, placeAt(source, read.scope));
  }
  for (const file of settings) for (const read of file.settings?.reads ?? []) addRead(file, read);
}

/** `cache.max-size` and `cache.maxSize` are one key. The name of an environment variable is exact. */
function relaxed(key: string): string {
  return key.includes(".") ? key.replace(/[-_]/g, "").toLowerCase() : key;
}
