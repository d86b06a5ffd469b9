import { Option } from "commander";
import type { BundleInput } from "../../../query/analysis/bundle.js";
import type { Pinned } from "../../../retrieval/freshness/tools.js";
import { type CommonFlags, defineCommand, type Register, show } from "../command.js";
import { revisionOption, wholeNumber } from "../flags.js";
import { withOntology } from "../open.js";

type Flags = CommonFlags & Pinned & Pick<BundleInput, "budget" | "view">;

export const registerBundle: Register = (program) => {
  defineCommand(program, "bundle <task...>", "gather the evidence for a coding task, to paste to a model", [
    'bundle "make refunds idempotent" --budget 4000',
    'bundle "make refunds idempotent" --view files',
  ])
    .option("--budget <tokens>", "the most that it may take (default: 8000)", wholeNumber(1))
    .addOption(
      new Option("--view <view>", "files gives only paths and line ranges (default: evidence)").choices([
        "evidence",
        "files",
      ]),
    )
    .addOption(revisionOption())
    .action(async (words: string[], flags: Flags) => {
      const { loopBundleTool } = await import("../../../retrieval/library/bundle.js");
      const input: BundleInput = { ...flags, task: words.join(" "), format: flags.json ? "json" : "markdown" };
      const bundle = await withOntology(flags, (ontology) => loopBundleTool.run(ontology, input));
      show(flags, bundle, ({ markdown = "" }) => [markdown.trimEnd()]);
    });
};
