// Concepts, features, reflections and test gaps.
import { unique } from "../../../base/collections.js";
import { singleSpaced } from "../../../base/wording.js";
import type { Reader } from "../input.js";
import { entryOf, textOf, textsOf, yamlField } from "../yaml.js";
import {
  contentOf,
  type Document,
  idIn,
  nameIn,
  readDocument,
  recordStemOf,
  referencesUnder,
  titleSectionOf,
} from "./document.js";
import { addLinksTo, type WrittenReference } from "./links.js";

const CONCEPT_NAMES = ["name", "canonical_name"];
const FEATURE_NAMES = ["feature_name", "pillar_anchored_feature_name"];

/** The title, from the first of the keys, and the other keys' names as aliases. */
function namesOf({ root, body }: Document, keys: string[], fallback: string): { title: string; aliases?: string[] } {
  const names = keys.flatMap((key) => nameIn(root, key)?.text ?? []);
  const title = names[0] ?? titleSectionOf(body)?.heading ?? fallback;
  const aliases = unique([...names, ...textsOf(yamlField(root, "aliases"))]).filter((name) => name !== title);
  return aliases.length > 0 ? { title, aliases } : { title };
}

/** The id under `key`, or else the one that the file's name starts with. */
function identify({ root }: Document, key: string, file: string): WrittenReference {
  const stem = recordStemOf(file);
  const id = idIn(root, key) ?? { text: /^[a-z-]+\d+[a-z]?(?=-)/i.exec(stem)?.[0] ?? stem, line: 1 };
  return { text: id.text.replace(/^(?:f|test-gap)-/i, (prefix) => prefix.toUpperCase()), line: id.line };
}

function readFields(...[text, file, { problems }]: Parameters<Reader>): Document {
  const document = readDocument(text, file, problems);
  const { root, body } = document;
  if (root?.kind === "list" && root.items.length === 1) return { ...document, root: root.items[0] };
  if (root && root.kind !== "map") {
    problems.push({ file, line: root.line, message: "expected YAML keys and values: kept the file as plain text" });
    body.unshift({ heading: "", level: 0, line: 1, text: document.yaml.trimEnd(), textLine: document.yamlLine });
  }
  return document;
}

export function conceptReader(kind: string): Reader {
  return (text, file, records) => {
    const document = readFields(text, file, records);
    const id = `${kind}:${recordStemOf(file)}`;
    records.parts.push({
      id,
      label: "Concept",
      kind,
      line: nameIn(document.root, ...CONCEPT_NAMES)?.line ?? 1,
      ...namesOf(document, CONCEPT_NAMES, recordStemOf(file)),
      ...contentOf(document, [...CONCEPT_NAMES, "aliases", "nodes"]),
    });
    addLinksTo(records.links, id, "MENTIONS_CONCEPT", "code", referencesUnder(document.root, "nodes"));
  };
}

export const readFeature: Reader = (text, file, records) => {
  const document = readFields(text, file, records);
  const { text: id, line } = identify(document, "feature_id", file);
  records.parts.push({
    id,
    label: "Feature",
    line,
    ...namesOf(document, FEATURE_NAMES, id),
    ...contentOf(document, [...FEATURE_NAMES, "feature_id", "aliases", "contributing_nodes"]),
  });
  addLinksTo(records.links, id, "PART_OF_FEATURE", "code", referencesUnder(document.root, "contributing_nodes"));
};

export const readReflection: Reader = (text, file, records) => {
  const document = readFields(text, file, records);
  const { text: id, line } = identify(document, "feature_id", file);
  const lists = ["contributing_sidecars_read", "contributing_sidecars_absent"];
  records.parts.push({
    id,
    label: "FeatureReflection",
    line,
    companion: true,
    ...namesOf(document, FEATURE_NAMES, id),
    ...contentOf(document, [...FEATURE_NAMES, ...lists, "feature_id", "aliases"]),
  });
};

export const readTestGap: Reader = (text, file, records) => {
  const document = readFields(text, file, records);
  const { text: id, line } = identify(document, "gap_id", file);
  const behaviour = entryOf(document.root, "behaviour", "behavior", "title");
  const statement = textOf(behaviour?.value);
  const { props, sections } = contentOf(document, ["gap_id", "node_ids", (statement && behaviour?.name) || ""]);
  const [title = id, ...more] = statement?.split("\n\n") ?? [];
  if (behaviour && more.length > 0)
    sections.unshift({ name: "behaviour", text: more.join("\n\n"), line: behaviour.line });
  if (props.criticality !== undefined) props.severity ??= props.criticality;
  records.parts.push({ id, label: "TestGap", title: singleSpaced(title), line, props, sections });
  addLinksTo(records.links, id, "HAS_TEST_GAP", "code", referencesUnder(document.root, "node_ids"));
};
