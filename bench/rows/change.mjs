import { appendFileSync, cpSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { artefactFiles } from "../documents.mjs";
import { PRODUCT } from "../engines.mjs";
import { figure, ownFigure, ratioAtMost } from "../figures.mjs";
import { settle } from "../processes.mjs";
import { openSession } from "../session.mjs";
import { repeat } from "../statistics.mjs";

/** A Markdown file of middling size, or failing that the list of nodes. */
function fileToEdit(root) {
  const files = artefactFiles(root);
  const size = (file) => statSync(join(root, file)).size;
  const pages = files.filter((file) => file.endsWith(".md")).sort((a, b) => size(a) - size(b));
  const file = pages[Math.floor(pages.length / 2)] ?? files.find((name) => name === "nodes.jsonl");
  if (!file) throw new Error("There is neither a Markdown artefact nor a nodes.jsonl to edit.");
  return file;
}

function onCopy(original) {
  const scratch = join(original.scratch, "change");
  cpSync(original.root, join(scratch, "lineage", original.repo), { recursive: true, dereference: true });
  settle();
  return openSession({ ...original, workspace: scratch, scratch });
}

/** A new node changes the names, so references are resolved again: the costlier kind of change. */
function afterAdding({ root, product }, questions) {
  const folder = join(root, "doc-gaps", "detail");
  mkdirSync(folder, { recursive: true });
  return repeat(questions.length, (run) => {
    const id = `DOC-GAP-${900_000 + run}`;
    writeFileSync(join(folder, `${id}.md`), `# ${id} — A later review\n\nIt found that this page is missing.\n`);
    return product.ask(questions[run]);
  }).ms;
}

/** The first answer after an edit. The product finds the change itself; a peer is told the file. */
export function change(original, targets) {
  // Only a generated substrate is the benchmark's own to edit.
  const session = original.scale ? original : onCopy(original);
  const file = fileToEdit(session.root);
  const questions = session.questions(session.options.runs);
  let edits = 0;

  const results = session.eachEngine("change", (engine) => {
    let generation = engine.name === PRODUCT ? engine.ask(questions[0]).generation : undefined;
    const { ms } = repeat(questions.length, (run) => {
      const text = `Edit ${++edits} adds this sentence about a later review.`;
      const addition = file.endsWith(".md") ? text : JSON.stringify({ id: `bench-edit-${edits}`, text });
      appendFileSync(join(session.root, file), `\n${addition}\n`);
      const result = engine.change(questions[run], file);
      if (generation && result.generation === generation) throw new Error(`The edit to ${file} went unnoticed.`);
      generation = result.generation;
      return result;
    });
    return { ms, coldMs: session.built(engine).ms };
  });
  const line = figure("First answer after one file changed", "ms", results, ({ ms }) => ms);
  const added = ownFigure("  after one file was added", "ms", afterAdding(session, questions));
  return [line, added].map((one) =>
    ratioAtMost(one, targets.changeRatio, results[PRODUCT]?.coldMs ?? Number.NaN, "a cold build"),
  );
}
