// Starts graph-retriever for the plugin. A plugin that came from git has no dist/, so this looks for a program
// that can run, and downloads nothing. It imports only Node's own modules, since no others may be there.
import { spawnSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const root = dirname(dirname(fileURLToPath(import.meta.url)));

/** @param {string} name @returns {boolean} */
function hasDependency(name) {
  try {
    return Boolean(createRequire(join(root, "package.json")).resolve(name));
  } catch {
    return false;
  }
}

/** The plugin's own copy, built now if its build tools are there. @returns {string | undefined} */
function ownProgram() {
  const program = join(root, "dist", "cli.js");
  if (!hasDependency("commander")) return undefined;
  if (!existsSync(program) && hasDependency("esbuild")) {
    // stdout belongs to the protocol.
    spawnSync(process.execPath, [join("scripts", "build.mjs")], { cwd: root, stdio: ["ignore", 2, 2] });
  }
  return existsSync(program) ? program : undefined;
}

/** npm puts a link on the PATH, or on Windows a shim with node_modules beside it. @returns {string | undefined} */
function installedProgram() {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .filter(isAbsolute)
    .flatMap((folder) => [join(folder, "graph-retriever"), join(folder, "node_modules/graph-retriever/dist/cli.js")])
    .flatMap((path) => (existsSync(path) ? [realpathSync(path)] : []))
    .find((path) => path.endsWith("cli.js"));
}

const program = ownProgram() ?? installedProgram();
if (program) {
  await import(pathToFileURL(program).href);
} else {
  console.error(
    `graph-retriever is not built, and not on the PATH. Run \`npm ci\` in ${root}, then reconnect in /mcp.`,
  );
  process.exitCode = 1;
}
