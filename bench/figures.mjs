// A figure is one line of the report: a value for each engine, and perhaps a target.
import { PRODUCT } from "./engines.mjs";

export function figure(name, unit, results, pick) {
  const values = Object.fromEntries(Object.entries(results).map(([engine, result]) => [engine, pick(result)]));
  return { name, unit, values };
}

export const ownFigure = (name, unit, value) => ({ name, unit, values: { [PRODUCT]: value } });

/** `limit` is absent at a scale that has no target, and `value` is NaN when a side was not measured. */
function judged(line, { value, limit, least, target, ratio }) {
  if (!Number.isFinite(value)) return line;
  if (limit === undefined) return { ...line, ratio };
  return { ...line, ratio, target: `${least ? "≥" : "≤"} ${target}`, met: least ? value >= limit : value <= limit };
}

export function timesFaster(line, limit) {
  const value = line.values.minisearch / line.values[PRODUCT];
  return judged(line, {
    value,
    limit,
    least: true,
    target: `${limit}×`,
    ratio: `${value.toFixed(1)}× minisearch's speed`,
  });
}

export function ratioAtMost(line, limit, base = line.values.minisearch, baseName = "minisearch") {
  const value = line.values[PRODUCT] / base;
  return judged(line, { value, limit, target: `${limit}×`, ratio: `${value.toFixed(2)}× ${baseName}` });
}

export const atMost = (line, limit) =>
  judged(line, { value: line.values[PRODUCT], limit, target: `${limit} ${line.unit}` });

export const atLeast = (line, limit) =>
  judged(line, { value: line.values[PRODUCT], limit, least: true, target: `${limit} ${line.unit}` });
