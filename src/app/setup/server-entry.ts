// The project's .mcp.json, with this server among its others.
import { existsSync, realpathSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { messageOf } from "../../base/errors.js";
import { PACKAGE_ROOT } from "../../base/package.js";
import { isFields } from "../../sources/substrate/fields.js";
import { type Change, readIfThere } from "./change.js";

const PATH = ".mcp.json";
const NAME = "graph-retriever";
const IN_PROJECT = `node_modules/${NAME}/dist/cli.js`;

interface ServerEntry {
  command: string;
  args: string[];
}

const nodeEntry = (program: string): ServerEntry => ({ command: "node", args: [program, "mcp"] });
const ON_PATH: ServerEntry = { command: NAME, args: ["mcp"] };

/** The file is shared with a team, so a command that works on other machines comes first. Never `npx`: the name is not ours on npm. */
function serverEntry(project: string): { entry: ServerEntry; note?: string } {
  if (existsSync(join(project, IN_PROJECT))) return { entry: nodeEntry(IN_PROJECT) };
  // `npm run` and `npm exec` add node_modules/.bin folders that Claude Code will not have.
  const folders = (process.env.PATH ?? "").split(delimiter).filter((dir) => isAbsolute(dir) && !dir.endsWith(".bin"));
  if (folders.some((folder) => existsSync(join(folder, NAME)))) return { entry: ON_PATH };
  const note = `It names a path on this machine, because ${NAME} is neither on the PATH nor in the project's node_modules.`;
  return { entry: nodeEntry(join(realpathSync(PACKAGE_ROOT), "dist", "cli.js")), note };
}

export function serverChange(project: string): Change {
  const text = readIfThere(project, PATH) ?? "";
  const invalid = (fault: string): Change => ({ path: PATH, state: "invalid", note: `${fault}. Mend it first.` });
  if (text.includes("\ufffd")) return invalid("It is not in UTF-8");
  let config: unknown;
  try {
    // Trimming also drops a byte order mark.
    config = JSON.parse(text.trim() || "{}");
  } catch (error) {
    return invalid(`It is not JSON: ${messageOf(error)}`);
  }
  if (!isFields(config)) return invalid("It is not a JSON object");
  const servers = config.mcpServers ?? {};
  if (!isFields(servers)) return invalid('Its "mcpServers" is not an object');

  const { entry, note } = serverEntry(project);
  if (isDeepStrictEqual(servers[NAME], entry)) return { path: PATH, state: "current" };
  if (NAME in servers) {
    return { path: PATH, state: "customised", note: `Its "${NAME}" server differs from ${JSON.stringify(entry)}.` };
  }
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? 2;
  const merged = `${JSON.stringify({ ...config, mcpServers: { ...servers, [NAME]: entry } }, null, indent)}\n`;
  return {
    path: PATH,
    state: "missing",
    note,
    content: text.includes("\r\n") ? merged.replaceAll("\n", "\r\n") : merged,
  };
}
