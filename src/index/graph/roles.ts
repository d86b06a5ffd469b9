import type { GraphNode } from "./model.js";

/** The labels of records that say something is wrong or missing. */
export const FINDING_LABELS: readonly string[] = ["Finding", "RefactoringScope", "DocGap", "TestGap", "ShoeboxThread"];

/** What a node is to someone who asks: the same words mean more in one of these than in another. */
export type Role = "finding" | "code" | "test" | "inventory" | "document" | "description";

const SIDE_FOLDER =
  /(?:^|\/)(?:tests?|__tests__|spec|examples?|samples?|benchmarks?|fixtures?|testdata)\/|benchmarks?\.\w+$/i;

export function roleOf({ labels: [label], props, location }: GraphNode): Role {
  if (FINDING_LABELS.includes(label)) return "finding";
  if (label === "Test" || props.test === true || SIDE_FOLDER.test(location?.path ?? "")) return "test";
  if (props.inventory === true) return "inventory";
  if (label === "Doc") return "document";
  return label === "CodeNode" || label === "Sidecar" ? "code" : "description";
}
