// A bundle that starts from what the loop answers, and ends with the gaps that the loop saw.

import type { BundleInput } from "../../query/analysis/bundle.js";
import { checkedText } from "../../query/tools/question-text.js";
import type { Tool } from "../../query/tools/tool.js";
import { type FreshBundle, freshBundle, freshBundleTool, type Pinned, pinned } from "../freshness/tools.js";
import { assembleAnswer } from "../loop/answer.js";
import { Run } from "../loop/run.js";
import { runPlanner } from "../loop/runner.js";
import { localPlanner } from "../planners/local/index.js";

export const loopBundleTool: Tool<BundleInput & Pinned, FreshBundle> = pinned({
  ...freshBundleTool,
  async run(ontology, input): Promise<FreshBundle> {
    const run = new Run(ontology, checkedText(input.task, "task"));
    try {
      const { answer, related, plan, conflicts, coverage } = await assembleAnswer(
        run,
        "local",
        await runPlanner(run, localPlanner),
      );
      const disputes = conflicts.map(
        ({ node_id, relation, by }) => `${by.node_id} ${relation} ${node_id}: which holds?`,
      );
      const ids = [...answer, ...conflicts.map(({ by }) => by)].map(({ node_id }) => node_id);
      const ranked = answer.length && !plan ? [...answer, ...related] : undefined;
      return await freshBundle(ontology, input, { answer: ids, ranked, gaps: [...disputes, ...coverage.gaps] });
    } finally {
      run.release();
    }
  },
});
