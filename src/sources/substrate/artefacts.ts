import { documentReader, type Reader } from "./input.js";
import { readEdges, readNodes } from "./readers/code-rows.js";
import { readDocNote } from "./readers/doc-note.js";
import { readAdrRows, readDocRows, readTestRows } from "./readers/record-rows.js";
import { reportReader } from "./readers/report.js";
import { readSidecar } from "./readers/sidecar.js";
import { conceptReader, readFeature, readReflection, readTestGap } from "./readers/yaml-artefacts.js";

export interface Artefact {
  /** The route from `lineage/{repo}/`. */
  folder: string[];
  name: RegExp;
  reader: Reader;
}

export const NODE_ROWS = /^nodes\.jsonl?$/i;
export const EDGE_ROWS = /^edges\.jsonl?$/i;
export const DOC_ROWS = /^doc-nodes\.jsonl?$/i;
const MARKDOWN = /\.(?:md|markdown)$/i;
const YAML = /\.ya?ml$/i;
const FEATURE = /^F-.*\.(?:ya?ml|md)$/i;

const rows = (name: RegExp, reader: Reader): Artefact => ({ folder: [], name, reader });
const documents = (folder: string, name: RegExp, reader: Reader): Artefact => ({
  folder: folder.split("/"),
  name,
  reader: documentReader(reader),
});

/** Every artefact of the format, in reading order. */
export const ARTEFACTS: readonly Artefact[] = [
  rows(NODE_ROWS, readNodes),
  rows(EDGE_ROWS, readEdges),
  rows(DOC_ROWS, readDocRows),
  rows(/^adr-nodes\.jsonl?$/i, readAdrRows),
  rows(/^test-nodes\.jsonl?$/i, readTestRows),
  documents("understanding", MARKDOWN, readSidecar),
  documents("concepts/detail/entities", YAML, conceptReader("entity")),
  documents("concepts/detail/operations", YAML, conceptReader("operation")),
  documents("concepts/detail/invariants", YAML, conceptReader("invariant")),
  documents("concepts/detail/audiences", YAML, conceptReader("audience")),
  documents("feature-flows/detail", FEATURE, readFeature),
  documents("feature-reflections/detail", FEATURE, readReflection),
  documents("test-map/detail", /^TEST-GAP-.*\.ya?ml$/i, readTestGap),
  documents("refactoring-scopes/detail", MARKDOWN, reportReader("RefactoringScope", "REFACTOR", "HAS_REFACTOR_SCOPE")),
  documents("doc-gaps/detail", MARKDOWN, reportReader("DocGap", "DOC-GAP", "HAS_DOC_GAP")),
  documents("implicit-adrs/detail", MARKDOWN, reportReader("ImplicitADR", "ADR-CANDIDATE", "IMPLIES_ADR")),
  documents("shoebox/detail", MARKDOWN, reportReader("ShoeboxThread", "SHB", "HAS_SHOEBOX_THREAD")),
  documents("doc-understanding", MARKDOWN, readDocNote),
];

/** Hidden files, roll-ups and backups, which sit among artefacts but are none. */
export const NOT_AN_ARTEFACT = /^\.|^(?:index|readme)\.md$|\.broken-yaml-/i;
