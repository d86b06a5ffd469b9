// One measured process of a JavaScript peer: peer.mjs NAME TASK SUBSTRATE STORE [ARGUMENT]
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { documentsOf, readDocuments } from "../documents.mjs";
import { timeEach } from "../statistics.mjs";

const [name, task, root, store, ...rest] = process.argv.slice(2);
const peer = await import(`../peers/${name}.mjs`);
const file = join(store, "index");

const tasks = {
  async build() {
    const index = await peer.build(readDocuments(root));
    const indexedMs = performance.now();
    await peer.save(index, file);
    return { indexedMs };
  },
  ask: async (question) => ({ hits: (await peer.search(await peer.load(file), question)).length }),
  async warm(questionsFile) {
    const index = await peer.load(file);
    const questions = JSON.parse(readFileSync(questionsFile, "utf8"));
    let hits = 0;
    const durations = await timeEach(questions, async (question) => {
      hits += (await peer.search(index, question)).length;
    });
    if (hits === 0) throw new Error("The loaded index found nothing for any question.");
    return { durations };
  },
  async change(question, changedFile) {
    const index = await peer.load(file);
    await peer.put(index, documentsOf(root, changedFile).at(-1));
    await peer.save(index, file);
    return { hits: (await peer.search(index, question)).length };
  },
};
console.log(JSON.stringify(await tasks[task](...rest)));
