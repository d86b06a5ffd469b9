// Codex's config.toml. The server's table is appended, so that the rest stays as it was written.
import { isDeepStrictEqual } from "node:util";
import { parse } from "smol-toml";
import { messageOf } from "../../base/errors.js";
import { invalid, readConfig, type SetupChange } from "./change.js";
import { type Launch, launchFor, NAME, ourLaunches } from "./launch.js";

/** A JSON string is a TOML string too. */
const tableOf = ({ command, args }: Launch): string =>
  `[mcp_servers.${NAME}]\ncommand = ${JSON.stringify(command)}\nargs = ${JSON.stringify(args)}\n`;

const entryIn = (text: string): unknown => Object(parse(text).mcp_servers)[NAME];

export function tomlChange(project: string, path: string): SetupChange {
  const found = readConfig(project, path);
  if (found === undefined) return invalid(path, "It is not in UTF-8");
  const withEnds = (text: string): string => (found.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text);
  const { launch, note } = launchFor(project);
  const table = withEnds(tableOf(launch));
  let entry: unknown;
  try {
    entry = entryIn(found);
  } catch (error) {
    return invalid(path, `It is not TOML: ${messageOf(error).split("\n")[0]}`);
  }
  if (entry !== undefined) {
    if (isDeepStrictEqual({ ...Object(entry) }, launch)) return { path, state: "current" };
    const older = ourLaunches()
      .map((ours) => withEnds(tableOf(ours)))
      .find((ours) => ours !== table && found.includes(ours));
    if (older) return { path, state: "outdated", note, content: found.replace(older, () => table) };
    return { path, state: "customised", note: `Its "${NAME}" server differs from ${JSON.stringify(launch)}.` };
  }
  const content = (found.trim() ? found.trimEnd() + withEnds("\n\n") : "") + table;
  try {
    entryIn(content);
  } catch {
    return invalid(path, 'Its "mcp_servers" is written inline, and takes no table. Give each server a [table]');
  }
  return { path, state: "missing", note, content };
}
