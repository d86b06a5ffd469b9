// npm run fit -- STEP ...: runs one step of the fit, bundled with the source that it uses. See docs/ranking.md.
import { rmSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { forNode } from "../bundles.mjs";

const STEPS = {
  dump: "--out DUMPS [--checkouts DIR] [--mode hybrid] SET...",
  weights: "DUMPS [--write] [--folds N] [--ablate] [--each DIR] [--answers FILE]",
  commits: "CHECKOUT LATER_COMMIT OWNER/NAME OUT.json [--most N]",
  duplicates: "SUBSTRATE=DRAFTS.jsonl...",
  lexicon: "MODEL_FOLDER CHECKOUT...",
  vectors: "MODEL_FOLDER CHECKOUTS DESCRIPTIONS.jsonl",
};
const [step, ...words] = process.argv.slice(2);
if (!Object.hasOwn(STEPS, step) || !words.length || words.includes("--help")) {
  for (const [name, usage] of Object.entries(STEPS)) console.error(`npm run fit -- ${name} ${usage}`);
  process.exit(2);
}
// Within the project, so that the bundle finds its packages and its data.
const outfile = `dist/fit-${process.pid}.mjs`;
await build({ ...forNode, entryPoints: [`scripts/fit/${step}.mjs`], outfile, packages: "external", write: true });
const { main } = await import(pathToFileURL(outfile)).finally(() => rmSync(outfile));
await main(words);
