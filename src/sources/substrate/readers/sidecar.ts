import { lineCounter } from "../../../base/text/lines.js";
import { singleSpaced } from "../../../base/wording.js";
import { foldKey } from "../fields.js";
import type { Reader } from "../input.js";
import type { Link, NodePart, Props, Section } from "../records.js";
import { textOf, yamlField } from "../yaml.js";
import { splitFlowList } from "../yaml-recover.js";
import { idIn, proseOf, readDocument, recordStemOf, titleSectionOf } from "./document.js";
import { byId } from "./links.js";
import { dateIn, setProp } from "./props.js";

/** The sections that are nodes of their own, with the words that start their titles. */
const FINDINGS = new Map([
  ["bugs_limitations_corner_cases", "Bugs, limitations and corner cases"],
  ["security", "Security"],
  ["performance", "Performance"],
  ["stress_findings", "Stress findings"],
]);
/** What the sidecar claims, named apart from what its code node says. */
const CLAIMS: [prop: string, ...keys: string[]][] = [
  ["sidecar_kind", "node_kind"],
  ["sidecar_axis", "axis"],
  ["sidecar_commit", "enriched_at_commit", "extracted_at_commit"],
  ["sidecar_confidence", "confidence_overall"],
  ["sidecar_status", "enrichment_status"],
];
const SEVERITIES = ["CRITICAL", "HIGH", "MEDIUM", "LOW"];
const CONCEPT_KINDS = new Map([
  ["entities", "entity"],
  ["operations", "operation"],
  ["invariants", "invariant"],
  ["audiences", "audience"],
]);
const MAX_NAME_WORDS = 5;

export const readSidecar: Reader = (text, file, { parts, links, problems }) => {
  const { root, body } = readDocument(text, file, problems);
  const named = idIn(root, "node_id");
  if (!named) problems.push({ file, line: 1, message: "no node_id in the front matter: the file's name stands in" });
  const guess = recordStemOf(file).split("__");
  const { text: id, line } = named ?? {
    text: [guess.slice(0, -1).join(" "), guess.at(-1)].filter(Boolean).join(":"),
    line: 1,
  };
  const name = id.slice(id.indexOf(":") + 1);
  const props: Props = {};
  for (const [prop, ...keys] of CLAIMS) setProp(props, prop, textOf(yamlField(root, ...keys))?.slice(0, 200));
  setProp(props, "date", dateIn(textOf(yamlField(root, "date", "enriched_at", "session_id"))));
  const title = titleSectionOf(body)?.heading.replace(/ [—–-] semantic understanding$/i, "") || name;
  const sidecar: NodePart = { id, label: "Sidecar", title, line, companion: true, props, sections: [] };
  if (typeof props.sidecar_kind === "string") sidecar.kind = props.sidecar_kind.toLowerCase();
  parts.push(sidecar);
  links.push({ source: byId(id), type: "ENRICHED_BY", target: byId(id), line });

  const findings = new Map<string, NodePart>();
  for (const section of proseOf(body)) {
    const key = foldKey(section.name.split(/ \(| — /, 1)[0]?.replace(/[`*:,]/g, "") ?? "");
    const subject = FINDINGS.get(key);
    if (subject) {
      const finding = findings.get(key) ?? {
        id: `${id}#${key}`,
        label: "Finding",
        title: `${subject} of ${name}`,
        kind: key,
        line: section.line,
        sections: [],
      };
      finding.sections.push({ ...section, name: key });
      findings.set(key, finding);
    } else if (key !== "confidence_per_field") {
      sidecar.sections.push(/^\w+$/.test(section.name) ? { ...section, name: key } : section);
    }
    if (key === "concepts") addConcepts(links, id, section);
    if (key === "docs_link_semantic") addDocs(links, id, section);
  }
  for (const finding of findings.values()) {
    const severity = worstSeverity(finding.sections);
    parts.push(severity ? { ...finding, props: { severity } } : finding);
    links.push({ source: byId(id), type: "SURFACES_FINDING", target: byId(finding.id), line: finding.line });
  }
};

function worstSeverity(sections: Section[]): string | undefined {
  const stated = sections.flatMap(({ text }) => [...text.matchAll(/severity[*:"` ]{1,8}([a-z]+)/gi)]);
  return SEVERITIES.find((severity) => stated.some((match) => match[1]?.toUpperCase() === severity));
}

/** Each group is `- entities: [a, b]`, or `- entities:` above a list. */
function addConcepts(links: Link[], id: string, { text, line, textLine = line }: Section): void {
  const lineAt = lineCounter(text, textLine);
  const groups = [...text.matchAll(/^(?:[-*] )?\*{0,2}([\w-]{1,40})\*{0,2}:\*{0,2}[ \t]*/gm)];
  groups.forEach((group, index) => {
    const kind = CONCEPT_KINDS.get(foldKey(group[1] ?? ""));
    const start = group.index + group[0].length;
    for (const item of kind ? itemsIn(text.slice(start, groups[index + 1]?.index)) : []) {
      const name = singleSpaced((item.text.split(/\s\(|\s[—–]\s/, 1)[0] ?? "").replace(/[`"]/g, ""));
      if (!name || /^(?:n\/a|none)\b/i.test(name)) continue;
      const target = { style: "concept" as const, text: `${kind}:${name}` };
      const link: Link = { source: byId(id), type: "MENTIONS_CONCEPT", target, line: lineAt(start + item.offset) };
      // A sentence that is no concept's name is only a sentence.
      links.push(name.split(" ").length > MAX_NAME_WORDS ? { ...link, optional: true } : link);
    }
  });
}

function itemsIn(group: string): { text: string; offset: number }[] {
  if (group.startsWith("[")) return splitFlowList(group);
  if (!group.startsWith("\n")) return splitFlowList(`[${group.split("\n", 1)[0]}`);
  return [...group.matchAll(/^[ \t]{0,4}- (.+)/gm)].map((match) => ({ text: match[1] ?? "", offset: match.index }));
}

function addDocs(links: Link[], id: string, { text, line, textLine = line }: Section): void {
  const lineAt = lineCounter(text, textLine);
  for (const match of text.matchAll(/https?:\/\/[^\s"'`<>()[\]]{1,500}/g)) {
    const url = match[0].replace(/[.,;:*]{1,5}$/, "");
    links.push({ source: byId(id), type: "LINKS_DOC", target: { style: "doc", text: url }, line: lineAt(match.index) });
  }
}
