// Which files may link differently after a change. Linking only ever looks names up, so a file is affected only if it
// has the name of a declaration that changed, or of one whose meaning is worked out from such a one.
import { lazy, perObject, remembering } from "../../../base/collections.js";
import { namesInChain } from "../facts/chain.js";
import { type Definition, isCallableDefinition } from "../facts/code.js";
import type { FileFacts } from "../facts/file.js";
import { baseNameOf, baseStemOf, folderOf, foldersAbove, isUnder } from "../files/paths.js";
import { languageOf } from "../languages/index.js";
import { isDistinctive, normalisedName } from "../link/guesses.js";
import { testedNameOf } from "../link/tests.js";
import { ALL_FILES, type Language } from "../parse/language.js";
import { changedDeclarations, type Declaration, declarationsOf, declaredWordsIn } from "./declarations.js";

/** Such a file stands for its folder, or decides where imports lead, so others reach it without its name. */
const ENTRY_FILE = /^(__init__|conftest|index|mod|lib|main|setup|pyproject)\.(?!html|md)\w|\.csproj$/;
const CLASS = /^(class|interface|record|struct|trait)$/;
/** The members of these are seen without the name of what holds them. */
const TRANSPARENT = /^(module|enum|extension)$/;
/** Beyond this share of the files or this many searches, linking everything is about as quick. */
const MOST_SHARE = 0.25;
const MOST_SEARCHES = 150;
/** So many files are never too many, however small the repository. */
const FEW_FILES = 20;

/** An added file has no `before`, and a removed one no `after`. */
export interface FactsChange {
  path: string;
  before: FileFacts | undefined;
  after: FileFacts | undefined;
}

/**
 * The paths of the files in which a name may have come to mean something else, or `undefined` for all of them.
 * `files` are as they are now, and `textOf` gives a file's facts as JSON.
 */
export function affectedBy(
  changes: readonly FactsChange[],
  files: readonly FileFacts[],
  textOf: (path: string) => string,
): Set<string> | undefined {
  const search = new AffectedFiles(files, textOf, new Set(changes.map(({ path }) => path)));
  for (const change of changes) search.start(change);
  return search.finish();
}

class AffectedFiles {
  private readonly texts: () => string[];
  private readonly affected = new Set<string>();
  /** The declarations that may mean something else, with their files. It grows while it is gone through. */
  private readonly pending = new Map<Declaration, FileFacts>();
  private searches = 0;
  /** Set when the change may reach any file, or too many to be worth finding. */
  private affectsAll = false;

  constructor(
    private readonly files: readonly FileFacts[],
    textOf: (path: string) => string,
    private readonly changed: Set<string>,
  ) {
    this.texts = lazy(() => files.map(({ path }) => normalisedName(textOf(path))));
  }

  start({ before, after }: FactsChange): void {
    const file = (after ?? before) as FileFacts;
    if (importRulesOf(before) !== importRulesOf(after)) this.affectsAll = true;
    if (!before || !after) this.invalidateFileName(file);
    else if (!before.code !== !after.code || before.code?.package !== after.code?.package) this.affectsAll = true;
    const declarations = changedDeclarations(before, after);
    const keys = new Set(declarations.map(({ key }) => key));
    // What a module declares is reached through its path, and what is inside a declaration through that.
    const isHidden = !(before && after) && isModule(file);
    for (const declaration of declarations) {
      const { parent, definition, entry } = declaration;
      const isInside = parent && keys.has(parent.key) && !TRANSPARENT.test(`${parent.definition?.kind}`);
      if (definition) this.invalidateGuesses(definition, file);
      if (entry && !entry.global && !(before && after)) continue;
      if (definition?.owner || definition?.extends || !(isHidden || isInside)) this.pending.set(declaration, file);
    }
  }

  finish(): Set<string> | undefined {
    for (const [declaration, file] of this.pending) if (!this.affectsAll) this.propagate(declaration, file);
    return this.affectsAll ? undefined : this.affected;
  }

  /** A file that comes or goes changes what its name means, and that of any folder or package that it is alone in. */
  private invalidateFileName(file: FileFacts): void {
    const { path, code } = file;
    const [folder, stem] = [folderOf(path), baseStemOf(path)];
    if (ENTRY_FILE.test(baseNameOf(path))) this.affectsAll = true;
    const family = languageOf(path)?.family;
    const sameFamily = this.files.filter(
      (other) => !this.changed.has(other.path) && other.code && languageOf(other.path)?.family === family,
    );
    const folders = code
      ? foldersAbove(path).filter((above) => above && !sameFamily.some((one) => isUnder(one.path, above)))
      : [];
    const isKnown = sameFamily.some(
      (other) => other.code?.package === code?.package && folderOf(other.path) === folder,
    );
    const packages = isKnown || !code?.package ? [] : [baseNameOf(folder), ...code.package.split(/[.\\]/)];
    for (const name of [stem, ...folders.map(baseNameOf), ...packages].filter(Boolean))
      this.invalidate(name, this.filesNaming(name));
    for (const other of this.files) {
      // A test goes by its subject's name, and an import for its effects alone needs every file of a package.
      const isNamesake = code && other.code && testedNameOf(other.path) === stem;
      const imports = other.code?.imports.some(
        ({ alias, specifier }) => alias === "_" && specifier.endsWith(baseNameOf(folder)),
      );
      if (isNamesake || imports) this.affected.add(other.path);
    }
    if (this.filesNaming(stem).some((other) => declaredWordsIn(importRulesOf(other)).includes(longestWordOf(stem))))
      this.affectsAll = true;
  }

  /** Marks the files that read a declaration, and queues the declarations that are worked out from it. */
  private propagate(declaration: Declaration, file: FileFacts): void {
    const { name, key, definition, entry, parent } = declaration;
    if (isTestBlock(definition)) return;
    if (name === "*" || entry?.global || entry?.implied) this.invalidateWildcard(declaration, file);
    // Whether a method overrides another, and so can be guessed at, goes by its type's bases.
    for (const other of definition ? declarationsOf(file) : [])
      if (other.definition && (other.key === key || other.parent?.key === key))
        this.invalidateGuesses(other.definition, file);
    for (const owner of namesInChain(definition?.owner ?? []).slice(-1))
      this.invalidate(owner, this.filesNaming(owner));
    // A call of a class, or a use of an object, does not name the member that it comes to.
    const isMember = parent?.definition && !isBlock(parent.definition);
    if (isMember && (definition?.kind === "constructor" || !CLASS.test(`${parent.definition?.kind}`)))
      this.pending.set(parent, file);
    this.invalidate(name, this.readersOf(declaration, file));
    if (!parent && /^(default|exports)$/.test(name)) this.invalidateFileName(file);
  }

  /** The files that can see a declaration, and have its name. */
  private readersOf({ name, definition, entry, parent }: Declaration, file: FileFacts): readonly FileFacts[] {
    if (definition?.owner || definition?.extends) return this.filesNaming(name);
    if (parent?.definition) return isBlock(parent.definition) ? [file] : this.filesNaming(name);
    if (isModule(file)) return [file, ...this.importing(name, file)];
    return entry ? [file] : this.filesNaming(name);
  }

  /** A wildcard import may give any name, so it can change any other declaration of its file. */
  private invalidateWildcard({ entry }: Declaration, file: FileFacts): void {
    if (entry?.global || isModule(file)) this.affectsAll = true;
    for (const other of declarationsOf(file))
      if (other.definition && other.words().length > 0) this.pending.set(other, file);
  }

  /** In these files, the name may mean something else. */
  private invalidate(name: string, files: readonly FileFacts[]): void {
    const word = longestWordOf(name);
    for (const file of files) {
      this.affected.add(file.path);
      for (const declaration of declarationsOf(file))
        if (!word || declaration.words().includes(word)) this.pending.set(declaration, file);
    }
    if (this.affected.size > Math.max(FEW_FILES, this.files.length * MOST_SHARE)) this.affectsAll = true;
  }

  /** Any file may guess at a definition, with no import. Nothing depends on a guess, so this spreads no further. */
  private invalidateGuesses({ name, kind, test }: Definition, { path }: FileFacts): void {
    const isType = !/^(function|method|constructor|field|variable|object|extension)$/.test(kind);
    // Test code is guessed at only in its own file.
    if (test || !(isType || isDistinctive(name) || languageOf(path)?.guessed)) return;
    for (const other of this.filesWithEnding(name)) this.affected.add(other.path);
  }

  /** The files that can take the name from a module: those that name both, unless the module goes by another name. */
  private importing(name: string, module: FileFacts): readonly FileFacts[] {
    const stem = baseStemOf(module.path);
    if (ENTRY_FILE.test(baseNameOf(module.path)) || isReExported(this.filesNaming(stem))(longestWordOf(stem)))
      return this.filesNaming(name);
    const naming = new Set(this.filesNaming(stem));
    return this.filesNaming(name).filter((file) => naming.has(file));
  }

  /** The files that have the name as a whole word. The look behind comes last, where it is tried least often. */
  private readonly filesNaming = remembering((name) => this.search(name, (word) => `${word}(?<![a-z\\d]${word})`));
  /** A guess may go by the end of a name, as `currentUser` is taken for a `User`. */
  private readonly filesWithEnding = remembering((name) => this.search(name, (word) => word));

  /** The files whose facts have the name. It does not count before a space, as in prose, or as a key of the JSON. */
  private search(name: string, patternOf: (word: string) => string): readonly FileFacts[] {
    const word = longestWordOf(name);
    if (!word || name.includes(" ") || ++this.searches > MOST_SEARCHES) this.affectsAll = true;
    if (this.affectsAll) return [];
    const pattern = new RegExp(`${patternOf(word)}(?![a-z\\d ]|":)`);
    return this.files.filter((_, i) => pattern.test(this.texts()[i] as string));
  }
}

/** Its name is a sentence, which nothing refers to. */
function isTestBlock(definition: Definition | undefined): boolean {
  return definition?.kind === "test" || definition?.kind === "suite";
}

/** What is defined inside it is local. */
function isBlock(definition: Definition): boolean {
  return isCallableDefinition(definition) || isTestBlock(definition);
}

/** What a file says about where imports lead. */
function importRulesOf({ manifest, compilerPaths }: Partial<FileFacts> = {}): string {
  const renames = manifest?.dependencies.flatMap(({ name, alias }) => (alias ? [name, alias] : []));
  return JSON.stringify([manifest?.ecosystem, manifest?.name, manifest?.entries, renames, compilerPaths]);
}

/** A name is searched for by its longest word, which every spelling of it has. */
function longestWordOf(name: string): string {
  return declaredWordsIn(name).reduce((longest, word) => (word.length > longest.length ? word : longest), "");
}

/** Others see what it declares only by importing it. */
function isModule({ path }: FileFacts): boolean {
  const language = languageOf(path);
  return !!language && !language.sharedScope && !seesAllFiles(language);
}

const seesAllFiles = perObject((language: Language) => language.modules([], []).root === ALL_FILES);

/** Whether one of the files gives a module another name, or takes all of its names. */
const isReExported = perObject((files: readonly FileFacts[]) =>
  remembering((stem) =>
    files.some(
      (file) =>
        declaredWordsIn(importRulesOf(file)).includes(stem) ||
        declarationsOf(file).some(
          ({ name, target = "" }) =>
            (target === "super" || declaredWordsIn(target).includes(stem)) && normalisedName(name) !== stem,
        ),
    ),
  ),
);
