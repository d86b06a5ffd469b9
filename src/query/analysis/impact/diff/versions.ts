// Each file that git says has changed, before and after.
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { compareText } from "../../../../base/collections.js";
import { InputError } from "../../../../base/errors.js";
import { type Checkout, commitOf, GitError, mergeBase, openCheckout } from "../../../../base/git.js";
import { type Changes, changesIn, textsAt } from "../../../../base/git-changes.js";
import { LARGEST_FILE_BYTES } from "../../../../sources/code/files/screen.js";
import { isOntologyFile, readSource } from "../../../../sources/substrate/source-paths.js";
import type { Ontology } from "../../../tools/ontology.js";

/** A file's lines. It is absent where there is no such file, and `null` where it cannot be read as text. */
export type Version = string[] | null | undefined;

export interface ChangedFile {
  path: string;
  before: Version;
  after: Version;
}

/** The source files changed since a ref parted from HEAD, uncommitted edits included; or those of a range, `a..b`. */
export async function changedSince(
  { sourceRoot, substrate }: Ontology,
  ref: string,
): Promise<{ files: ChangedFile[]; warnings: string[] }> {
  if (!sourceRoot) throw new InputError("A diff needs the source checkout, and none is known. Pass --source DIR.");
  const checkout = await openCheckout(sourceRoot);
  if (!checkout)
    throw new InputError(`${sourceRoot} is not a git checkout, so it has no diff. Name the files instead.`);
  // Before the first commit, all that there is counts as uncommitted.
  const [from, to] = !checkout.head && ref === "HEAD" ? [] : await endsOf(checkout, ref);
  const all = await changesIn(checkout, from, to);
  const files: ChangedFile[] = [];
  for (const changes of all) {
    const paths = changes.paths.filter((path) => !isOntologyFile(substrate, sourceRoot, changes.prefix + path));
    files.push(...(await versionsOf({ ...changes, paths })));
  }
  const warnings = all.flatMap(({ prefix, lacks }) =>
    lacks
      ? `The submodule ${prefix} lacks the commit ${lacks.slice(0, 12)}, so all its files count as changed. ` +
        `Run \`git -C ${prefix} fetch origin ${lacks}\`.`
      : [],
  );
  return { files: files.sort((a, b) => compareText(a.path, b.path)), warnings };
}

async function endsOf(checkout: Checkout, ref: string): Promise<[from: string, to?: string]> {
  const [, from = "", dots, to] = /^(.*?)(?:(\.{2,3})(.*))?$/s.exec(ref) ?? [];
  const [start, end] = [await requireCommit(checkout, from), await requireCommit(checkout, to)];
  const base = dots === ".." || start === end ? start : await mergeBase(checkout, start, end);
  if (base) return dots ? [base, end] : [base];
  // To compare the two tips would count what the other branch has gained as this one's change.
  const [one, other] = [from || "HEAD", to || "HEAD"];
  throw new InputError(
    checkout.shallow
      ? `The clone is shallow, and does not reach the commit where ${one} and ${other} parted. ` +
          "Run `git fetch --unshallow`, or `git fetch --deepen=100` until it does."
      : `${one} and ${other} have no commit in common. To compare them as they are, give ${one}..${other}.`,
  );
}

async function requireCommit(checkout: Checkout, ref: string | undefined): Promise<string> {
  const commit = !ref || ref === "HEAD" ? checkout.head : await commitOf(checkout, ref);
  if (commit) return commit;
  const branch = ref?.replace(/^origin\//, "") ?? "";
  const fetch = /^(?!HEAD$)\w[\w./-]*$/.test(branch) ? ` origin ${branch}:refs/remotes/origin/${branch}` : "";
  const remedy = checkout.shallow
    ? `The clone is shallow: run \`git fetch --unshallow${fetch}\`${fetch && `, and give origin/${branch}`}.`
    : "Give a branch, tag or commit.";
  throw new InputError(`git knows no commit ${JSON.stringify(ref || "HEAD")} in ${checkout.folder}. ${remedy}`);
}

async function versionsOf({ checkout, prefix, from, to, paths }: Changes): Promise<ChangedFile[]> {
  const read = (commit: string): Promise<Map<string, string | null>> =>
    textsAt(checkout, commit, paths, LARGEST_FILE_BYTES).catch((error) => {
      // A partial clone may lack the files' old contents.
      if (error instanceof GitError) return new Map(paths.map((path) => [path, null]));
      throw error;
    });
  const [before, after] = await Promise.all([from, to].map((commit) => (commit ? read(commit) : undefined)));
  return paths.map((path) => ({
    path: prefix + path,
    before: linesOf(before?.get(path)),
    after: linesOf(after ? after.get(path) : inWorkTree(checkout, path)),
  }));
}

/** Decoded as git's output is, so that only a real edit makes the two differ. */
function inWorkTree({ folder }: Checkout, path: string): string | null | undefined {
  const bytes = readSource(folder, path);
  if (bytes) return bytes.length > LARGEST_FILE_BYTES ? null : bytes.toString("utf8");
  try {
    return lstatSync(join(folder, path)) && null;
  } catch {
    return undefined;
  }
}

function linesOf(text: string | null | undefined): Version {
  if (typeof text !== "string") return text;
  return text.includes("\0")
    ? null
    : text
        .replace(/^\uFEFF/, "")
        .normalize("NFC")
        .split(/\r*\n/);
}
