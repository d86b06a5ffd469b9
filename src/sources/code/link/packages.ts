import { groupBy } from "../../../base/collections.js";
import type { FileFacts } from "../facts/file.js";
import type { Dependency, PackageManifest } from "../facts/formats.js";
import { baseNameOf, folderOf, foldersAbove, isUnder, joinPath, nearestTo } from "../files/paths.js";
import type { NodeRow, Rows } from "./rows.js";

interface Package extends PackageManifest {
  file: FileFacts;
  row: NodeRow;
}

/** Such an entry only fixes a version, for the packages that declare the dependency. */
const FIXES_VERSION = /^(managed|catalog)$/;

/** A row for each manifest's package, which depends on a sibling package or on a row for one from outside. */
export function linkPackages(rows: Rows, files: FileFacts[], repo: string): void {
  const named = new Map<string, NodeRow>();
  const packages = files.flatMap((file): Package[] => {
    if (!file.manifest) return [];
    const { ecosystem, name: declared, description } = file.manifest;
    const name = declared ?? (baseNameOf(folderOf(file.path)) || repo);
    const row = rows.add(file, { kind: "package", name, text: description, metadata: { name, ecosystem } });
    rows.link(rows.fileRow(file), "CONTAINS", row, { line: 1 });
    if (declared) named.set(keyOf(ecosystem, declared), row);
    return [{ ...file.manifest, file, row }];
  });
  const inherit = inheritance(packages);
  const projectAt = gradleProjects(packages);

  for (const own of packages) {
    const { file, row, ecosystem } = own;
    const isFixing = ({ scope }: Dependency): number => Number(FIXES_VERSION.test(scope));
    for (const written of own.dependencies.toSorted((a, b) => isFixing(a) - isFixing(b))) {
      const { name, version, scope, line } = inherit(written, own);
      if (!name) continue;
      const key = keyOf(ecosystem, name);
      const draft = { kind: "dependency", name, line, metadata: { name, ecosystem } };
      const target = name.startsWith(":")
        ? projectAt(name, file)
        : (named.get(key) ?? rows.add(file, draft, `${ecosystem} dependencies`));
      if (!target) continue;
      named.set(key, target);
      rows.link(row, "DEPENDS_ON", target, { line, version, scope });
    }
  }
}

/** By PEP 503, `Flask_SQLAlchemy` and `flask-sqlalchemy` are one project. NuGet ignores case too. */
function keyOf(ecosystem: string, name: string): string {
  const plain = ecosystem === "pypi" ? name.replace(/[-_.]+/g, "-") : name;
  return `${ecosystem} ${/^(pypi|nuget)$/.test(ecosystem) ? plain.toLowerCase() : plain}`;
}

/** Completes a dependency from the nearest parent, catalog or workspace that has its version or its real name. */
function inheritance(packages: Package[]): (dependency: Dependency, own: Package) => Dependency {
  const entries = packages.flatMap(({ ecosystem, dependencies, file: { path } }) =>
    dependencies
      .filter(({ scope }) => FIXES_VERSION.test(scope) || ecosystem === "cargo")
      .map((entry) => ({ ...entry, ecosystem, path })),
  );
  const byKey = groupBy(entries, ({ ecosystem, alias, name }) => `${ecosystem} ${alias ?? name}`);
  return (dependency, { ecosystem, file }) => {
    if (dependency.version) return dependency;
    const others = byKey
      .get(`${ecosystem} ${dependency.alias ?? dependency.name}`)
      ?.filter(
        ({ path, version, alias }) =>
          (version ?? alias) && (ecosystem !== "cargo" || isUnder(file.path, folderOf(path))),
      );
    const [entry] = nearestTo(file.path, others ?? [], ({ path }) => path);
    return entry ? { ...dependency, name: entry.name, version: entry.version } : dependency;
  };
}

/** `:core:data-model` and `projects.core.dataModel` are the build in core/data-model, under some folder above. */
function gradleProjects(packages: Package[]): (name: string, from: FileFacts) => NodeRow | undefined {
  const plain = (path: string): string => path.replace(/[-_]/g, "").replace(/[:.]/g, "/").toLowerCase();
  const builds = packages.filter(({ file }) => baseNameOf(file.path).startsWith("build.gradle"));
  const byFolder = new Map(builds.map(({ file, row }) => [plain(folderOf(file.path)), row]));
  return (name, from) =>
    foldersAbove(from.path)
      .reverse()
      .map((root) => byFolder.get(plain(joinPath(root, name.slice(1)))))
      .find(Boolean);
}
