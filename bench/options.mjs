import { Command, InvalidArgumentError, Option } from "commander";

export function positive(text) {
  const value = Number(text);
  if (!(value > 0 && Number.isFinite(value))) throw new InvalidArgumentError("Give a number above 0.");
  return value;
}

const count = (text) => Math.ceil(positive(text));

const namesFrom = (known) => (text) => {
  const names = { all: known, none: [] }[text] ?? text.split(",");
  if (names.every((name) => known.includes(name))) return names;
  throw new InvalidArgumentError(`Choose from ${known.join(", ")}; or all, or none.`);
};

export function parseOptions({ rows, defaultRows, peers }) {
  const scales = new Option("--scale <list>", "sizes to generate; 1 is 3,500 nodes in 2,700 files, 20 MB");
  const command = new Command("npm run bench --")
    .description("Measures graph-retriever beside its peers, in one run.")
    .addOption(
      scales
        .argParser((text) => text.split(",").map(positive))
        .default([1])
        .conflicts("workspace"),
    )
    .option("--workspace <dir>", "measure this workspace's substrate; it is never changed")
    .option("--repo <name>", "which substrate in that workspace")
    .option("--rows <list>", `${rows.join(", ")}; or all`, namesFrom(rows), defaultRows)
    .option("--peers <list>", `${peers.join(", ")}; or none`, namesFrom(peers), peers)
    .option("--python <program>", "a Python that has bm25s and PyStemmer", "python3")
    .option("--runs <n>", "processes timed for each median", count, 5)
    .option("--builds <n>", "cold builds timed for their median", count, 3)
    .option("--questions <n>", "questions timed in the warm process", count, 200)
    .option("--soak <n>", "questions for the long-lived retriever", count, 10_000)
    .option("--drafts <n>", "drafts for the duplicate check", count, 1000)
    .option("--seed <text>", "of the substrate, the questions and the drafts", "1")
    .option("--json", "print the figures as JSON")
    .addHelpText(
      "after",
      "\nExamples:\n  npm run bench -- --scale 10 --peers minisearch --runs 3 --builds 1\n" +
        "  npm run bench -- --rows start,warm --peers minisearch",
    )
    .parse();
  const options = command.opts();
  if (Boolean(options.workspace) !== Boolean(options.repo)) command.error("Give --workspace and --repo together.");
  return options;
}
