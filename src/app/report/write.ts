import { writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { codeOf, InputError, messageOf } from "../../base/errors.js";
import { wholeText } from "../../query/tools/node.js";
import type { Ontology } from "../../query/tools/ontology.js";
import type { Retrieval } from "../../retrieval/loop/retrieval.js";
import { reallyInside } from "../../sources/substrate/folder.js";
import { type ReportNode, reportNodeIds } from "./data.js";
import { renderReport } from "./page.js";

function reportNodes({ graph }: Ontology, retrieval: Retrieval): ReportNode[] {
  return reportNodeIds(retrieval).flatMap((id) => {
    const node = graph.byId(id);
    if (!node) return [];
    const sections = wholeText(graph, node).map(({ name, text, file, line }) => ({
      name,
      text,
      cite: `${file}:${line}`,
    }));
    const cite = `${node.file}:${node.line}`;
    return { node_id: id, label: node.labels[0], title: node.title, cite, stub: node.stub, sections };
  });
}

/** Writes a retrieval's page, with the whole text of every node that it met. */
export function writeReport(file: string, ontology: Ontology, retrieval: Retrieval): void {
  const path = resolve(file);
  if ([path, dirname(path)].some((place) => reallyInside(ontology.substrate.dir, place))) {
    throw new InputError(`${file} is inside the substrate, which retrieval never changes. Give --html another path.`);
  }
  const page = renderReport(retrieval, reportNodes(ontology, retrieval));
  try {
    writeFileSync(path, page);
  } catch (error) {
    const cause = codeOf(error) ?? messageOf(error);
    throw new InputError(
      `Cannot write ${path} (${cause}). Give --html a file in a folder that exists and can be written.`,
    );
  }
}
