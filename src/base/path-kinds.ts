// What a file is for, told from its path alone. Paths are relative to the source root, with forward slashes.

import { remembering } from "./collections.js";
import { anyOf } from "./text/patterns.js";

export type PathKind =
  "vendored" | "generated" | "test" | "locale" | "migration" | "example" | "documentation" | "product";

/** Under these, folders spell a package of the product, as `com/example/` does, and say nothing of a file's purpose. */
const PACKAGE_FOLDERS =
  /((?:^|\/)src\/(?:main|\w+Main)\/(?:java|kotlin|scala|groovy)\/|(?:^|\/)(?=(?:com|org|io)\/example\/)).*\//;

const TEST_FOLDER =
  /(^|\/)(tests?|spec|__(tests|mocks|fixtures|snapshots)__|e2e|cypress|test_?data|(unit|integration)[-_]tests?)\//i;
/** A Gradle source set, a .NET project or an Xcode target. */
const TEST_PROJECT =
  /(^|\/)(src\/([a-z]\w*Test|testFixtures|it)|[\w.]+(Tests|\.(Test|Specs))|(integration|android)Test)\//;
const TEST_NAMES = [
  /^(test_.*|conftest|tests)\.py$|^tests\.rs$/,
  /_(test|unittest)\.(py|go|rb|exs|dart|lua|c|cc|cpp)$|_spec\.(rb|lua)$|\.bats$/,
  /[.-](test|spec)\.[cm]?[jt]sx?$|\.(cy|test-d)\.[jt]sx?$/,
];
/** In `spec/`, these files specify an API or a language, and are no tests. */
const SPECIFICATION = /(^|\/)spec\/[^/]*\.(ya?ml|json|md)$/;

const VENDORED_FOLDER = new RegExp(
  String.raw`(^|\/)(node_modules|bower_components|site-packages|vendor|_?vendored|_vendor|third[_-]?party|` +
    String.raw`3rdparty|Pods|wwwroot\/lib)\/`,
);
/** Laravel keeps the application's own copies of a package's views and translations there. */
const OVERRIDES = /(^|\/)(views|lang)\/vendor\//;

const GENERATED_FOLDER = /(^|\/)(dist|_*generated_*|generated-sources|\.next|\.nuxt)\//;
const GENERATED_NAMES = [
  /^(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|go\.sum|go\.work\.sum|gradlew(\.bat)?|mvnw(\.cmd)?)$/,
  /\.(lock|lockfile|snap|(js|css|ts)\.map)$/,
  /\.pb\.(go|gw\.go|cc|h|swift|dart)$|_pb2(_grpc)?\.pyi?$|_pb\.rb$/,
  /\.(g|g\.i|[Dd]esigner|generated)\.cs$|\.(g|freezed)\.dart$|^_ide_helper.*\.php$/,
];

const LOCALE_FOLDER = /(^|\/)_?(locales?|i18n|l10n|langs?|languages|translations?|locali[sz]ations?|messages)\//i;
const LOCALE_DATA = /\.(json5?|ya?ml|toml|ini|properties|xml|csv)$/;
const LANGUAGE_TAG = /(^|[/._])[a-z]{2}([-_][A-Za-z]{2,4})?(\/|\.\w+$)/;
const LOCALE_NAME = /\.(pot?|xlf|xliff|arb|ftl|resx|strings|stringsdict)$|^messages(_\w+)?\.properties$|^strings\.xml$/;

const MIGRATION = /(^|\/)(migrations?|(post_)?migrate|alembic\/versions|db\/changelog)\/|(^|\/)V\d[\d._]*__\w+\.sql$/i;
const EXAMPLE = anyOf(
  /(^|\/)_?(examples?|samples?|demos?|bench|benches|benchmarks?|playgrounds?|docs_src)\//i,
  /benchmarks?\.\w+$/i,
  /\.stories\.\w+$/i,
);
const DOCUMENTATION = anyOf(
  /\.(md|mdx|markdown|rst|adoc|rdoc)$/i,
  /^(docs?|documentation)\//i,
  /(^|\/)(readme|changelog|changes|news|licen[cs]e)(\.txt)?$/i,
);

function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

function withoutPackage(path: string): string {
  return path.replace(PACKAGE_FOLDERS, "$1");
}

/** A test, or what only tests use: fixtures, mocks and helpers. */
export const isTestPath: (path: string) => boolean = remembering((path) => {
  const folders = path.replace(/(^|\/)src\/(main|\w+Main)\/.*/, "$1").replace(SPECIFICATION, "");
  const name = nameOf(path);
  return TEST_FOLDER.test(folders) || TEST_PROJECT.test(folders) || TEST_NAMES.some((pattern) => pattern.test(name));
});

/** Somebody else's code, checked in or installed. */
function isVendoredPath(path: string): boolean {
  return VENDORED_FOLDER.test(withoutPackage(path).replace(OVERRIDES, "$1"));
}

/** A name that only a tool gives: a lock file, a source map, a compiled schema. */
export function hasGeneratedName(path: string): boolean {
  const name = nameOf(path);
  return GENERATED_NAMES.some((pattern) => pattern.test(name));
}

/** Written by a tool, by its name or its folder. Nobody changes it there. */
function isGeneratedPath(path: string): boolean {
  return hasGeneratedName(path) || GENERATED_FOLDER.test(path);
}

/** The strings of an interface in one language. The code that loads them is not one. */
export function isLocalePath(path: string): boolean {
  if (LOCALE_NAME.test(nameOf(path))) return !path.endsWith(".ftl") || LOCALE_FOLDER.test(path);
  const folder = LOCALE_FOLDER.exec(path);
  if (!folder) return false;
  const rest = path.slice(folder.index + folder[0].length);
  return LANGUAGE_TAG.test(rest) || (LOCALE_DATA.test(rest) && !/^\/?(messages|lang)/i.test(folder[0]));
}

/** A step in the history of a database's schema. */
function isMigrationPath(path: string): boolean {
  // A framework's own machinery for migrations has no numbered files.
  return MIGRATION.test(path) && /\d{3}|^[Vv]?\d|(^|\/)(migration|up|down)\.sql$|^[\da-f]{12}_/.test(nameOf(path));
}

/** Code that shows or measures the product. */
export function isExamplePath(path: string): boolean {
  return EXAMPLE.test(withoutPackage(path));
}

export function isDocumentationPath(path: string): boolean {
  return DOCUMENTATION.test(path);
}

/** The first that applies, in the order of `PathKind`. */
export function kindOfPath(path: string): PathKind {
  if (isVendoredPath(path)) return "vendored";
  if (isGeneratedPath(path)) return "generated";
  if (isTestPath(path)) return "test";
  if (isLocalePath(path)) return "locale";
  if (isMigrationPath(path)) return "migration";
  if (isExamplePath(path)) return "example";
  return isDocumentationPath(path) ? "documentation" : "product";
}

/** Tests, translations and copies are most of a repository's text, and are seldom the answer. */
export function isProductOrDocumentation(path: string): boolean {
  return ["product", "documentation"].includes(kindOfPath(path));
}
