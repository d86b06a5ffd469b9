// What one version of a file defines and imports, and on which lines. The graph may have been made from another.
import { namesInChain } from "../../../../sources/code/facts/chain.js";
import type { Definition, Import } from "../../../../sources/code/facts/code.js";
import { languageOf } from "../../../../sources/code/languages/index.js";
import { readCode } from "../../../../sources/code/parse/read-code.js";

export interface Declared {
  name: string;
  /** The name of the type or function that it belongs to. */
  owner?: string;
  /** With all its owners: equal in two versions for what has kept its name and place. */
  key: string;
  parent?: Declared;
  definition: Definition;
}

export interface LineOwners {
  declared: Declared[];
  /** The innermost definition at each line, with its doc comment. */
  holders: (Declared | undefined)[];
  imports: Import[];
  importLines: Set<number>;
}

export const NO_OWNERS: LineOwners = { declared: [], holders: [], imports: [], importLines: new Set() };

export async function lineOwnersOf(path: string, lines: string[]): Promise<LineOwners> {
  const language = languageOf(path);
  const code = language && (await readCode(path, lines.join("\n"), language, () => ({})));
  if (typeof code !== "object") return NO_OWNERS;
  const declared: Declared[] = [];
  for (const definition of code.definitions) {
    const { name, owner: written } = definition;
    const parent = declared[definition.parent];
    const owner = written && definition.kind !== "extension" ? namesInChain(written).at(-1) : parent?.name;
    declared.push({ name, owner, key: `${parent?.key ?? owner ?? ""}.${name}`, parent, definition });
  }
  const holders = new Array<Declared | undefined>(lines.length + 1);
  const length = ({ definition }: Declared): number => definition.endLine - definition.line;
  for (const one of declared.toSorted((a, b) => length(b) - length(a))) {
    const { line, docLine = line, endLine } = one.definition;
    holders.fill(one, Math.min(line, docLine), endLine + 1);
  }
  const importLines = new Set(code.imports.flatMap(({ line }) => statementAt(lines, line)));
  return { declared, holders, imports: code.imports, importLines };
}

/** The line, and those after it until its brackets are closed. */
function statementAt(lines: string[], first: number): number[] {
  const numbers: number[] = [];
  for (let line = first, open = 0; line <= lines.length && (line === first || open > 0); line++) {
    numbers.push(line);
    for (const [bracket] of lines[line - 1]?.matchAll(/[(){}]/g) ?? []) open += "({".includes(bracket) ? 1 : -1;
  }
  return numbers;
}
