// One measured process of the product as a library: library.mjs TASK WORKSPACE REPO QUESTIONS_FILE
import { readFileSync } from "node:fs";
import { openRetriever } from "../../dist/index.js";
import { timeEach } from "../statistics.mjs";

const [task, workspace, repo, questionsFile] = process.argv.slice(2);
const questions = JSON.parse(readFileSync(questionsFile, "utf8"));
const retriever = await openRetriever({ workspace, repo, refresh: false });

async function ask(question) {
  const { stop_reason, warnings } = await retriever.retrieve(question);
  if (stop_reason === "error") throw new Error(`"${question}" failed: ${warnings.join(" ")}`);
}

function heldMemory() {
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, external, rss } = process.memoryUsage();
  return { heldMb: (heapUsed + external) / 1e6, residentMb: rss / 1e6 };
}

const tasks = {
  warm: async () => ({
    durations: await timeEach(questions, ask),
    checks: await timeEach({ warmUp: [0], timed: Array(15).fill(0) }, () => retriever.refresh()),
  }),
  async soak() {
    const sizes = [];
    for (const stretch of questions) {
      for (const question of stretch) await ask(question);
      sizes.push(heldMemory());
    }
    return { sizes };
  },
};
console.log(JSON.stringify(await tasks[task]()));
await retriever.close();
