/** `PART_OF_FEATURE`, `RefactoringScope` and `controller-method`, as plain words. */
export function inWords(name: string): string {
  return name.replace(/(?<=[a-z])(?=[A-Z])|[_-]/g, " ").toLowerCase();
}

/** A node's label and kind, in words. "Code node" would add nothing to "method". */
export function typeWords({ label, kind }: { label: string; kind?: string }): string[] {
  const names = [...(kind && label === "CodeNode" ? [] : [label]), ...(kind ? [kind] : [])];
  return [...new Set(names.map(inWords))];
}

/** A clause, as a sentence. */
export function sentence(text: string): string {
  return text
    .replace(/^[a-z]+(?= )/, (word) => word.charAt(0).toUpperCase() + word.slice(1))
    .replace(/(?<=[^.?!])$/, ".");
}
