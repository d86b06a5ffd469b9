// The nodes, their names and the asserted edges. These rest on the files' outlines alone,
// so an edit that changes no title, property or reference keeps them all.
import { at, type Lists } from "../../base/collections.js";
import { digest } from "../../base/digest.js";
import { WordIds } from "../../base/text/word-ids.js";
import { type Assembly, assemble, type FileOutline } from "../graph/assemble.js";
import { collectNames } from "../graph/names.js";
import { factsText, titleText } from "../search/fields.js";
import { type BlockContent, type Blocks, jsonBytes, jsonOf } from "./blocks.js";
import type { Layout } from "./parsed-file.js";
import type { Parsed } from "./parsed-store.js";
import { listsOf, readKeys, readLists, writeKeys, writeLists } from "./table.js";

export interface Outline {
  assembly: Assembly;
  /** Each name's key, and the nodes that go by it. */
  names: Lists & { keys: WordIds };
  /** The word ids of each node's title, then of its facts. Stubs have neither. */
  heads: Lists;
  /** True when it is the earlier generation's. */
  kept: boolean;
  content: BlockContent;
}

export function outlineOf(parsed: Parsed, layouts: readonly Layout[], repo: string, earlier?: Blocks): Outline {
  const outlines = parsed.files.map(
    ({ identity }, i) => `${identity.fromSource} ${at(layouts, i).outlineDigest} ${identity.file}`,
  );
  const key = Buffer.from(digest(outlines.join("\n")));
  const kept = earlier?.read("outline.key").equals(key) ?? false;
  const { json, assembly, names, heads } = earlier && kept ? readOutline(earlier) : drawOutline(parsed, repo);
  const content = {
    "outline.key": key,
    outline: json,
    ...writeKeys("names", names.keys),
    ...writeLists("names", names),
    ...writeLists("heads", heads),
  };
  fillLines(assembly, parsed, layouts);
  return { assembly, names, heads, kept, content };
}

type Drawn = Pick<Outline, "assembly" | "names" | "heads"> & { json: BlockContent[string] };

function readOutline(blocks: Blocks): Drawn {
  return {
    json: blocks.keep("outline"),
    assembly: jsonOf(blocks.read("outline")),
    names: readNames(blocks),
    heads: readLists(blocks, "heads"),
  };
}

export function readNames(blocks: Blocks): Outline["names"] {
  return { keys: readKeys(blocks, "names"), ...readLists(blocks, "names") };
}

function drawOutline({ files, vocabulary }: Parsed, repo: string): Drawn {
  const outlines = files.map(({ identity: { file, fromSource }, content }) => ({
    ...jsonOf<FileOutline>(content.read("outline")),
    file,
    fromSource,
  }));
  const assembly = assemble(outlines, repo);
  assembly.edges.sort((a, b) => Number(a.inferred) - Number(b.inferred));
  const named = collectNames(assembly.nodes);
  const keys = new WordIds();
  for (const key of named.keys()) keys.add(key);
  const texts = assembly.nodes.flatMap((node) => (node.stub ? [] : [titleText(node), factsText(node)]));
  return {
    json: jsonBytes(assembly),
    assembly,
    names: { keys, ...listsOf([...named.values()]) },
    heads: listsOf(texts.map((text) => vocabulary.encode(text))),
  };
}

/** Turns each position in a file's list of lines into the line. */
function fillLines({ nodes, edges, clashes }: Assembly, { files }: Parsed, layouts: readonly Layout[]): void {
  const lines = new Map<string, number[]>();
  files.forEach(({ identity }, i) => {
    if (!identity.fromSource) lines.set(identity.file, at(layouts, i).lines);
  });
  for (const list of [nodes, edges, clashes])
    for (const cited of list) cited.line = at(lines.get(cited.file) as number[], cited.line);
}
