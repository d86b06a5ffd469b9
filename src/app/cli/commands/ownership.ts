import type { OwnershipInput } from "../../../query/analysis/ownership.js";
import type { Reach } from "../../../retrieval/freshness/tools.js";
import { type CommonFlags, defineCommand, type Register, show } from "../command.js";
import { revisionOption, siblingsOption, wholeNumber } from "../flags.js";
import { withOntology } from "../open.js";

type Flags = CommonFlags & Reach & Omit<OwnershipInput, "subject">;

export const registerOwnership: Register = (program) => {
  defineCommand(
    program,
    "ownership <subject...>",
    "show a route's or service's contract, handler, consumers and owners",
    ['ownership "POST /api/orders"', "ownership CheckoutService --limit 20"],
  )
    .option("--limit <n>", "how many rows to a page (default: 50)", wholeNumber(1))
    .option("--cursor <cursor>", "the page to go on from, as the page before gave it")
    .addOption(siblingsOption())
    .addOption(revisionOption())
    .action(async (words: string[], flags: Flags) => {
      const { freshOwnershipTool } = await import("../../../retrieval/freshness/tools.js");
      const { ownershipLines } = await import("../render/ownership.js");
      const input = { ...flags, subject: words.join(" ") };
      show(flags, await withOntology(flags, (ontology) => freshOwnershipTool.run(ontology, input)), ownershipLines);
    });
};
