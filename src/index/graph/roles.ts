import { isExamplePath, isTestPath } from "../../base/path-kinds.js";
import type { GraphNode } from "./model.js";

/** The labels of records that say something is wrong or missing. */
export const FINDING_LABELS: readonly string[] = ["Finding", "RefactoringScope", "DocGap", "TestGap", "ShoeboxThread"];

/** The broad kind of a node, for ranking: the same words mean more in one of these than in another. */
export type Role = "finding" | "code" | "test" | "inventory" | "document" | "description";

export function roleOf({ labels: [label], props, location }: GraphNode): Role {
  if (FINDING_LABELS.includes(label)) return "finding";
  const path = location?.path ?? "";
  if (label === "Test" || props.test === true || isTestPath(path) || isExamplePath(path)) return "test";
  if (props.inventory === true) return "inventory";
  if (label === "Doc") return "document";
  return label === "CodeNode" || label === "Sidecar" ? "code" : "description";
}
