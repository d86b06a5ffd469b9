// Saves the command's bytecode. V8 compiles a function at its first call, so this runs the commonest commands first.
import { renameSync, writeFileSync } from "node:fs";
import v8 from "node:v8";

const asked = (question) => ["retrieve", question, "--no-feedback"];
const [first, ...others] = [
  asked("What endpoints does the order API expose?"),
  asked("Where is the stock of a book reserved?"),
  asked("What breaks if I change StockLedger?"),
  asked("Is there already a finding that a customer is charged twice?"),
  asked("How are loyalty points awarded?"),
  ["search", "refund"],
  ["impact", "StockLedger"],
].map((words) => [process.execPath, "cli", ...words, "--repo", "bookshop"]);

// V8 refuses bytecode that was saved under other flags than it is loaded with.
v8.setFlagsFromString = () => {};
process.argv = first;
const { BYTECODE, main, script, sealOf } = await import("../dist/cli.js");
for (const argv of others) {
  process.argv = argv;
  await main();
}
const partial = new URL(`${BYTECODE.href}.${process.pid}`);
const bytecode = script.createCachedData();
writeFileSync(partial, Buffer.concat([sealOf(bytecode), bytecode]));
renameSync(partial, BYTECODE);
