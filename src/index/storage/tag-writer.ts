// Lists one segment's nodes by their kind, labels, path and properties, so that a filter need not read them.
import { remembering } from "../../base/collections.js";
import { type BlockContent, jsonBytes } from "../../base/store/blocks.js";
import { TableWriter } from "../../base/store/table.js";
import type { Scalar } from "../../sources/substrate/records.js";
import type { ListedValues, Tag } from "../graph/model.js";
import { type Catalogue, type StoredNode, tagKey } from "./node-segment.js";

/**
 * Properties that name or place a node. They have about as many values as there are nodes, so those are not listed,
 * and a question for a set cannot pick by them.
 */
const NAMING = new RegExp(
  "^(?:package|axis|module|route|key|prefix|top_level_key|operation_ids?|controller|signature|bases|" +
    "name|title|handler)$|_(?:class|path|paths|imports)$",
);
const isNaming = remembering((key) => NAMING.test(key));
const MAX_VALUE_LENGTH = 48;

export class TagWriter {
  private readonly table = new TableWriter();
  private readonly catalogue = { kind: new Set<string>(), label: new Set<string>(), prop: new Set<string>() };
  private readonly values = new Map<string, Set<string | boolean>>();
  /** The properties that have some value which is not listed. */
  private readonly partial = new Set<string>();
  private readonly lists = remembering((tag: string) =>
    remembering((value: string) => {
      if (tag in this.catalogue) this.catalogue[tag as keyof Catalogue].add(value);
      return this.table.listOf(tagKey(tag as Tag, value));
    }),
  );

  add({ kind, labels, props, stub, location }: StoredNode["head"], row: number): void {
    if (kind) this.tag("kind", kind, row);
    for (const label of labels) this.tag("label", label, row);
    if (stub) this.tag("stub", "", row);
    if (location && kind === "file") this.tag("file", location.path, row);
    if (location) this.tag("path", location.path, row);
    if (location) this.tag("located", "", row);
    for (const key in props) {
      const held = props[key];
      this.tag("prop", key, row);
      for (const value of Array.isArray(held) ? held : [held]) if (value !== undefined) this.addValue(key, value, row);
    }
  }

  blocks(): BlockContent {
    const { kind, label, prop } = this.catalogue;
    const listed = (key: string): ListedValues => ({
      values: [...(this.values.get(key) ?? [])],
      isWhole: !this.partial.has(key),
    });
    return {
      catalogue: jsonBytes({ kind: [...kind], label: [...label], prop: [...prop] } satisfies Catalogue),
      values: jsonBytes([...prop].map((key) => [key, listed(key)])),
      ...this.table.blocks("tags"),
    };
  }

  private addValue(key: string, value: Scalar, row: number): void {
    if (typeof value === "number" || isNaming(key) || `${value}`.length > MAX_VALUE_LENGTH) {
      this.partial.add(key);
      return;
    }
    this.values.set(key, (this.values.get(key) ?? new Set<string | boolean>()).add(value));
    this.tag("value", `${key} ${value}`, row);
  }

  private tag(tag: Tag, value: string, row: number): void {
    this.table.append(this.lists(tag)(value), row);
  }
}
