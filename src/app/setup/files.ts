// The subagent and the skill, as a project has them. Each ends in a stamp by which an untouched copy is known.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { digest } from "../../base/digest.js";
import { PACKAGE_ROOT } from "../../base/package.js";
import { readIfThere, type SetupChange } from "./change.js";

const SOURCES = ["agents/graph-retriever.md", "skills/retrieve/SKILL.md"];
/** A later release that stamps otherwise must raise the version, so that this one leaves its files alone. */
const STAMP = /\n<!-- graph-retriever setup v1 ([0-9a-f]+)\..*-->\n?$/;

/** Git may have changed the line ends, which is no edit. */
const normalised = (text: string): string => text.replaceAll("\r\n", "\n");

export function fileChanges(project: string): SetupChange[] {
  return SOURCES.map((source): SetupChange => {
    const path = `.claude/${source}`;
    const content = stamped(forProject(normalised(readFileSync(join(PACKAGE_ROOT, source), "utf8"))));
    const found = readIfThere(project, path);
    if (found === undefined) return { path, state: "missing", content };
    if (normalised(found) === content) return { path, state: "current" };
    if (isUntouched(normalised(found))) return { path, state: "outdated", content };
    return { path, state: "customised", note: "Delete it and run setup again for this release's version." };
  });
}

/** Claude Code puts the plugin's name before a plugin's tools and subagents, and nothing before a project's. */
function forProject(text: string): string {
  return text
    .replaceAll("mcp__plugin_graph-retriever_", "mcp__")
    .replaceAll("graph-retriever:graph-retriever", "graph-retriever");
}

export function stamped(text: string): string {
  return `${text}\n<!-- graph-retriever setup v1 ${digest(text)}. Once edited, this file is never overwritten. -->\n`;
}

function isUntouched(text: string): boolean {
  const stamp = STAMP.exec(text);
  return stamp !== null && stamp[1] === digest(text.slice(0, stamp.index));
}
