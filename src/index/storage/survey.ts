// What is on the disk now, by names and stamps alone. Each call starts with this, so it reads no file that it can
// avoid.
import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { digester } from "../../base/digest.js";
import { InputError } from "../../base/errors.js";
import { areSettled, Stamp, stampOf, stampsIn } from "../../base/stamps.js";
import { type FileListing, listFiles } from "../../sources/code/files/list.js";
import type { Input } from "../../sources/substrate/input.js";
import { listInputs } from "../../sources/substrate/list-inputs.js";
import type { Problem } from "../../sources/substrate/records.js";
import { readSettings, SETTINGS_FILES, type Settings, sourceRootOf } from "../../sources/substrate/settings.js";
import type { Substrate } from "../../sources/substrate/workspace.js";

export interface SurveyOptions {
  source?: string;
  documentation?: string;
  /** Globs of source files to leave out. */
  exclude?: string[];
  /** Answers from the substrate's files, even where the source has moved on. */
  frozen?: boolean;
  /** Told as soon as the checkout is known, or known to be none. */
  onSourceRoot?: (root: string | undefined) => void;
}

export interface KnownSettings {
  settings: Settings;
  /** Null when the settings were read too soon after a write to trust their stamp. */
  settingsStamp: string | null;
}

/** What the last generation found. */
export interface LastSurvey extends KnownSettings {
  paths(): Iterable<string>;
}

export interface Survey extends KnownSettings {
  sourceRoot: string | undefined;
  inputs: { input: Input; stamp: Stamp }[];
  /** The checkout's files, when the graph is made from them. */
  listing: FileListing | undefined;
  /** The source may stand in for nodes.jsonl and edges.jsonl. */
  followsSource: boolean;
  problems: Problem[];
  /** Of every stamp: equal means that nothing was touched. */
  fingerprint: string;
}

export function mayFollowSource(substrate: Substrate, { manifest }: Settings, { frozen }: SurveyOptions): boolean {
  return !frozen && !!(substrate.unwritten || manifest.extraction);
}

export async function survey(substrate: Substrate, options: SurveyOptions, last?: LastSurvey): Promise<Survey> {
  if (options.frozen && substrate.unwritten)
    throw new InputError(
      `${substrate.workspace} has no stored files to answer from. Run \`graph-retriever extract\` first.`,
    );
  const settingsStamps = stampsIn(substrate.dir, SETTINGS_FILES);
  const settingsStamp = areSettled(settingsStamps) ? settingsStamps.map(({ text }) => text).join() : null;
  const isKnown = settingsStamp !== null && last?.settingsStamp === settingsStamp;
  const settings = isKnown ? last.settings : readSettings(substrate);
  const sourceRoot = sourceRootOf(substrate, settings, options.source);
  options.onSourceRoot?.(sourceRoot);
  const listed = listInputs(substrate, settings, { documentationRoot: options.documentation });
  const inputs = listed.inputs.map((input) => ({ input, stamp: stampOf(input.path) }));

  const { extraction, files } = settings.manifest;
  const followsSource = mayFollowSource(substrate, settings, options);
  const listing =
    sourceRoot && (followsSource || Object.keys(files).length > 0)
      ? await listFiles(sourceRoot, {
          ontology: existsSync(substrate.dir) ? join(realpathSync(substrate.workspace), "lineage") : undefined,
          exclude: [settings.exclude, extraction?.exclude, options.exclude].flatMap((globs) => globs ?? []),
          expected: last?.paths(),
          collected: listed.inputs.flatMap(({ path, fromSource }) => (fromSource ? [] : path)),
        })
      : undefined;

  const hash = digester();
  hash.add(JSON.stringify([settings, listed.problems, listing?.root, listing?.skips]));
  const sourceFiles = listing?.files ?? [];
  hash.add(inputs.map(({ input }) => `${input.file} ${input.salt}\0`).join(""));
  hash.add(sourceFiles.map(({ path }) => path).join("\0"));
  hash.add(Stamp.bytesOf([...inputs, ...sourceFiles].map(({ stamp }) => stamp)));
  const problems = [...settings.problems, ...listed.problems];
  return { settings, settingsStamp, sourceRoot, inputs, listing, followsSource, problems, fingerprint: hash.digest() };
}
