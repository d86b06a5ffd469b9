// npm run fit -- STEP ...: runs one step of the fit, bundled with the source that it uses. See docs/ranking.md.
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { forNode } from "../bundles.mjs";

const STEPS = ["lexicon", "commits", "dump", "weights", "duplicates"];
const [step, ...words] = process.argv.slice(2);
if (!STEPS.includes(step)) {
  console.error(`usage: npm run fit -- ${STEPS.join("|")} ...`);
  process.exit(2);
}
const outfile = `dist/fit-${step}.mjs`;
await build({ ...forNode, entryPoints: [`scripts/fit/${step}.mjs`], outfile, packages: "external", write: true });
const { main } = await import(pathToFileURL(outfile));
await main(words);
