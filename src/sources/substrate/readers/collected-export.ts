// A tracker's export in a collection: a node for each issue.
import { maskSecrets } from "../../../base/secrets/mask.js";
import { singleSpaced } from "../../../base/wording.js";
import { decodeText } from "../decode.js";
import { type Entry, readEntries } from "../exports/entries.js";
import { ISSUE } from "../exports/names.js";
import { asText, type Fields, isFields } from "../fields.js";
import { type Reader, readWith } from "../input.js";
import type { FileRecords, NodePart, Props } from "../records.js";
import { dateIn, isShort, setProp } from "./props.js";

/** Each property, and what trackers call it. The rest of an export is bookkeeping. */
const PROPS = {
  status: ["status", "state"],
  resolution: ["resolution", "state_reason"],
  priority: ["priority"],
  issue_type: ["issue_type", "issuetype"],
  tags: ["labels", "tags"],
  url: ["html_url", "web_url", "url"],
};
const DATES = ["created_at", "created", "created_at_(utc)"];

/** `place` is the file's path from the workspace. */
export function readCollectedExport(
  bytes: Buffer,
  { file, place, label }: { file: string; place: string; label: string },
): FileRecords {
  const read: Reader = (text, _file, { parts, problems }) => {
    const { entries } = readEntries(text, ISSUE, file, problems);
    for (const [index, entry] of entries.entries())
      parts.push(partOf(entry, entry.id ?? `${place}#${index + 1}`, label));
  };
  return readWith(read, bytes, file, decodeText);
}

function partOf({ title, body, line, fields }: Entry, id: string, label: string): NodePart {
  const sections = body ? [{ name: "description", text: body, line }] : [];
  return { id, label, title: singleSpaced(title) || id, line, props: propsOf(fields), sections };
}

function propsOf(fields: Fields): Props {
  const valuesOf = (names: string[]): string[] =>
    [names.map((name) => fields[name]).find(Boolean)]
      .flat()
      .flatMap((value) => asText(isFields(value) ? value.name : value) ?? [])
      .filter(isShort)
      .map((value) => maskSecrets(value));
  const props: Props = {};
  for (const [prop, names] of Object.entries(PROPS)) {
    const values = valuesOf(names);
    setProp(props, prop, prop === "tags" ? values : values[0]);
  }
  setProp(props, "date", dateIn(valuesOf(DATES)[0]));
  return props;
}
