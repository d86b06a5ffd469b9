import { at } from "../../../base/collections.js";
import { nodesTool } from "../../../query/tools/nodes.js";
import { type CommonFlags, defineCommand, type Register, show } from "../command.js";
import { revisionOption } from "../flags.js";
import { withOntology } from "../open.js";
import { nodeLines } from "../render/node.js";

export const registerNode: Register = (program) => {
  defineCommand(program, "node <id...>", "read nodes by id, name, path:line or path:first-last", [
    "node F-001",
    "node placeOrder src/cart.ts:12 src/cart.ts:40-60",
    "node F-001 --section description",
  ])
    .option("--section <name>", "only this section")
    .addOption(revisionOption())
    .action(async (ids: string[], flags: CommonFlags & { section?: string }) => {
      const input = { id: ids.length > 1 ? ids : at(ids, 0), section: flags.section };
      const result = await withOntology(flags, (ontology) => nodesTool.run(ontology, input));
      const nodes = "results" in result ? result.results : [result];
      show(flags, result, () => nodes.flatMap((node, i) => [...(i ? [""] : []), ...nodeLines(node)]));
    });
};
