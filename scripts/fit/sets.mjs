// Gold sets, in either of two forms, and the index that each is asked of.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join, posix, resolve } from "node:path";
import { load } from "js-yaml";

/** An exact plan answers these, and not the ranker. */
const EXACT = new Set([
  "callers",
  "callees",
  "config",
  "tests",
  "flow",
  "history",
  "enumerate",
  "depends-on",
  "cross-axis-join",
]);

/**
 * A JSON set has `repo`, an optional `root`, and `questions` with `files`, `secondary` and `symbols`. Its checkout is
 * `CHECKOUTS/NAME/source`. A YAML set is a gold set in its substrate's folder.
 */
export function readSet(file, checkouts) {
  const set = file.endsWith(".json") ? codeSet(file, checkouts) : goldSet(file);
  return { ...set, questions: set.questions.filter(({ kind }) => !EXACT.has(kind)) };
}

function codeSet(file, checkouts) {
  const {
    repo: source,
    root = ".",
    checkout = basename(file, ".json"),
    questions,
  } = JSON.parse(readFileSync(file, "utf8"));
  const repo = source.split("/")[1].toLowerCase();
  const folder = join(checkouts, checkout);
  const opened = root === "." ? { workspace: join(folder, "source") } : { workspace: folder, repo };
  // Only an extracted substrate can be of a part of a checkout.
  if (opened.repo && !existsSync(join(folder, "lineage", repo))) {
    const words = ["extract", join(folder, "source", root), "--workspace", folder, "--repo", repo];
    execFileSync(process.execPath, ["dist/cli.js", ...words], { stdio: "ignore" });
  }
  const within = (path) => posix.relative(root, path);
  const labelled = questions.map(({ id, kind, question, files, secondary = [], symbols = [] }) => ({
    id,
    kind,
    question,
    grades: new Map([...secondary.map((path) => [within(path), 1]), ...files.map((path) => [within(path), 3])]),
    symbols: symbols.map(within),
  }));
  return { name: basename(file, ".json"), opened, repo, byPath: true, questions: labelled };
}

function goldSet(file) {
  const substrate = dirname(resolve(file));
  const questions = load(readFileSync(file, "utf8")).queries.map(({ id, intent, question, answer_set }) => ({
    id,
    kind: intent,
    question,
    grades: new Map(answer_set.map(({ node, grade }) => [String(node), grade])),
    symbols: [],
  }));
  const repo = basename(substrate);
  return {
    name: `${repo}-${basename(file, ".yaml")}`,
    opened: { workspace: dirname(dirname(substrate)), repo },
    repo,
    questions,
  };
}
