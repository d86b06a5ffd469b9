// How an agent starts the server. Its file is shared with a team, so the command must work on other machines too.
import { existsSync, realpathSync } from "node:fs";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import { PACKAGE_ROOT } from "../../base/package.js";

export const NAME = "graph-retriever";
const SERVE = ["mcp", "--view", "text"];
const PROGRAM = `node_modules/${NAME}/dist/cli.js`;

/**
 * Finds the package as Node would from the project or any subfolder, and then among npm's global packages, which are
 * beside the PATH on Windows and in ../lib elsewhere. A relative path would work only from the project's root, and on
 * Windows the bare name is a .cmd file, which a client cannot start without a shell.
 */
const FIND_AND_START = [
  "const {env}=process,bins=(env.PATH||'').split(require('path').delimiter)",
  "const paths=[env.CLAUDE_PROJECT_DIR||'.','.',...bins.flatMap(bin=>[bin,bin+'/../lib'])]",
  `import(new URL('dist/cli.js',require('url').pathToFileURL(require.resolve('${NAME}/package.json',{paths}))))`,
].join(";");

export interface Launch {
  command: string;
  args: string[];
}

/** Never `npx`: the name is not ours on npm. */
export function launchFor(project: string): { launch: Launch; note?: string } {
  // `npm run` and `npm exec` add node_modules/.bin folders that the agent will not have.
  const bins = (process.env.PATH ?? "").split(delimiter).filter((dir) => isAbsolute(dir) && !dir.endsWith(".bin"));
  const homes = [...upward(project), ...bins.flatMap((bin) => [bin, join(bin, "../lib")])];
  if (homes.some((home) => existsSync(join(home, PROGRAM))))
    return { launch: { command: "node", args: ["-e", FIND_AND_START, ...SERVE] } };
  // Another package manager's shim.
  if (bins.some((bin) => existsSync(join(bin, process.platform === "win32" ? `${NAME}.exe` : NAME))))
    return { launch: { command: NAME, args: SERVE } };
  const note = `It names a path on this machine, because ${NAME} is neither on the PATH nor in node_modules.`;
  return { launch: { command: "node", args: [ownProgram(), ...SERVE] }, note };
}

/** Every command that a release's set-up may have written here. Any other is the user's, and is kept. */
export function ourLaunches(): Launch[] {
  const starts = [[NAME], ["node", PROGRAM], ["node", ownProgram()], ["node", "-e", FIND_AND_START]];
  return starts.flatMap(([command = "", ...args]) =>
    [["mcp"], SERVE].map((rest) => ({ command, args: [...args, ...rest] })),
  );
}

const ownProgram = (): string => join(realpathSync(PACKAGE_ROOT), "dist", "cli.js");

function upward(folder: string): string[] {
  return folder === dirname(folder) ? [folder] : [folder, ...upward(dirname(folder))];
}
