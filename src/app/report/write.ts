import { writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { codeOf, InputError, messageOf } from "../../base/errors.js";
import type { Ontology } from "../../query/tools/ontology.js";
import type { Retrieval } from "../../retrieval/loop/retrieval.js";
import { reallyInside } from "../../sources/substrate/folder.js";
import { reportFiles } from "./files.js";
import { pageNextSteps } from "./next-steps.js";
import { reportNodes } from "./nodes.js";
import { renderReport } from "./page.js";

/** Writes a retrieval's page, with the whole text of every node that it met. */
export function writeReport(file: string, ontology: Ontology, retrieval: Retrieval): void {
  const path = resolve(file);
  if ([path, dirname(path)].some((place) => reallyInside(ontology.substrate.dir, place))) {
    throw new InputError(`${file} is inside the substrate, which retrieval never changes. Give --html another path.`);
  }
  const nodes = reportNodes(ontology, retrieval);
  const files = reportFiles(ontology, retrieval, nodes, path);
  const page = renderReport({ retrieval, nodes, files, next: pageNextSteps(ontology, retrieval) });
  try {
    writeFileSync(path, page);
  } catch (error) {
    const cause = codeOf(error) ?? messageOf(error);
    throw new InputError(
      `Cannot write ${path} (${cause}). Give --html a file in a folder that exists and can be written.`,
    );
  }
}
