// Parses with the tree-sitter grammars in dist/grammars.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { gunzipSync } from "node:zlib";
import { Language as Grammar, type Node, Parser, Query } from "web-tree-sitter";
import { lazy } from "./collections.js";
import { PACKAGE_ROOT } from "./package.js";

/** Error recovery can take minutes on text that is not the language at all. */
const PARSE_LIMIT_MS = 20_000;

/** Matching takes time with the square of the depth, and nothing that people write is nested this deep. */
const DEEPEST_MATCH = 400;

/** Optimising this grammar takes over 20 seconds, for which a process would wait before it ends. */
const NEVER_OPTIMISED = "swift";

// Node has it, but only the DOM's types declare it.
declare const WebAssembly: { Module: new (bytes: Uint8Array) => Parameters<typeof Grammar.loadSync>[0] };

type Matcher = (query: string) => Record<string, Node | undefined>[];

const runtime = lazy(async (): Promise<Parser> => {
  await Parser.init();
  return new Parser();
});

const loaded = new Map<string, Promise<{ grammar: Grammar; queries: Map<string, Query> }>>();

async function load(name: string): Promise<{ grammar: Grammar; queries: Map<string, Query> }> {
  // From Node 24, optimising the largest grammars can exhaust the compiler's memory and end the process.
  if (Number.parseInt(process.versions.node, 10) >= 24) setFlagsFromString("--liftoff-only");
  const file = join(PACKAGE_ROOT, "dist", "grammars", `${name}.wasm.gz`);
  const bytes = gunzipSync(await readFile(file));
  if (name !== NEVER_OPTIMISED) return { grammar: await Grammar.load(bytes), queries: new Map() };
  // A module keeps the tiering that was set when it was compiled.
  setFlagsFromString("--no-wasm-tier-up --no-wasm-dynamic-tiering");
  const compiled = new WebAssembly.Module(bytes);
  setFlagsFromString("--wasm-dynamic-tiering");
  return { grammar: Grammar.loadSync(compiled), queries: new Map() };
}

/** Parses the text, and frees the tree when `use` returns. Undefined if the text is too much for that. */
export async function withTree<T>(
  language: string,
  text: string,
  use: (root: Node, match: Matcher) => T,
): Promise<T | undefined> {
  const parser = await runtime();
  const loading = loaded.get(language) ?? load(language);
  loaded.set(language, loading);
  const { grammar, queries } = await loading;

  const deadline = performance.now() + PARSE_LIMIT_MS;
  parser.setLanguage(grammar).reset();
  const tree = parser.parse(text, null, { progressCallback: () => performance.now() > deadline });
  if (!tree) return undefined;

  const match: Matcher = (source) => {
    const query = queries.get(source) ?? new Query(grammar, source);
    queries.set(source, query);
    return query.matches(tree.rootNode, { maxStartDepth: DEEPEST_MATCH }).map(({ captures }) => {
      const nodes: Record<string, Node> = {};
      for (const { name, node } of captures) nodes[name] = node;
      return nodes;
    });
  };
  try {
    return use(tree.rootNode, match);
  } catch (error) {
    // An expression nested thousands deep overflows the stack.
    if (error instanceof RangeError) return undefined;
    throw error;
  } finally {
    tree.delete();
  }
}
