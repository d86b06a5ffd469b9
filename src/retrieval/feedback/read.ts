// Reads feedback files: ours, those that an agent wrote by hand, and the older YAML form.
import { unique } from "../../base/collections.js";
import { messageOf } from "../../base/errors.js";
import { lineCounter } from "../../base/text/lines.js";
import { singleSpaced } from "../../base/wording.js";
import { withoutConflicts } from "../../sources/substrate/lines.js";
import { refuseNewer } from "../../sources/substrate/manifest.js";
import { readMarkdown } from "../../sources/substrate/markdown.js";
import type { Problem } from "../../sources/substrate/records.js";
import type { Substrate } from "../../sources/substrate/workspace.js";
import {
  entriesOf,
  itemsOf,
  itemsUnder,
  readYaml,
  textOf,
  type YamlNode,
  yamlField,
} from "../../sources/substrate/yaml.js";
import { FEEDBACK_FORMAT_VERSION, feedbackFolder, readText } from "./folder.js";
import { type Suggestion, suggestionId } from "./suggestion.js";

/** A suggestion as one feedback file has it. Several files may have the same one. */
export interface Occurrence extends Suggestion {
  /** Relative to `lineage/{repo}/`. */
  file: string;
  line: number;
  /** Absent when no question led to the file. */
  question?: string;
}

const FEEDBACK_FILE = /^(?!\.|readme\.).*\.(?:md|markdown|ya?ml)$/i;
const INCOMPLETE = "the suggestion was skipped: it needs a node_id and an observed_problem";
const REMARK_AFTER_ID = /(node_id: {1,8}"[^"\\\n]{1,2000}") .*/i;

/** In the order of the files' names, which is that of their dates. A file is parsed only if its text is `wanted`. */
export function readOccurrences(
  substrate: Substrate,
  problems: Problem[],
  wanted: (text: string) => boolean = () => true,
): Occurrence[] {
  const folder = feedbackFolder(substrate, problems);
  if (!folder) return [];
  return folder
    .files((name) => FEEDBACK_FILE.test(name))
    .flatMap((name) => occurrencesInFile(folder.pathOf(name), folder.prefix + name, problems, wanted));
}

export function occurrencesInFile(
  path: string,
  file: string,
  problems: Problem[],
  wanted: (text: string) => boolean = () => true,
): Occurrence[] {
  try {
    const source = readText(path);
    if (!wanted(source)) return [];
    const text = withoutConflicts(source, file, problems);
    const { question, items } = /\.ya?ml$/i.test(file) ? yamlForm(text, file) : markdownForm(text, file);
    return items.flatMap((item) => {
      const suggestions = suggestionsIn(item);
      const { line } = item;
      if (!suggestions.length) problems.push({ file, line, message: INCOMPLETE });
      return suggestions.map((suggestion) => ({ ...suggestion, file, line, ...(question && { question }) }));
    });
  } catch (error) {
    problems.push({ file, line: 1, message: `the file was skipped: ${messageOf(error)}` });
    return [];
  }
}

interface Form {
  question: string | undefined;
  items: YamlNode[];
}

function yamlForm(text: string, file: string): Form {
  const { root, problems } = readYaml(text, file);
  refuseNewer("it", "format_version", root, FEEDBACK_FORMAT_VERSION);
  if (root?.kind === "list") return { question: undefined, items: root.items };
  const lists = entriesOf(root).filter(({ name }) => /^(?:refinement_)?(?:candidates|suggestions)$/.test(name));
  if (!lists.length) throw new Error(problems[0]?.message ?? "it has no list of refinement_candidates");
  const items = unique(lists.map(({ name }) => name)).flatMap((name) => itemsUnder(root, name));
  return { question: textOf(yamlField(root, "query_as_asked", "question")), items };
}

function markdownForm(text: string, file: string): Form {
  const { frontMatter, sections } = readMarkdown(text, file, 2);
  const under = (heading: RegExp): YamlNode[] | undefined => {
    const found = sections.filter((section) => heading.test(section.heading));
    return found.length ? found.flatMap((section) => listItems(section.text, file, section.textLine)) : undefined;
  };
  const facts = under(/^retrieval$/i) ?? [];
  for (const fact of [frontMatter, ...facts]) refuseNewer("it", "format_version", fact, FEEDBACK_FORMAT_VERSION);
  const items = under(/^(?:refinement )?suggestions\b/i);
  if (!items) throw new Error('it has no "## Refinement suggestions"');
  const question = facts.map((fact) => textOf(yamlField(fact, "query_as_asked", "question"))).find(Boolean);
  // "- none" is a remark, not a damaged suggestion.
  return { question, items: items.filter(({ kind }) => kind === "map") };
}

/** Such a list seldom parses as a whole, so each item is read alone. Prose and fences between items are left out. */
function listItems(text: string, file: string, firstLine: number): YamlNode[] {
  const indent = /^([ \t]{0,8})[-*][ \t]/m.exec(text)?.[1] ?? "";
  const starts = [...text.matchAll(new RegExp(`^${indent}[-*](?=\\s)`, "gm"))];
  const lineAt = lineCounter(text, firstLine);
  return starts.flatMap(({ index, 0: bullet }, i) => {
    const [item = ""] = text.slice(index + bullet.length, starts[i + 1]?.index).split(/\n(?=```|~~~)|\n\n(?=\S)/, 1);
    return itemsOf(readYaml(`${indent}-${item.replace(REMARK_AFTER_ID, "$1")}`, file, lineAt(index)).root);
  });
}

/** An item that joins several problems is a suggestion for each. */
function suggestionsIn(item: YamlNode): Suggestion[] {
  const text = (...names: string[]): string | undefined => textOf(yamlField(item, ...names));
  const node_digest = text("node_digest");
  const named = text("node_id", "node_id_in_substrate");
  // An id with no digest was typed or pasted, and not copied from the graph.
  const node_id = named && !node_digest ? singleSpaced(named) : named;
  if (!node_id) return [];
  const problems = itemsOf(yamlField(item, "observed_problem", "kind"))
    .flatMap(
      (value) =>
        textOf(value)
          ?.toLowerCase()
          .split(/[/,|+]/) ?? [],
    )
    .map((problem) => problem.trim().replace(/[\s_]+/g, "-"))
    .filter(Boolean);
  const target = text("target");
  return unique(problems).map((observed_problem) => ({
    id: suggestionId(node_id, observed_problem, target),
    node_id,
    observed_problem,
    target,
    evidence: text("evidence", "evidence_of_drift") ?? "",
    suggested_refinement: text("suggested_refinement", "suggested_action") ?? "",
    file_to_change: text("file_to_change"),
    returned_for_query: text("returned_for_query"),
    retriever_confidence: text("retriever_confidence")?.toUpperCase(),
    node_digest,
  }));
}
