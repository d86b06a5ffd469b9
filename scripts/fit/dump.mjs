// Asks every question once, and saves its candidates' features.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { serialize } from "node:v8";
import { buildEmbeddings } from "../../src/index/search/semantic/index.js";
import { parseQuestion } from "../../src/query/plans/parsed-query.js";
import { FEATURES } from "../../src/query/ranking/features/index.js";
import { PART_FEATURES } from "../../src/query/ranking/features/parts.js";
import { leadsOf } from "../../src/query/ranking/leads/index.js";
import { openQuery } from "../../src/query/ranking/open.js";
import { Ranker } from "../../src/query/ranking/ranker.js";
import { signalsOf } from "../../src/query/ranking/signals.js";
import { indexHandleFor } from "../../src/retrieval/library/locate.js";
import { readSet } from "./sets.mjs";

/** The files whose parts are saved, besides the labelled ones. */
const FILES_WITH_PARTS = 10;

export async function main(words) {
  const options = {
    checkouts: { type: "string" },
    out: { type: "string" },
    mode: { type: "string", default: "lexical" },
  };
  const { values, positionals } = parseArgs({ args: words, allowPositionals: true, options });
  mkdirSync(values.out, { recursive: true });
  for (const file of positionals) {
    const set = readSet(file, values.checkouts);
    const handle = indexHandleFor({ ...set.opened, refresh: false });
    const questions = [];
    await handle.use(async (ontology) => {
      if (values.mode === "hybrid") await buildEmbeddings(ontology.searcher.embeddable());
      const started = performance.now();
      for (const item of set.questions) questions.push(await dumpOf(ontology, set, item, values.mode));
      const each = Math.round((performance.now() - started) / questions.length);
      console.log(`${set.name}: ${questions.length} questions, ${each} ms each`);
    });
    await handle.close();
    const names = { documents: FEATURES.map(({ name }) => name), parts: PART_FEATURES.map(({ name }) => name) };
    const dump = { name: set.name, repo: set.repo, byPath: set.byPath, mode: values.mode, names, questions };
    writeFileSync(join(values.out, `${set.name}.${values.mode}.dump`), serialize(dump));
  }
}

async function dumpOf(ontology, { byPath }, { id, kind, question, grades, symbols }, mode) {
  const query = await openQuery(ontology, question, { mode });
  const ranker = new Ranker(query);
  const keyOf = ({ subject }) => (byPath ? subject.sourcePath : subject.node.id);
  const listOf = (ranked, gradeOf, nameOf) => ({
    setting: { ...ranker.setting },
    values: Float32Array.from(ranked.flatMap(({ values }) => values)),
    grades: ranked.map(gradeOf),
    keys: ranked.map(nameOf),
  });
  const snapshot = () => listOf(ranker.ranked(), (one) => grades.get(keyOf(one)) ?? 0, keyOf);
  const searched = snapshot();
  let firstIteration;
  for (const lead of leadsOf(ranker)) {
    if (lead.query) firstIteration ??= snapshot();
    lead.follow();
  }
  const final = snapshot();
  const ranked = ranker.ranked();
  const withParts = symbols.length ? ranked.filter((one, i) => i < FILES_WITH_PARTS || grades.has(keyOf(one))) : [];
  const parts = withParts.map(({ subject }) => {
    const wanted = symbolsIn(ontology.graph, subject.sourcePath, symbols);
    const gradeOf = (one) => (wanted.has(one.subject) ? 3 : 0);
    return { ...listOf(ranker.partsOf(subject), gradeOf, (one) => one.subject.id), file: subject.sourcePath };
  });
  const { unknownNames } = parseQuestion(ontology, question);
  const signals = ranked.length ? signalsOf({ query, ranked, unknownNames }) : undefined;
  const labels = [...grades.values()];
  return {
    id,
    kind,
    question,
    labels,
    symbols: symbols.length,
    searched,
    firstIteration: firstIteration ?? final,
    final,
    parts,
    signals,
  };
}

/** A symbol is `path#qualified name`, or `path#line` for the innermost definition there. */
function symbolsIn(graph, path, symbols) {
  const nodes = graph.inFile(path);
  const size = ({ location }) => (location.end_line ?? Infinity) - (location.line ?? 0);
  const found = symbols.flatMap((symbol) => {
    const [file, name] = symbol.split("#");
    if (file !== path) return [];
    if (!/^\d+$/.test(name)) return nodes.filter(({ id }) => id.replace(/[~(].*$/, "").endsWith(`:${name}`));
    const around = nodes.filter(
      ({ location }) => (location.line ?? 0) <= name && name <= (location.end_line ?? Infinity),
    );
    return around.sort((a, b) => size(a) - size(b)).slice(0, 1);
  });
  return new Set(found);
}
