import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import { InputError } from "../../../base/errors.js";
import { locateWorkspace } from "../../../sources/substrate/workspace.js";
import { logToStderr } from "../../serve/log.js";
import type { ServeOptions } from "../../serve/server.js";
import { examplesText, type Register, show } from "../command.js";
import { callDeadlineOption, pairOf, serverViewOption, wholeNumber } from "../flags.js";
import { termination } from "../signals.js";
import { note, printLines } from "../terminal.js";

const DEFAULT_PORT = 7878;
const DEFAULT_RATE = 1200;
const EXAMPLES = [
  "serve add-key ana --repos shop,billing --keys keys.json",
  "serve --port 7878 --keys keys.json --view text",
  "serve revoke-key ana --keys keys.json",
];

interface Flags extends Omit<ServeOptions, "workspace" | "keys" | "workers" | "origins" | "sources"> {
  workspace?: string;
  keys?: string;
  workers?: number;
  source?: Record<string, string>;
  allowOrigin?: string[];
}

export const registerServe: Register = (program) => {
  const serve: Command = program
    .command("serve")
    .description("serve the tools to a team, over HTTP")
    .helpCommand(false)
    .configureHelp({ showGlobalOptions: true })
    .option("--keys <file>", "the file of keys (needed)")
    .option("--port <n>", "0 takes any free port", wholeNumber(0, 65_535), DEFAULT_PORT)
    .option("--host <address>", "where to listen; beyond loopback, put a TLS proxy in front", "127.0.0.1")
    .option("--workspace <dir>", "the folder that holds lineage/ (default: the nearest one upward)")
    .option("--source <repo=dir>", "a repo's checkout, when it is outside the workspace; repeatable", checkout)
    .addOption(serverViewOption())
    .option("--rate <n>", "requests a minute, for each key", wholeNumber(1), DEFAULT_RATE)
    .option("--workers <n>", "processes that answer calls (default: the cores, from 3 to 8)", wholeNumber(1))
    .option("--allow-origin <origin>", "let this site's pages call the server; repeatable", origin)
    .addOption(callDeadlineOption())
    .option("--no-feedback", "never write to retrieval-feedback/, whatever a key may")
    .addHelpText("after", examplesText(EXAMPLES))
    .action(async (flags: Flags) => {
      const { workers = Math.min(8, Math.max(3, availableParallelism())), allowOrigin: origins = [] } = flags;
      const options = {
        ...flags,
        workers,
        origins,
        sources: flags.source ?? {},
        keys: keysFile(),
        workspace: locateWorkspace(flags.workspace),
      };
      const signal = termination();
      const { serveTeam } = await import("../../serve/server.js");
      await serveTeam(options, logToStderr, signal);
    });
  const keysFile = (): string => {
    const { keys } = serve.opts<Flags>();
    if (keys) return resolve(keys);
    throw new InputError("Name the file of keys: --keys FILE. `graph-retriever serve add-key` makes one.");
  };

  serve
    .command("add-key <name>")
    .description("make a key, and print it; only its hash is kept")
    .addHelpText("after", examplesText(["serve add-key ci --repos shop --keys keys.json"]))
    .requiredOption("--repos <names>", "the repos that it may read, with commas between")
    .option("--feedback", "it may leave suggestions in retrieval-feedback/")
    .action(async (name: string, flags: { repos: string; feedback?: boolean }) => {
      const { addKey } = await import("../../serve/keys.js");
      const repos = flags.repos.split(",").flatMap((repo) => repo.trim() || []);
      printLines([await addKey(keysFile(), name, repos, flags.feedback === true)]);
    });

  serve
    .command("revoke-key <name>")
    .description("remove a key; a running server refuses it from its next request")
    .addHelpText("after", examplesText(["serve revoke-key ci --keys keys.json"]))
    .action(async (name: string) => {
      await (await import("../../serve/keys.js")).revokeKey(keysFile(), name);
      note(`The key ${name} is revoked.`);
    });

  serve
    .command("list-keys")
    .description("name the keys, and what each may do")
    .addHelpText("after", examplesText(["serve list-keys --keys keys.json"]))
    .option("--json", "print JSON")
    .action(async (flags: { json?: boolean }) => {
      const { readKeys } = await import("../../serve/keys.js");
      const keys = readKeys(keysFile()).map(({ name, repos, feedback, created }) => ({
        name,
        repos,
        feedback,
        created,
      }));
      const lines = keys.map(
        ({ name, repos, feedback }) => `${name}  ${repos.join(",")}${feedback ? "  feedback" : ""}`,
      );
      show(flags, { keys }, () => (keys.length ? lines : ["There are no keys."]));
    });
};

function checkout(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [repo, folder] = pairOf(text, "repo=folder, such as shop=../shop");
  return { ...earlier, [repo]: resolve(folder) };
}

function origin(text: string, earlier: string[] = []): string[] {
  const parsed = URL.canParse(text) ? new URL(text).origin : "null";
  if (parsed === "null") throw new InvalidArgumentError("Give a scheme and a host, such as https://wiki.example.");
  return [...earlier, parsed];
}
