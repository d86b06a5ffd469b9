import { plural, someOf } from "../../../base/wording.js";
import type { Hit, Overview, OverviewPart } from "../../../query/tools/results.js";
import { listNumber, oneLine, paint, screenWidth } from "../terminal.js";
import { placeOf } from "./hits.js";

const DEPENDENCIES_SHOWN = 4;

export function overviewLines({ about, entry_points, parts, features }: Overview): string[] {
  const place = (hit: Hit): string => paint("cyan", oneLine(placeOf(hit) ?? hit.cite));
  const section = (name: string, lines: string[]): string[] =>
    lines.length ? ["", paint("bold", name), ...lines] : [];
  const partLines = ({ name, files, central, depends_on }: OverviewPart, i: number): string[] => {
    const numberOf = (part: string): number => parts.findIndex((other) => other.name === part) + 1;
    const uses = depends_on.map(({ part, edges }) => `part ${numberOf(part)} (${edges})`);
    return [
      `${listNumber(i + 1)} ${paint("bold", oneLine(name))}  ${paint("dim", plural(files, "file"))}`,
      ...central.map((hit) => `      ${place(hit)}`),
      ...(uses.length ? [`      ${paint("dim", `imports from ${someOf(uses, DEPENDENCIES_SHOWN)}`)}`] : []),
    ];
  };
  return [
    ...(about
      ? [
          "",
          `“${oneLine(about.excerpt ?? about.title, 3 * screenWidth())}”`,
          `  ${paint("cyan", oneLine(about.excerpt_cite ?? about.cite))}`,
        ]
      : []),
    ...section(
      "Entry points",
      entry_points.map((hit) => `  ${place(hit)}  ${paint("dim", oneLine(hit.why ?? ""))}`),
    ),
    ...section("Main parts, with their central files", parts.flatMap(partLines)),
    ...section(
      "Features",
      features.map((hit) => `  ${oneLine(hit.title, 70)}  ${place(hit)}`),
    ),
  ].slice(1);
}
