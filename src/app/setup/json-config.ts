// An agent's JSON file of servers, with this one among the others. Comments and layout are kept.
import { isDeepStrictEqual } from "node:util";
import { applyEdits, modify, type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { isFields } from "../../sources/substrate/fields.js";
import { invalid, readConfig, type SetupChange } from "./change.js";
import { launchFor, NAME, ourLaunches } from "./launch.js";

interface JsonConfig {
  path: string;
  /** The key that holds the servers. */
  key: string;
  /** What the agent needs in an entry besides its command. */
  more?: object;
  /** Whether the agent reads comments and trailing commas. */
  comments?: true;
}

export function jsonChange(project: string, { path, key, more, comments }: JsonConfig): SetupChange {
  const found = readConfig(project, path);
  if (found === undefined) return invalid(path, "It is not in UTF-8");
  const text = found.trim() ? found : "{}\n";
  const errors: ParseError[] = [];
  const config: unknown = parse(text, errors, { allowTrailingComma: comments, disallowComments: !comments });
  const [error] = errors;
  if (error) {
    const line = text.slice(0, error.offset).split("\n").length;
    return invalid(path, `It is not JSON: ${printParseErrorCode(error.error)} on line ${line}`);
  }
  if (!isFields(config)) return invalid(path, "It is not a JSON object");
  const servers = config[key] ?? {};
  if (!isFields(servers)) return invalid(path, `Its "${key}" is not an object`);

  const { launch, note } = launchFor(project);
  const entry = { ...more, ...launch };
  if (isDeepStrictEqual(servers[NAME], entry)) return { path, state: "current" };
  const isOurs = ourLaunches().some((ours) => isDeepStrictEqual(servers[NAME], { ...more, ...ours }));
  if (NAME in servers && !isOurs)
    return { path, state: "customised", note: `Its "${NAME}" server differs from ${JSON.stringify(entry)}.` };
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: !indent.includes("\t"), tabSize: indent.length };
  const edits = config[key]
    ? modify(text, [key, NAME], entry, { formattingOptions })
    : modify(text, [key], { [NAME]: entry }, { formattingOptions });
  return { path, state: isOurs ? "outdated" : "missing", note, content: applyEdits(text, edits) };
}
