// The source files that a user wants left out.
import { InputError } from "../../base/errors.js";
import { forwardSlashes } from "./fields.js";
import { globFault } from "./globs.js";
import { picomatch } from "./picomatch.js";

/** Without the marks of a root or a folder, which .gitignore has taught people to write. */
const bare = (glob: string): string => forwardSlashes(glob).replace(/^\.?\/|\/$/g, "");

export function exclusionFault(glob: string): string | undefined {
  return bare(glob) === "" ? "it is empty" : globFault(bare(glob))?.replace("the workspace", "the source root");
}

/** For the globs of a flag or an option. */
export function checkedExclusions(globs: readonly string[] = []): string[] {
  if (!Array.isArray(globs) || globs.some((glob) => typeof glob !== "string"))
    throw new InputError('exclude is a list of globs, such as ["docs/**"].');
  for (const glob of globs) {
    const fault = exclusionFault(glob);
    if (fault) throw new InputError(`Cannot exclude ${JSON.stringify(glob)}: ${fault}.`);
  }
  return globs;
}

/** Tests a file's or a folder's path from the source root. A glob with no slash inside it matches at any depth. */
export function exclusionTest(globs: readonly string[]): (path: string) => boolean {
  if (globs.length === 0) return () => false;
  const anchored = globs.map((glob) => (/[\\/]./.test(glob) ? bare(glob) : `**/${bare(glob)}`));
  const matches = picomatch()(anchored, { dot: true });
  return (path) => matches(path);
}
