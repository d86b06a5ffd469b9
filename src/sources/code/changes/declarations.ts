// What a file shows to others: its definitions and imports, without their places and bodies.
import { groupBy, lazy, perObject } from "../../../base/collections.js";
import { namesInChain } from "../facts/chain.js";
import type { Definition, Import } from "../facts/code.js";
import type { FileFacts } from "../facts/file.js";
import { normalisedName } from "../link/guesses.js";

export interface Declaration {
  name: string;
  /** Its name, after those of the definitions around it. */
  key: string;
  /** One of the two is set. */
  definition?: Definition;
  entry?: Import;
  parent?: Declaration;
  /** All of it that linking reads. */
  content(): string;
  /** The words that its meaning is worked out from. */
  words(): string[];
  /** The name at the end of what it stands for. */
  target?: string;
}

export function declaredWordsIn(text: string): string[] {
  return normalisedName(text).match(/[\p{L}\p{N}]+/gu) ?? [];
}

export const declarationsOf: (file: FileFacts) => Declaration[] = perObject(({ code }: FileFacts) => {
  const declarations: Declaration[] = [];
  const texts = groupBy(code?.texts ?? [], ({ definition }) => definition);
  for (const definition of code?.definitions ?? []) {
    const { parent: number, line, endLine, doc, docLine, ...rest } = definition;
    const { name, value, bases, owner, self } = definition;
    const parent = declarations[number];
    const spelled = texts.get(declarations.length)?.map(({ member, spelling }) => [member, spelling]);
    declarations.push({
      name,
      key: `${parent?.key ?? ""}\n${name}`,
      definition,
      parent,
      content: () => JSON.stringify([rest, spelled]),
      words: lazy(() => declaredWordsIn(String([value, bases, owner, self, spelled]))),
      target: value && namesInChain(value).at(-1),
    });
  }
  for (const entry of code?.imports ?? []) {
    const { specifier, members, alias: name } = entry;
    if (name === undefined) continue;
    declarations.push({
      name,
      key: name,
      entry,
      content: () => JSON.stringify({ ...entry, line: 0 }),
      words: lazy(() => declaredWordsIn(String([specifier, members]))),
      target: members.findLast((member) => member !== "default") ?? specifier,
    });
  }
  return declarations;
});

/** The declarations that were added, removed or changed, in both versions. Overloads count as one. */
export function changedDeclarations(before: FileFacts | undefined, after: FileFacts | undefined): Declaration[] {
  const byKey = (file?: FileFacts): Map<string, Declaration[]> =>
    groupBy(file ? declarationsOf(file) : [], ({ key }) => key);
  const contentOf = (namesakes: Declaration[] = []): string => namesakes.map(({ content }) => content()).join();
  const missing = (from: Map<string, Declaration[]>, other: Map<string, Declaration[]>): Declaration[] =>
    [...from].flatMap(([key, namesakes]) => (contentOf(namesakes) === contentOf(other.get(key)) ? [] : namesakes));
  const [earlier, later] = [byKey(before), byKey(after)];
  return [...missing(earlier, later), ...missing(later, earlier)];
}

/** Whether the file calls and requests the same things from the same definitions. */
export function keepsCalls(before: FileFacts, after: FileFacts): boolean {
  const [a, b] = [before, after].map(({ code }) =>
    JSON.stringify([code?.calls, code?.callbacks, code?.requests], (key, value) => (key === "line" ? 0 : value)),
  );
  return a === b;
}
