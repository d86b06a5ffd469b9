import { paint } from "../terminal.js";

/** The first row is the heading. The first `textColumns` are aligned left, and the rest, which hold numbers, right. */
export function tableLines(rows: readonly (readonly string[])[], textColumns: number = 1): string[] {
  const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const widths = rows[0]?.map((_, column) => widthOf(column)) ?? [];
  return rows.map((row, i) => {
    const cells = row.map((cell, column) => cell[column < textColumns ? "padEnd" : "padStart"](widths[column] ?? 0));
    const line = cells.join("  ").trimEnd();
    return i ? line : paint("dim", line);
  });
}
