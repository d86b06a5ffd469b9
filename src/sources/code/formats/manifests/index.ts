// Package manifests: what a package is called, and what it depends on.
import type { PackageManifest } from "../../facts/formats.js";
import { gradle, maven, versionCatalog } from "./jvm.js";
import { cargo, composer, dotnetProject, gemfile, goModule, npm } from "./others.js";
import { pyproject, requirementsFile, setupScript } from "./python.js";

const READERS: [RegExp, (text: string, path: string) => PackageManifest | undefined][] = [
  [/\/package\.json$/, npm],
  [/\/Cargo\.toml$/, cargo],
  [/\/pyproject\.toml$/, pyproject],
  [/\/setup\.py$/, setupScript],
  [/\/([\w-]*requirements[\w.-]*|requirements\/[\w.-]+)\.(txt|in)$/, requirementsFile],
  [/\/go\.mod$/, goModule],
  [/\/pom\.xml$/, maven],
  [/\/build\.gradle(\.kts)?$/, gradle],
  [/\.versions\.toml$/, versionCatalog],
  [/\/composer\.json$/, composer],
  [/\/Gemfile$|\.gemspec$/, gemfile],
  [/\.csproj$|\/Directory\.Packages\.props$/, dotnetProject],
];

export function readManifest(path: string, text: string): PackageManifest | undefined {
  return READERS.find(([pattern]) => pattern.test(`/${path}`))?.[1](text, path);
}
