function shown(value, unit) {
  if (!Number.isFinite(value)) return "";
  if (unit === "ms" && value >= 1000) return `${(value / 1000).toFixed(2)} s`;
  return `${value >= 100 ? Math.round(value) : value.toPrecision(value < 1 ? 2 : 3)} ${unit}`;
}

/** Aligned for a terminal, and valid Markdown for the docs. */
export function renderTable(figures, engines) {
  const header = ["", ...engines, "Ratio", "Target", "Result"];
  const body = figures.map(({ name, unit, values, ratio = "", target = "", met }) => [
    name,
    ...engines.map((engine) => shown(values[engine], unit)),
    ratio,
    target,
    { true: "met", false: "MISSED" }[met] ?? "",
  ]);
  const widths = header.map((_, column) => Math.max(...[header, ...body].map((row) => row[column].length), 3));
  const pad = (cell, column) =>
    column > 0 && column <= engines.length ? cell.padStart(widths[column]) : cell.padEnd(widths[column]);
  return [header, widths.map((width) => "-".repeat(width)), ...body]
    .map((row) => `| ${row.map(pad).join(" | ")} |`)
    .join("\n");
}
