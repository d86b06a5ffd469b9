// Reads a gold set in YAML, JSON or JSON Lines. A damaged question is reported and skipped.
import { codeOf, InputError, messageOf } from "../../base/errors.js";
import { nearNames } from "../../base/near.js";
import { checkedText } from "../../query/tools/question-text.js";
import { questionsFile } from "../../retrieval/feedback/questions.js";
import { decodeText } from "../../sources/substrate/decode.js";
import { forwardSlashes } from "../../sources/substrate/fields.js";
import { Folder } from "../../sources/substrate/folder.js";
import { bytesAt } from "../../sources/substrate/input.js";
import { jsonRows } from "../../sources/substrate/json-rows.js";
import type { Problem } from "../../sources/substrate/records.js";
import type { Substrate } from "../../sources/substrate/workspace.js";
import { itemsOf, itemsUnder, readYaml, textOf, type YamlNode, yamlField } from "../../sources/substrate/yaml.js";
import { type Grades, INTENTS, METRIC_NAMES, type Metric, metricNamed } from "./metrics.js";

export interface GoldQuestion {
  id: string;
  question: string;
  intent: string;
  metric: Metric;
  grades: Grades;
  file: string;
  line: number;
}

interface GoldSet {
  questions: GoldQuestion[];
  problems: Problem[];
}

const DEFAULT_NAMES = ["yaml", "yml", "json", "jsonl"].map((suffix) => `query-gold-set.${suffix}`);
const SHAPE = "`queries`, each with `id`, `question`, `intent`, `metric` and `answer_set`";

/** The substrate's own gold set, and the questions of `feedback add`. */
export function defaultGoldFiles(substrate: Substrate): string[] {
  const { dir, workspace } = substrate;
  const folder = new Folder(dir, "", workspace, () => {});
  const [name] = DEFAULT_NAMES.flatMap((name) => folder.file(name) ?? []);
  const files = [name && folder.pathOf(name), questionsFile(substrate)].flatMap((file) => file || []);
  if (files.length) return files;
  throw new InputError(`${dir} has no ${DEFAULT_NAMES[0]}. Write one (${SHAPE}), or pass --gold FILE.`);
}

export function readGoldSet(file: string): GoldSet {
  const problems: Problem[] = [];
  const questions: GoldQuestion[] = [];
  const lineOf = new Map<string, number>();
  for (const entry of entriesIn(textAt(file), file, problems)) {
    if (textOf(yamlField(entry, "status"))?.toLowerCase() === "example") continue;
    const report = (message: string): void => void problems.push({ file, line: entry.line, message });
    try {
      const question = questionOf(entry, file);
      const { id, intent } = question;
      const [near] = INTENTS.has(intent) ? [] : nearNames(intent, INTENTS.keys(), 1);
      if (near) report(`the intent "${intent}" has no floor. Did you mean "${near}"?`);
      if (lineOf.has(id)) report(`the id ${id} is also at line ${lineOf.get(id)}: both were scored`);
      lineOf.set(id, entry.line);
      questions.push(question);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      report(`the question was skipped. ${error.message}`);
    }
  }
  if (questions.length) return { questions, problems };
  const [first] = problems;
  const cause = first ? `Line ${first.line}: ${first.message}` : `It needs ${SHAPE}, and no \`status: example\`.`;
  throw new InputError(`${file} has no question to score. ${cause}`);
}

function textAt(file: string): string {
  try {
    return decodeText(bytesAt(file));
  } catch (error) {
    const cause = codeOf(error) === "ENOENT" ? "there is no such file" : messageOf(error);
    throw new InputError(`Cannot read the gold set ${file}: ${cause}. Pass a YAML or JSON file as --gold.`);
  }
}

/** The questions are under `queries`, or are the file's own list, or its rows. */
function entriesIn(text: string, file: string, problems: Problem[]): YamlNode[] {
  if (/\.(?:jsonl|ndjson)$/i.test(file)) {
    const rows = [...jsonRows(text, file, problems)];
    return rows.flatMap(({ value, line }) => readYaml(JSON.stringify(value), file, line).root ?? []);
  }
  const yaml = readYaml(/\.json$/i.test(file) ? text.replace(/^[ \t]*\/\/.*/gm, "") : text, file);
  for (const problem of yaml.problems) problems.push(problem);
  return itemsOf(yaml.root).flatMap((item) =>
    yamlField(item, "queries") ? itemsUnder(item, "queries") : yaml.root?.kind === "list" ? [item] : [],
  );
}

function questionOf(entry: YamlNode, file: string): GoldQuestion {
  const text = (name: string): string | undefined => textOf(yamlField(entry, name));
  const question = text("question");
  const intent = text("intent")
    ?.toLowerCase()
    .replace(/[\s_]+/g, "-");
  if (!question || !intent) throw new InputError(`It has no ${question ? "intent" : "question"}.`);
  const metricName = text("metric") ?? INTENTS.get(intent)?.metric ?? "";
  const metric = metricNamed(metricName);
  if (!metric) throw new InputError(`Its metric is "${metricName}", and the metrics are ${METRIC_NAMES}.`);
  const labels = itemsUnder(entry, "answer_set");
  // If no label has a grade, all count the same. If some have, one without is a mistake.
  const defaultGrade = labels.some((label) => yamlField(label, "grade")) ? undefined : 1;
  const grades = new Map(labels.map((label) => gradeOf(label, intent, defaultGrade)));
  if (!grades.size && metric.name !== "abstain")
    throw new InputError("Its answer_set is empty. Use the metric abstain for a question that has no answer.");
  const id = text("id") ?? `line ${entry.line}`;
  return { id, question: checkedText(question, "question"), intent, metric, grades, file, line: entry.line };
}

function gradeOf(label: YamlNode, intent: string, defaultGrade: number | undefined): [key: string, grade: number] {
  const key = textOf(label) ?? textOf(yamlField(label, "node", "node_id"));
  const grade = Number(textOf(yamlField(label, "grade")) ?? defaultGrade);
  if (!key || !(grade >= 1 && grade <= 3))
    throw new InputError(`The label at line ${label.line} needs a \`node\`, and a \`grade\` from 1 to 3.`);
  return [intent === "find-file" ? forwardSlashes(key).replace(/^\.\//, "") : key, grade];
}
