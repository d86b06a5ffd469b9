import { type Command, Option } from "commander";
import type { Paging } from "../../../query/tools/tool.js";
import {
  type NeighboursInput,
  neighboursTool,
  type TraverseResult,
  traverseTool,
} from "../../../query/tools/traverse.js";
import { type CommonFlags, defineCommand, type Register, show } from "../command.js";
import { type FilterFlags, filterFrom, pagingFrom, withFilterFlags, withPagingFlags } from "../filter-flags.js";
import { repeated, revisionOption, wholeNumber } from "../flags.js";
import { withOntology } from "../open.js";
import { walkLines } from "../render/node.js";
import { pathLines } from "../render/paths.js";

interface EdgeFlags extends CommonFlags, Paging, Pick<NeighboursInput, "direction" | "inferred"> {
  edge?: string[];
}

interface TraverseFlags extends EdgeFlags, FilterFlags {
  depth?: number;
  to?: string;
}

export const registerNeighbours: Register = (program) => {
  const command = defineCommand(program, "neighbours <id>", "list a node's edges", [
    "neighbours F-001 --direction in --no-inferred",
  ]);
  withEdgeFlags(command)
    .alias("neighbors")
    .action(async (id: string, flags: EdgeFlags) => {
      const result = await withOntology(flags, (ontology) => neighboursTool.run(ontology, inputFrom(id, flags)));
      show(flags, result, walkLines);
    });
};

export const registerTraverse: Register = (program) => {
  const command = defineCommand(program, "traverse <id>", "walk the graph from a node", [
    "traverse F-001 --depth 3 --edge PART_OF_FEATURE --edge EXPOSES",
    "traverse F-002 --to REFACTOR-005",
  ]);
  withFilterFlags(withEdgeFlags(command))
    .option("--to <id>", "give the shortest paths to this node, by calls if any lead there")
    .option("--depth <n>", "how many edges away (default: 2, or 12 with --to)", wholeNumber(1))
    .action(async (id: string, flags: TraverseFlags) => {
      const input = { ...inputFrom(id, flags), ...filterFrom(flags), depth: flags.depth, to: flags.to };
      show(flags, await withOntology(flags, (ontology) => traverseTool.run(ontology, input)), traverseLines);
    });
};

function withEdgeFlags(command: Command): Command {
  const direction = new Option("--direction <direction>", "which edges to follow (default: both)");
  return withPagingFlags(command)
    .addOption(revisionOption())
    .addOption(direction.choices(["in", "out", "both"]))
    .option("--edge <type>", "only edges of this type; repeatable", repeated)
    .option("--no-inferred", "leave out edges inferred from mentions");
}

function inputFrom(id: string, flags: EdgeFlags): NeighboursInput {
  return { id, direction: flags.direction, edges: flags.edge, inferred: flags.inferred, ...pagingFrom(flags) };
}

function traverseLines(result: TraverseResult): string[] {
  const { paths, frontier, depth } = result;
  const further = frontier ? [`The graph goes on beyond ${frontier} of the nodes reached: --depth ${depth + 1}.`] : [];
  return [...(paths ? pathLines(result) : walkLines(result)), ...further];
}
