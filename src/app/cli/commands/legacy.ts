// The commands of lineage-extractor, with its flags, keys and exit codes, on this program's tools.

import type { Command } from "commander";
import { InputError, OperationError } from "../../../base/errors.js";
import { requireNode } from "../../../query/tools/lookup.js";
import { type NodeResult, nodeTool } from "../../../query/tools/node.js";
import type { Ontology } from "../../../query/tools/ontology.js";
import { searchTool } from "../../../query/tools/search.js";
import { neighboursTool, traverseTool } from "../../../query/tools/traverse.js";
import { fallbackWarnings } from "../../../retrieval/loop/outcome.js";
import { type CommonFlags, defineCommand, type Register, show } from "../command.js";
import { repeated, wholeNumber } from "../flags.js";
import { withOntology } from "../open.js";
import { nodeLines } from "../render/node.js";
import { oneLine, paint, warn } from "../terminal.js";
import { runBuild } from "./build.js";
import { runEval } from "./eval.js";
import { type LegacyRow, provenanceRows, type QueryOptions, queryRows, rowOf } from "./legacy-rows.js";

interface Flags extends CommonFlags, QueryOptions {
  depth: number;
  limit: number;
  embeddings: boolean;
  gold?: string[];
}

export const registerLegacy: Register = (program) => {
  const define = (usage: string, summary: string, example: string): Command =>
    defineCommand(program, usage, summary, [`${usage.split(" ")[0]} bookshop ${example}`.trim()]);

  define("graph-build <repo>", "index the substrate, and print its counts", "")
    .option("--no-embeddings", "do not bring embeddings up to date")
    .action(async (repo: string, flags: Flags) => {
      const { embeddingStatus } = await import("../../../index/search/semantic/status.js");
      // Only `build --embeddings` is a request to download a model.
      const isBuilt = ({ searcher }: Ontology): boolean => embeddingStatus(searcher.embeddable()).model !== null;
      const embeddings = flags.embeddings && (await withOntology({ ...flags, repo }, isBuilt));
      await runBuild({ ...flags, repo, embeddings });
    });

  define("graph-search <repo> <text>", "one search, with no expansion", '"stock hold" --k 5')
    .option("--k <n>", "how many rows", wholeNumber(1), 12)
    .option("--label <label>", "only this label; repeatable", repeated)
    .action((repo: string, text: string, flags: Flags) =>
      showRows(repo, flags, async (ontology) => {
        const found = await searchTool.run(ontology, { text, limit: flags.k, labels: flags.label });
        found.warnings.filter((warning) => !ontology.warnings.includes(warning)).forEach(warn);
        fallbackWarnings(found).forEach(warn);
        return found.results.map((hit) => rowOf(hit, 0, "search"));
      }),
    );

  define("graph-node <repo> <id>", "read a node; exits 1 if it is unknown", "F-001").action(
    async (repo: string, id: string, flags: Flags) => {
      const read = async (ontology: Ontology): Promise<NodeResult> =>
        nodeTool.run(ontology, { id: knownId(ontology, id) });
      show(flags, await withOntology({ ...flags, repo }, read), nodeLines);
    },
  );

  define("graph-neighbours <repo> <id>", "list a node's edges; none if it is unknown", "F-001").action(
    async (repo: string, id: string, flags: Flags) => {
      const edges = await withOntology({ ...flags, repo }, async (ontology) => {
        try {
          return (await neighboursTool.run(ontology, { id, limit: Infinity })).results;
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
          warn(error.message);
          return [];
        }
      });
      const rows = edges.map(({ via, hop, ...hit }) => ({ ...hit, edge_type: via.type, inferred: via.inferred }));
      show(flags, rows, () =>
        rows.map((row) => `${row.direction.padEnd(3)} ${row.edge_type}  ${row.label}  ${paint("bold", row.node_id)}`),
      );
    },
  );

  define("graph-traverse <repo> <id>", "walk from a node, in both directions", "F-001 --depth 1")
    .option("--depth <n>", "how many edges away", wholeNumber(1), 2)
    .option("--edge <type>", "only edges of this type; repeatable", repeated)
    .option("--limit <n>", "how many rows", wholeNumber(1), 80)
    .action((repo: string, id: string, flags: Flags) =>
      showRows(repo, flags, async (ontology) => {
        const input = { id: knownId(ontology, id), depth: flags.depth, edges: flags.edge, limit: Infinity };
        const { results } = await traverseTool.run(ontology, input);
        return results.map(({ via, ...hit }) => rowOf(hit, hit.hop, via.type, via.inferred));
      }),
    );

  define("query <repo> <text>", "one search, expanded along edges and fused", '"stock hold" --label Feature')
    .option("--k <n>", "how many hits to expand from", wholeNumber(1), 8)
    .option("--hops <n>", "how many edges away", wholeNumber(0), 2)
    .option("--label <label>", "only this label; repeatable", repeated)
    .option("--edge <type>", "only edges of this type; repeatable", repeated)
    .option("--limit <n>", "how many rows", wholeNumber(1), 20)
    .option("--no-embeddings", "search lexically")
    .action((repo: string, text: string, flags: Flags) =>
      showRows(repo, flags, (ontology) =>
        queryRows(ontology, text, { ...flags, mode: flags.embeddings ? undefined : "lexical" }),
      ),
    );

  define("provenance <repo> <path-fragment>", "the nodes whose claims rest on a file", "StockLedger.java")
    .option("--hops <n>", "how many edges away", wholeNumber(0), 1)
    .option("--limit <n>", "how many rows", wholeNumber(1), 50)
    .action((repo: string, fragment: string, flags: Flags) =>
      showRows(repo, flags, async (ontology) => provenanceRows(ontology, fragment, flags.hops)),
    );

  define("query-probe <repo>", "score the gold set; exits 1 when the gate fails", "")
    .option("--gold <file>", "the gold set (default: the substrate's query-gold-set.yaml)", repeated)
    .action((repo: string, flags: Flags) => runEval({ ...flags, repo, planner: "local" }));
};

/** These commands exit 1 for an unknown id, where the others exit 2. */
function knownId({ graph }: Ontology, id: string): string {
  try {
    return requireNode(graph, id).id;
  } catch (error) {
    throw error instanceof InputError ? new OperationError(error.message) : error;
  }
}

/** A bare array has no place for warnings, or to say that it was cut, so both go to stderr. */
async function showRows(repo: string, flags: Flags, find: (ontology: Ontology) => Promise<LegacyRow[]>): Promise<void> {
  await withOntology({ ...flags, repo }, async (ontology) => {
    const all = await find(ontology);
    const rows = all.slice(0, flags.limit);
    show(flags, rows, () => (rows.length ? rows.flatMap(rowLines) : ["No rows."]));
    if (rows.length < all.length) warn(`${rows.length} of ${all.length} rows are shown. A higher --limit gives more.`);
    ontology.warnings.forEach(warn);
  });
}

function rowLines({ score, label, node_id, title, cite, hop, via }: LegacyRow): string[] {
  return [
    `${score.toFixed(3)}  ${paint("bold", node_id)}  ${paint("dim", `${label}, hop ${hop}, via ${via}`)}`,
    `       ${oneLine(title, 100)}  ${paint("cyan", cite)}`,
  ];
}
