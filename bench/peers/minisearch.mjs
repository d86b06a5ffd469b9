// Stock MiniSearch: default options, and the whole index saved as JSON.
import { readFileSync, writeFileSync } from "node:fs";
import MiniSearch from "minisearch";

const OPTIONS = { fields: ["text"] };

export function build(documents) {
  const index = new MiniSearch(OPTIONS);
  index.addAll(documents);
  return index;
}

export const save = (index, file) => writeFileSync(file, JSON.stringify(index));
export const load = (file) => MiniSearch.loadJSON(readFileSync(file, "utf8"), OPTIONS);
export const search = (index, question) => index.search(question).slice(0, 20);
export const put = (index, document) => (index.has(document.id) ? index.replace(document) : index.add(document));
