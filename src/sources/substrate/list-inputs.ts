import { ARTEFACTS, NOT_AN_ARTEFACT } from "./artefacts.js";
import { collectionInputs } from "./collections.js";
import { documentationInputs } from "./documentation.js";
import { Folder } from "./folder.js";
import { type Input, readWith } from "./input.js";
import type { Problem } from "./records.js";
import type { Settings } from "./settings.js";
import type { Substrate } from "./workspace.js";

/** Every file of the graph but the source, in a fixed order. It runs at each start, so it only lists folders. */
export function listInputs(
  substrate: Substrate,
  settings: Settings,
  options: { documentationRoot?: string } = {},
): { inputs: Input[]; problems: Problem[] } {
  const problems: Problem[] = [];
  const report = (file: string, message: string, line: number = 1): void => {
    problems.push({ file, line, message });
  };
  const own = substrate.unwritten ? [] : artefactInputs(new Folder(substrate.dir, "", substrate.workspace, report));
  const checkout = (root: string): Folder => new Folder(root, "", root, report);
  const { documentationRoot } = options;
  const inputs = own.concat(
    collectionInputs(substrate, settings.collections, own, report),
    documentationRoot ? documentationInputs(checkout(documentationRoot), own) : [],
  );
  return { inputs, problems };
}

function artefactInputs(root: Folder): Input[] {
  const inputs: Input[] = [];
  for (const { folder: route, name: pattern, reader } of ARTEFACTS) {
    const folder = root.folder(route);
    if (!folder) continue;
    for (const name of folder.files((name) => pattern.test(name) && !NOT_AN_ARTEFACT.test(name))) {
      const file = folder.prefix + name;
      const read: Input["read"] = (bytes) => readWith(reader, bytes, file);
      inputs.push({ file, path: folder.pathOf(name), isRows: route.length === 0 || undefined, salt: "", read });
    }
  }
  return inputs;
}
