import type { FileFacts } from "../facts.js";
import { folderOf, nameOf } from "../files/paths.js";
import type { NodeRow, Rows } from "./rows.js";

/** A row for each manifest's package, which depends on a sibling package or on a row for one from outside. */
export function linkPackages(rows: Rows, files: FileFacts[], repo: string): void {
  const named = new Map<string, NodeRow>();
  const packages = files.flatMap((file) => {
    if (!file.manifest) return [];
    const { ecosystem, name: declared, description, dependencies } = file.manifest;
    const name = declared ?? (nameOf(folderOf(file.path)) || repo);
    const row = rows.add(file, { kind: "package", name, text: description, metadata: { name, ecosystem } });
    rows.link(rows.fileRow(file), "CONTAINS", row, { line: 1 });
    if (declared) named.set(`${ecosystem} ${declared}`, row);
    return { file, row, ecosystem, dependencies };
  });
  for (const { file, row, ecosystem, dependencies } of packages) {
    for (const { name, version, scope, line } of dependencies) {
      const draft = { kind: "dependency", name, line, metadata: { name, ecosystem } };
      const target = named.get(`${ecosystem} ${name}`) ?? rows.add(file, draft, `${ecosystem} dependencies`);
      named.set(`${ecosystem} ${name}`, target);
      rows.link(row, "DEPENDS_ON", target, { line, version, scope });
    }
  }
}
