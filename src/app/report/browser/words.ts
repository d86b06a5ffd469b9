/** `PART_OF_FEATURE`, `RefactoringScope` and `controller-method`, as plain words. */
export function inWords(name: string): string {
  return name.replace(/(?<=[a-z])(?=[A-Z])|[_-]/g, " ").toLowerCase();
}

/** What sort of thing a node is. "Code node" would add nothing to "method". */
export function sortOf({ label, kind }: { label: string; kind?: string }): string[] {
  const sorts = [...(kind && label === "CodeNode" ? [] : [label]), ...(kind ? [kind] : [])];
  return [...new Set(sorts.map(inWords))];
}

/** A clause, as a sentence. */
export function sentence(text: string): string {
  return text
    .replace(/^[a-z]+(?= )/, (word) => word.charAt(0).toUpperCase() + word.slice(1))
    .replace(/(?<=[^.?!])$/, ".");
}
