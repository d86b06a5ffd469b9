// Every value in a Kubernetes Secret's `data` and `stringData` is secret, whatever its key.
import { isPlaceholder } from "./judge.js";
import { blockAfter, matchAt, type SecretRange, tailOf } from "./patterns.js";

const YAML_KIND = /^( *(?:- )?)kind: *["']?Secret["']? *(?:#.*)?$/;
const YAML_DATA = /^( *(?:- )?)(?:data|stringData): *(?:#.*|(\{.*))?$/;
const YAML_ENTRY = /\n+( *)(?:["']?[\w.-]+["']?: *)?([^\n]*)/y;
const JSON_KIND = /"kind":\s*"Secret"/;
const JSON_DATA = /"(?:data|stringData)":\s*\{/g;
const FLOW_ENTRY = /[\s,]*["']?[\w.-]+["']?:\s*(?:"((?:[^"\\\n]|\\.)*)"|'([^'\n]*)'|([\w+/=.-]+))/y;

export function* kubernetesRanges(text: string): Generator<SecretRange> {
  if (!/kind"?: *["']?Secret\b/.test(text)) return;
  if (JSON_KIND.test(text))
    for (const data of text.matchAll(JSON_DATA)) yield* flowValues(text, data.index + data[0].length, true);
  for (const { lineEnd, indent, flow } of dataKeys(text))
    yield* flow ? flowValues(text, lineEnd - flow.length + 1, false) : blockValues(text, lineEnd, indent);
}

interface DataKey {
  lineEnd: number;
  indent: number;
  /** The rest of the line, when the values are on it. */
  flow?: string;
}

/** `kind` may come before or after the data, and a file may hold many objects, in documents or in a list. */
function dataKeys(text: string): DataKey[] {
  const objects: { indent: number; isSecret: boolean; keys: DataKey[] }[] = [];
  const open: typeof objects = [];
  for (const { 0: line, index } of text.matchAll(/^.+/gm)) {
    if (/^\s*(#|\{\{|$)/.test(line)) continue;
    const [margin = ""] = /^ *(?:- )?/.exec(line) ?? [];
    const indent = /^(---|```)/.test(line) ? -1 : margin.length;
    const closesFrom = margin.endsWith("- ") ? indent : indent + 1;
    while ((open.at(-1)?.indent ?? -2) >= closesFrom) open.pop();
    const isSecret = YAML_KIND.test(line);
    const data = YAML_DATA.exec(line);
    if (!isSecret && !data) continue;
    let object = open.at(-1);
    if (object?.indent !== indent) {
      object = { indent, isSecret: false, keys: [] };
      open.push(object);
      objects.push(object);
    }
    object.isSecret ||= isSecret;
    if (data) object.keys.push({ lineEnd: index + line.length, indent, flow: data[2] });
  }
  return objects.flatMap(({ isSecret, keys }) => (isSecret ? keys : []));
}

function* blockValues(text: string, lineEnd: number, indent: number): Generator<SecretRange> {
  for (let position = lineEnd; ; ) {
    const entry = matchAt(YAML_ENTRY, text, position);
    const [line = "", { length: depth } = "", value = ""] = entry ?? [];
    const isAside = /^(#|\{\{)/.test(value);
    if (!entry || (depth <= indent && !isAside)) return;
    position += line.length;
    if (isAside) continue;
    const rest = blockAfter(text, position, depth);
    if (value && !/^[|>]/.test(value) && !isPlaceholder(value.replace(/^["']|["']$/g, ""))) yield tailOf(entry, value);
    if (rest[1] > position) yield rest;
    position = rest[1];
  }
}

function* flowValues(text: string, start: number, isJson: boolean): Generator<SecretRange> {
  for (let entry = matchAt(FLOW_ENTRY, text, start); entry; entry = matchAt(FLOW_ENTRY, text, FLOW_ENTRY.lastIndex)) {
    const quoted = entry[1] ?? entry[2];
    const value = quoted ?? (isJson ? "" : (entry[3] ?? ""));
    const end = entry.index + entry[0].length - (quoted === undefined ? 0 : 1);
    if (!isPlaceholder(value)) yield [end - value.length, end];
  }
}
