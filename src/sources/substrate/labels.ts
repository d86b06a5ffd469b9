const LABELS = [
  "CodeNode",
  "Sidecar",
  "Finding",
  "Concept",
  "Feature",
  "FeatureReflection",
  "TestGap",
  "RefactoringScope",
  "DocGap",
  "ImplicitADR",
  "ShoeboxThread",
  "Doc",
  "ADR",
  "Test",
];

export function labelKey(label: string): string {
  return label.toLowerCase().replace(/[\s_-]/g, "");
}

const BY_KEY = new Map(LABELS.map((label) => [labelKey(label), label]));

/** The format's spelling of a label that it knows; any other as written. */
export function canonicalLabel(label: string): string {
  return BY_KEY.get(labelKey(label)) ?? label;
}
