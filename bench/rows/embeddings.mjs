import { join } from "node:path";
import { product } from "../engines.mjs";
import { atMost, ownFigure } from "../figures.mjs";
import { repeat } from "../statistics.mjs";

/** Downloads the embedding model, which is why this row runs only when it is named. */
export function embeddings(session, targets) {
  const engine = product(session, { embeddings: true });
  engine.build();
  // One node is embedded first, in the same cache, so that the download is not timed.
  const primer = join(session.scratch, "primer");
  session.save("primer/lineage/primer/nodes.jsonl", JSON.stringify({ id: "primer", text: "Fetch the model." }));
  product({ ...session, workspace: primer, repo: "primer" }, { embeddings: true, downloads: true }).command([
    "build",
    "--embeddings",
  ]);

  const built = engine.command(["build", "--embeddings", "--json"]);
  const { embedded, runtime } = JSON.parse(built.stdout).embeddings;
  const questions = session.questions(session.options.runs);
  const asked = repeat(questions.length, (run) => {
    const result = engine.ask(questions[run]);
    if (result.search.mode !== "hybrid") throw new Error(`The search was not hybrid: ${result.search.fallback_reason}`);
    return result;
  });
  return [
    ownFigure(`Embedding ${embedded} texts with ${runtime}`, "ms", built.ms),
    ownFigure("  throughput", "texts/s", embedded / (built.ms / 1000)),
    ownFigure("  peak memory", "MB", built.peakMb),
    atMost(ownFigure("Hybrid, process start to answer", "ms", asked.ms), targets.hybridMs),
    ownFigure("  peak memory", "MB", asked.peakMb),
  ];
}
