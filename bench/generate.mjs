// The generator alone: node bench/generate.mjs WORKSPACE [--scale 1] [--seed 1]
import { existsSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { substrateSize } from "./documents.mjs";
import { GENERATED_REPO, generateSubstrate } from "./generator/substrate.mjs";
import { positive } from "./options.mjs";

const command = new Command("node bench/generate.mjs")
  .argument("<workspace>", `the folder that is to hold lineage/${GENERATED_REPO}`)
  .option("--scale <n>", "1 is 3,500 nodes in 2,700 files, 20 MB", positive, 1)
  .option("--seed <text>", "the same seed gives the same files", "1")
  .parse();
const root = join(command.args[0], "lineage", GENERATED_REPO);
if (existsSync(root)) command.error(`${root} already exists. Remove it, or name another workspace.`);
generateSubstrate(command.args[0], command.opts());
console.log(`${root}: ${substrateSize(root)}`);
