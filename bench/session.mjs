// What the rows share while they measure one substrate.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { readDocuments } from "./documents.mjs";
import { peer, product } from "./engines.mjs";
import { makeQuestions } from "./questions.mjs";

export function openSession({ workspace, repo, scale, scratch, options, failures }) {
  mkdirSync(scratch, { recursive: true });
  const root = join(workspace, "lineage", repo);
  const place = { workspace, repo, root, scale, scratch, options, failures };
  const engines = [product(place), ...options.peers.map((name) => peer(name, place))];
  const documents = readDocuments(root);
  if (documents.length === 0) throw new Error(`${root} holds no artefacts to measure.`);
  const builds = new Map();
  const begun = new Set();

  /** An engine's first cold build, made once: the rows use the index that it leaves. */
  function built(engine) {
    if (!builds.has(engine)) builds.set(engine, engine.build());
    return builds.get(engine);
  }

  return {
    ...place,
    documents,
    product: engines[0],
    built,
    questions: (count) => makeQuestions(documents, count, options.seed),
    save(name, text) {
      mkdirSync(dirname(join(scratch, name)), { recursive: true });
      writeFileSync(join(scratch, name), text);
      return join(scratch, name);
    },
    /** Measures each engine in turn. One that fails is reported, and costs only its own column. */
    eachEngine(row, measure) {
      const results = {};
      for (const engine of engines) {
        if (failures.some((failure) => failure.row === row && failure.engine === engine.name)) continue;
        if (!begun.has(`${row}: ${engine.name}`)) console.error(`  ${row}: ${engine.name}`);
        begun.add(`${row}: ${engine.name}`);
        try {
          built(engine);
          results[engine.name] = measure(engine);
        } catch (error) {
          failures.push({ row, engine: engine.name, message: error.message });
        }
      }
      return results;
    },
  };
}
