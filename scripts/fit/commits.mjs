// Makes a set whose questions are the messages of the commits that came after a checkout.
import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { kindOfPath } from "../../src/base/path-kinds.js";
import { termsOf } from "../../src/base/text/terms.js";
import { commitsIn, git } from "./history.mjs";
import { CODE } from "./texts.mjs";

const MIN_TERMS = 5;
const MAX_FILES = 2;
/** A conventional prefix or a scope names the file, which a question seldom does. */
const PREFIX = /^(?:\[[^\]]*\]\s*|[\w()/.!, -]{1,30}:\s+)+/;

export function main(words) {
  const { values, positionals } = parseArgs({
    args: words,
    allowPositionals: true,
    options: { most: { type: "string" } },
  });
  const [checkout, later, repo, out] = positionals;
  const present = new Set(git(checkout, "ls-files").split("\n"));
  const questions = commitsIn(checkout, `HEAD..${later}`, 5000)
    .reverse()
    .flatMap(({ sha, message, paths }) => {
      const files = paths.filter((path) => CODE.test(path) && kindOfPath(path) === "product");
      const question = message
        .replace(PREFIX, "")
        .replace(/\(?#\d+\)?|https?:\S+/g, "")
        .trim()
        .slice(0, 1500);
      const isSound = files.length > 0 && files.length <= MAX_FILES && files.every((path) => present.has(path));
      if (!isSound || paths.length > 6 || new Set(termsOf(question)).size < MIN_TERMS) return [];
      return { id: sha.slice(0, 10), kind: "commit", question, files, sha };
    })
    .slice(0, Number(values.most ?? 60))
    .map(({ sha, ...item }) => ({
      ...item,
      symbols: item.files.flatMap((path) => symbolsChanged(checkout, sha, path)),
    }));
  writeFileSync(out, JSON.stringify({ repo, checkout: checkout.split("/").at(-2), questions }, null, 1));
  console.log(`${repo}: ${questions.length} questions`);
}

/** As `path#line`: where the snapshot has the lines that the commit replaced, if it has each just once. */
function symbolsChanged(checkout, sha, path) {
  const lines = git(checkout, "show", `HEAD:${path}`).split("\n");
  const removed = git(checkout, "show", "--format=", "-U0", sha, "--", path).match(/^-(?!--).{20,}$/gm) ?? [];
  return removed.slice(0, 10).flatMap((line) => {
    const at = lines.indexOf(line.slice(1));
    return at >= 0 && at === lines.lastIndexOf(line.slice(1)) ? `${path}#${at + 1}` : [];
  });
}
