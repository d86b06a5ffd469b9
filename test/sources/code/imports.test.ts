import { describe, expect, it } from "vitest";
import { extracted } from "./support.js";

const json = JSON.stringify;
const imports = async (files) => (await extracted(files)).links("IMPORTS");

describe("TypeScript", () => {
  const app = { "app/main.ts": 'import { round } from "@coins";', "app/src/coins.ts": "", "shared/coins.ts": "" };

  it("inherits paths from a file of any name, relative to that file", async () => {
    const base = json({ compilerOptions: { paths: { "@coins": ["./shared/coins"] } } });
    const links = await imports({ ...app, "app/tsconfig.json": json({ extends: "../base" }), "base.json": base });
    expect(links).toEqual(["app/main.ts -> shared/coins.ts"]);
  });

  it("inherits from a package, whose configDir is the folder of the heir", async () => {
    const links = await imports({
      ...app,
      "app/tsconfig.json": json({ extends: ["@shop/settings/web"] }),
      "settings/package.json": json({ name: "@shop/settings", exports: { "./web": "./browser.json" } }),
      "settings/browser.json": json({ compilerOptions: { paths: { "@coins": [`\${configDir}/src/coins`] } } }),
    });
    expect(links).toEqual(["app/main.ts -> app/src/coins.ts"]);
  });

  it.each([
    ["./dist/esm/till.mjs", "src/till.ts", {}],
    ["./dist/types/till.d.ts", "src/till.ts", {}],
    ["./made/till.js", "code/till.ts", { outDir: "made", rootDir: "code" }],
  ])("follows an export of %s to its source", async (built, source, compilerOptions) => {
    const links = await imports({
      "main.ts": 'import "kit/pay";',
      "kit/package.json": json({ name: "kit", exports: { "./pay": { import: built } } }),
      "kit/tsconfig.json": json({ compilerOptions }),
      [`kit/${source}`]: "",
    });
    expect(links).toEqual([`main.ts -> kit/${source}`]);
  });
});

it("Go knows a package by the name that it declares", async () => {
  const { links } = await extracted({
    "go.mod": "module mill",
    "main.go": 'package main\nimport "mill/tools"\ntype Pan struct{}\nfunc main() { sieve.Sift(); _ = (*Pan)(nil) }',
    "tools/sift.go": "package sieve\nfunc Sift() {}",
  });
  expect(links("CALLS")).toEqual(["main -> Sift"]);
});

it("Rust knows a crate by the name that a manifest gives it", async () => {
  const { links } = await extracted({
    "app/Cargo.toml": '[package]\nname = "app"\n[dependencies]\nold-kit = { package = "kit", path = "../kit" }',
    "app/src/main.rs": "fn main() { old_kit::fire(); }",
    "kit/Cargo.toml": '[package]\nname = "kit"',
    "kit/src/lib.rs": "pub fn fire() {}",
  });
  expect([...links("CALLS"), ...links("DEPENDS_ON")]).toEqual(["main -> fire", "app -> kit"]);
});

describe("Python", () => {
  it("takes the standard library before a sibling file", async () => {
    const links = await imports({
      "tools/pick.py": "import logging, crates",
      "tools/logging.py": "",
      "tools/crates.py": "",
    });
    expect(links).toEqual(["tools/pick.py -> tools/crates.py"]);
  });

  it("finds a namespace package's parts in several projects", async () => {
    const { links, node } = await extracted({
      "a/pyproject.toml": '[project]\nname = "a"',
      "a/src/farm/pears/__init__.py": "from farm.press import squeeze\ndef pick(): squeeze()",
      "b/pyproject.toml": '[project]\nname = "b"',
      "b/src/farm/press/__init__.py": "def squeeze(): pass",
    });
    expect(links("CALLS")).toEqual(["pick -> squeeze"]);
    expect(node("b/src/farm/press/__init__.py").metadata.module).toBe("farm.press");
  });
});

describe("dependencies", () => {
  const dependencies = async (files) => {
    const { edges } = await extracted(files);
    const name = (id) => id.replace(/^.*? (package|dependency):/, "");
    return edges
      .filter(({ type }) => type === "DEPENDS_ON")
      .map(({ src, dst, metadata: { version = "-", scope } }) => `${name(src)} ${name(dst)} ${version} ${scope}`)
      .sort();
  };

  it("reads PEP 508, and takes two spellings of a name for one project", async () => {
    const found = await dependencies({
      "pyproject.toml": '[project]\nname = "app"\ndependencies = ["Kiln_Door [a, b] (>=1,<2) ; os_name == \'nt\'"]',
      "requirements/dev.txt":
        "kiln.door==1 --hash=sha256:0\nclay @ https://x.test/c.zip\n-e git+https://x.test/g#egg=glaze\n./x",
    });
    expect(found).toEqual([
      "app Kiln_Door >=1,<2 runtime",
      "requirements Kiln_Door ==1 dev",
      "requirements clay - dev",
      "requirements glaze - dev",
    ]);
  });

  it("reads Gradle's projects, maps and catalog", async () => {
    const found = await dependencies({
      "app/build.gradle": `dependencies {
  api project(':core:data-model')
  implementation group: 'g', name: 'clay',
    version: '2'
  // implementation 'g:gone:1'
  testImplementation(libs.kiln.door)
}`,
      "core/data-model/build.gradle.kts": 'dependencies { api(group = "g", name = "sand") }',
      "gradle/libs.versions.toml": '[libraries]\nkiln-door = "g:door:3"',
    });
    expect(found).toEqual([
      "app data-model - api",
      "app g:clay 2 implementation",
      "app g:door 3 testImplementation",
      "data-model g:sand - api",
      "gradle g:door 3 catalog",
    ]);
  });

  it("gives a Maven module the version that its parent manages", async () => {
    const kit = (rest) =>
      `<dependencies><dependency><groupId>g</groupId><artifactId>kit</artifactId>${rest}</dependency></dependencies>`;
    const found = await dependencies({
      "pom.xml": `<project><groupId>p</groupId><artifactId>up</artifactId><properties><kit.v>4</kit.v></properties>
<dependencyManagement>${kit(`<version>\${kit.v}</version>`)}</dependencyManagement></project>`,
      "app/pom.xml": `<project><parent><groupId>p</groupId></parent><artifactId>app</artifactId>${kit("")}</project>`,
    });
    expect(found).toEqual(["p:app g:kit 4 runtime", "p:up g:kit 4 managed"]);
  });

  it("reads Composer, Bundler and .NET", async () => {
    const found = await dependencies({
      "composer.json": json({ name: "shop/web", require: { php: "^8", "kiln/door": "^1" } }),
      Gemfile: 'gem "clay", "~> 2"\ngroup :test do\n  gem "sand"\nend',
      "Directory.Packages.props": '<PackageVersion Include="Glaze" Version="5" />',
      "Web/Web.csproj": '<PackageReference Include="Glaze" />\n<ProjectReference Include="..\\Core\\Core.csproj" />',
      "Core/Core.csproj": "<Project />",
    });
    expect(found).toEqual([
      "Web Core - runtime",
      "Web Glaze 5 runtime",
      "shop Glaze 5 managed",
      "shop clay ~> 2 runtime",
      "shop sand - test",
      "shop/web kiln/door ^1 runtime",
    ]);
  });
});

it("a test file covers the namesake that it imports, or else guesses the nearest, unless two are as near", async () => {
  const { links } = await extracted({
    "shop/cart.py": "",
    "depot/cart.py": "",
    "shop/tests/test_cart.py": "",
    "shop/e2e/test_cart.py": "import depot.cart",
    "tests/test_cart.py": "",
  });
  expect(links("COVERS")).toEqual([
    "shop/e2e/test_cart.py -> depot/cart.py",
    "shop/tests/test_cart.py -> shop/cart.py?",
  ]);
});
