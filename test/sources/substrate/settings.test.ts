import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { InputError } from "../../../src/base/errors.js";
import { readSettings, sourceRootOf } from "../../../src/sources/substrate/settings.js";
import { findWorkspace, listRepos, locateSubstrate } from "../../../src/sources/substrate/workspace.js";
import { scratchFolder, workspaceWith, writeFiles } from "../../support/files.js";
import { problemAt } from "./load.js";

const settingsOf = (files) => readSettings(locateSubstrate({ workspace: workspaceWith(files) }));
const withRepos = (...repos) =>
  writeFiles(scratchFolder(), Object.fromEntries(repos.map((repo) => [`lineage/${repo}/nodes.jsonl`, ""])));

describe("locating a substrate", () => {
  it("finds the nearest workspace upward, and passes over folders of tools", () => {
    const workspace = withRepos("shop", "_tools", ".git");
    expect(findWorkspace(join(workspace, "lineage", "shop"))).toBe(workspace);
    expect(listRepos(workspace)).toEqual(["shop"]);
    expect(locateSubstrate({ workspace })).toEqual({
      workspace,
      repo: "shop",
      dir: join(workspace, "lineage", "shop"),
    });
  });

  it("chooses among several repos only the one that existing scripts assume", () => {
    expect(locateSubstrate({ workspace: withRepos("a", "odd-platform") }).repo).toBe("odd-platform");
    expect(() => locateSubstrate({ workspace: withRepos("b", "a") })).toThrow(/--repo: a, b/);
  });

  it("names the cause and the remedy", () => {
    const workspace = withRepos("shop");
    expect(() => locateSubstrate({ workspace: scratchFolder() })).toThrow(/graph-retriever extract/);
    expect(() => locateSubstrate({ workspace: join(workspace, "nowhere") })).toThrow(/not a folder/);
    expect(() => locateSubstrate({ workspace: join(workspace, "lineage") })).toThrow(`--workspace ${workspace}.`);
    expect(() => locateSubstrate({ workspace, repo: "shpo" })).toThrow(/Did you mean "shop"/);
  });

  it.each(["..", ".", "", "../lineage/shop", "shop/..", "..\\shop", "out"])("refuses the repo %j", (repo) => {
    const workspace = withRepos("shop");
    symlinkSync(scratchFolder(), join(workspace, "lineage", "out"));
    expect(() => locateSubstrate({ workspace, repo })).toThrow(InputError);
  });
});

describe("settings", () => {
  it("are optional", () => {
    expect(settingsOf({ "nodes.jsonl": "" })).toEqual({
      synonyms: [],
      collections: [],
      manifest: { files: {}, skipped: {} },
      problems: [],
    });
  });

  it.each([
    "version: 1\nguidance: Be brief.\nsynonyms:\n  - [cart, basket]\n" +
      "collections:\n  - glob: adr/*.md\n    label: ADR\n",
    "\uFEFFGuidance: Be brief.\r\nSynonyms:\r\n\tcart: basket\r\nCollections:\r\n\tadr: adr\\*.md\r\n",
  ])("are read from %j", (text) => {
    expect(settingsOf({ "retriever.yml": text })).toMatchObject({
      guidance: "Be brief.",
      synonyms: [["cart", "basket"]],
      collections: [{ glob: "adr/*.md", label: "ADR" }],
      problems: [],
    });
  });

  it("suggest the key that was meant, and take no planner or source from a file", () => {
    const { problems } = settingsOf({
      "retriever.yaml": "synonims: []\nplanner: claude\ncollections:\n  - glob: a\n    lable: A\nsynonyms: [[one]]\n",
    });
    expect(problems).toEqual([
      problemAt("retriever.yaml", 1, /Did you mean "synonyms"/),
      problemAt("retriever.yaml", 2, /unknown key "planner"/),
      problemAt("retriever.yaml", 6, /two words/),
      problemAt("retriever.yaml", 5, /Did you mean "label"/),
    ]);
  });

  it("refuse a newer version", () => {
    expect(() => settingsOf({ "retriever.yaml": "version: 2" })).toThrow(/version 2.*Update/);
    expect(() => settingsOf({ "manifest.yaml": "format_version: 2" })).toThrow(InputError);
  });

  it("keep a manifest's paths and digests as written", () => {
    const text = "last_scan_commit: 1234e56\nfiles:\n  Src/A.java: 0012\nskipped:\n  too large: 3\n";
    expect(settingsOf({ "manifest.yaml": text }).manifest).toEqual({
      commit: "1234e56",
      files: { "Src/A.java": "0012" },
      skipped: { "too large": 3 },
    });
  });
});

describe("the source root", () => {
  const outside = scratchFolder();
  const rootFor = (recorded, source) => {
    const workspace = workspaceWith({ "manifest.yaml": `source_root: ${recorded}` });
    symlinkSync(outside, join(workspace, "out"));
    const substrate = locateSubstrate({ workspace });
    return sourceRootOf(substrate, readSettings(substrate), source)?.replace(workspace, "W");
  };

  it("is the manifest's, unless the user names one", () => {
    expect(rootFor(".")).toBe("W");
    expect(rootFor(".", outside)).toBe(outside);
    expect(() => rootFor(".", join(outside, "nowhere"))).toThrow(InputError);
  });

  it.each(["..", "out", "missing", "/"])("is never %s on a manifest's word", (recorded) => {
    expect(rootFor(recorded)).toBeUndefined();
  });
});
