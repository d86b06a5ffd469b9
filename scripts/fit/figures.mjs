// The figures of questions that were answered by weights fitted without their repository.
import { uniqueBy } from "../../src/base/collections.js";
import { mean } from "./algebra.mjs";

const dcg = (gains) => gains.slice(0, 10).reduce((total, gain, i) => total + gain / Math.log2(i + 2), 0);

export function rankFigures(all, labels) {
  if (!labels.length) return {};
  const ranked = uniqueBy(all, ({ key }) => key);
  const isBest = (grade) => grade === Math.max(...labels);
  const found = (count) => ranked.slice(0, count).filter(({ grade }) => grade).length;
  return {
    first: found(1),
    "any@5": Number(found(5) > 0),
    "all@5": Number(ranked.slice(0, 5).filter(({ grade }) => isBest(grade)).length >= labels.filter(isBest).length),
    "recall@5": found(5) / labels.length,
    MRR: 1 / (ranked.findIndex(({ grade }) => grade) + 1 || Infinity),
    "nDCG@10": dcg(ranked.map(({ grade }) => Math.sign(grade))) / dcg(labels.map(() => 1)),
    candidates: Number(found(Infinity) > 0),
  };
}

/** `rows` are `[heading, figures of each question]`. */
export function printTable(title, rows) {
  const columns = [...new Set(rows.flatMap(([, all]) => all.flatMap(Object.keys)))];
  const cell = (all, column) => {
    const values = all.flatMap((figures) => figures[column] ?? []);
    return (values.length ? mean(values).toFixed(3) : "").padStart(Math.max(6, column.length));
  };
  const width = Math.max(title.length, ...rows.map(([heading]) => heading.length));
  console.log(`\n${title.padEnd(width)}     n  ${columns.map((column) => column.padStart(6)).join("  ")}`);
  for (const [heading, all] of rows)
    console.log(
      `${heading.padEnd(width)} ${String(all.length).padStart(5)}  ` +
        `${columns.map((column) => cell(all, column)).join("  ")}`,
    );
}
