import { readFileSync } from "node:fs";
import { join } from "node:path";
import { atLeast, ownFigure, ratioAtMost } from "../figures.mjs";
import { succeeds } from "../processes.mjs";
import { makeDrafts } from "../questions.mjs";

const ONE_CORE = ["taskset", "-c", "0"];

/** Process start included. Memory is flat when all the drafts peak no higher than half of them. */
export function dedup(session, targets) {
  const drafts = makeDrafts(session.documents, session.options.drafts, session.options.seed);
  const pinned = succeeds(...ONE_CORE, process.execPath, "--version");
  session.built(session.product);
  const [half, all] = [Math.ceil(drafts.length / 2), drafts.length].map((count, run) => {
    const rows = drafts.slice(0, count).map((draft) => `${JSON.stringify(draft)}\n`);
    const out = join(session.scratch, `verdicts-${run}.jsonl`);
    const result = session.product.command(
      ["dedup", session.save("drafts.jsonl", rows.join("")), "--out", out],
      pinned ? ONE_CORE : [],
    );
    const verdicts = readFileSync(out, "utf8").trim().split("\n").length;
    if (verdicts !== count) throw new Error(`${count} drafts gave ${verdicts} verdicts.`);
    return { ...result, count };
  });
  const name = `Duplicate check, ${pinned ? "one core" : "not pinned to a core"}`;
  return [
    atLeast(ownFigure(name, "drafts/s", all.count / (all.ms / 1000)), targets.draftsPerSecond),
    ownFigure(`  peak memory, ${half.count} drafts`, "MB", half.peakMb),
    ratioAtMost(
      ownFigure(`  peak memory, ${all.count} drafts`, "MB", all.peakMb),
      targets.memoryGrowth,
      half.peakMb,
      "the line above",
    ),
  ];
}
