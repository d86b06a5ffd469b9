import { MAX_DOCUMENT_LENGTH, MAX_YAML_VALUES } from "./limits.js";
import { unfenced, withoutConflicts } from "./lines.js";
import type { Problem } from "./records.js";
import { parseYaml, type YamlFault } from "./yaml-parse.js";
import { recoverYaml } from "./yaml-recover.js";
import { entriesOf, isEmpty, itemsOf, type YamlNode } from "./yaml-tree.js";

export * from "./yaml-tree.js";

interface YamlFile {
  /** Undefined for an empty document, and for one past a limit. */
  root: YamlNode | undefined;
  problems: Problem[];
}

/** Reads YAML, keeping what it can of a broken document. `firstLine` is the file's line on which `source` starts. */
export function readYaml(source: string, file: string, firstLine: number = 1): YamlFile {
  const problems: Problem[] = [];
  const refuse = ({ line, reason }: YamlFault): YamlFile => {
    problems.push({ file, line, message: `the YAML was skipped: ${reason}` });
    return { root: undefined, problems };
  };
  if (source.length > MAX_DOCUMENT_LENGTH) {
    return refuse({ line: firstLine, reason: `it is over ${MAX_DOCUMENT_LENGTH} characters` });
  }
  if (hasTooManyValues(source))
    return refuse({ line: firstLine, reason: `it has over ${MAX_YAML_VALUES} lines and values` });
  let text = unfenced(withoutConflicts(source, file, problems, firstLine));
  // A no-break space, pasted from a page, is no separator to YAML.
  if (text.includes("\u00a0"))
    text = text.replace(/^[ \u00a0-]*(?:[\w-]{1,100}:\u00a0)?/gm, (lead) => lead.replaceAll("\u00a0", " "));
  let parsed = parseYaml(text, firstLine);
  if (!Array.isArray(parsed) && text.includes("\t")) {
    text = text.replace(/^[ \t]+/gm, (indent) => indent.replaceAll("\t", "  "));
    parsed = parseYaml(text, firstLine);
  }
  if (!Array.isArray(parsed) && parsed.overLimit) return refuse(parsed);
  const { root, faults } = Array.isArray(parsed) ? { root: joined(parsed), faults: [] } : recoverYaml(text, firstLine);
  for (const { line, reason } of Array.isArray(parsed) || faults.length > 0 ? faults : [parsed]) {
    problems.push({ file, line, message: `broken YAML (${reason}): kept what could be read` });
  }
  reportRepeatedKeys(root, file, problems);
  return { root, problems };
}

function hasTooManyValues(text: string): boolean {
  if (text.length <= MAX_YAML_VALUES) return false;
  const start = /[\n,[{]|- - /g;
  let count = 0;
  while (count <= MAX_YAML_VALUES && start.test(text)) count++;
  return count > MAX_YAML_VALUES;
}

/** Several documents in a file read as one. */
function joined(all: YamlNode[]): YamlNode | undefined {
  const documents = all.filter((document) => document.kind !== "scalar" || !isEmpty(document));
  const [first] = documents;
  if (!first || documents.length === 1) return first;
  const entries = documents.flatMap(entriesOf);
  const distinct = new Set(entries.map(({ key }) => key)).size === entries.length;
  if (distinct && documents.every(({ kind }) => kind === "map")) return { kind: "map", entries, line: first.line };
  return { kind: "list", items: documents.flatMap(itemsOf), line: first.line };
}

function reportRepeatedKeys(root: YamlNode | undefined, file: string, problems: Problem[]): void {
  const pending = root ? [root] : [];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.kind === "list") for (const item of node.items) if (item.kind !== "scalar") pending.push(item);
    if (node.kind !== "map") continue;
    const seen = new Set<string>();
    for (const { key, line, value } of node.entries) {
      if (seen.has(key)) problems.push({ file, line, message: `the key "${key.slice(0, 80)}" is repeated. Keep one` });
      seen.add(key);
      if (value.kind !== "scalar") pending.push(value);
    }
  }
}
