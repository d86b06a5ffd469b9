// Orama with its defaults, saved by its persistence plugin.
import { create, insertMultiple, search as searchOrama, upsert } from "@orama/orama";
import { persistToFile, restoreFromFile } from "@orama/plugin-data-persistence/server";

export async function build(documents) {
  const index = create({ schema: { text: "string" } });
  await insertMultiple(index, documents);
  return index;
}

export const save = (index, file) => persistToFile(index, "binary", file);
export const load = (file) => restoreFromFile("binary", file);
export const search = async (index, term) => (await searchOrama(index, { term, limit: 20 })).hits;
export const put = upsert;
