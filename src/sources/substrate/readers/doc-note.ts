import { forwardSlashes } from "../fields.js";
import type { Reader } from "../input.js";
import { yamlField } from "../yaml.js";
import { contentOf, idIn, nameIn, readDocument, recordStemOf, referencesUnder, titleSectionOf } from "./document.js";
import { addLinksFrom } from "./links.js";

/** A note on one page of the documentation. */
export const readDocNote: Reader = (text, file, { parts, links, problems }) => {
  const document = readDocument(text, file, problems);
  const { root, body } = document;
  const named = idIn(root, "doc_page");
  if (!named) problems.push({ file, line: 1, message: "no doc_page in the front matter: the file's name stands in" });
  const page = forwardSlashes(named?.text ?? `${recordStemOf(file).replaceAll("__", "/")}.md`);
  const id = `documentation ${page}`;
  const { props, sections } = contentOf(document, ["doc_page", "page_title", "describes"]);
  const title = nameIn(root, "page_title")?.text ?? titleSectionOf(body)?.heading ?? page;
  props.repo_rel_path = page;
  parts.push({ id, label: "Doc", title, line: named?.line ?? 1, companion: true, props, sections });
  const describes = yamlField(root, "describes");
  addLinksFrom(links, id, "DESCRIBES", "concept", referencesUnder(describes, "concepts"));
  addLinksFrom(links, id, "DESCRIBES", "id", referencesUnder(describes, "features"));
  addLinksFrom(links, id, "DESCRIBES", "code", referencesUnder(describes, "code_nodes"));
};
