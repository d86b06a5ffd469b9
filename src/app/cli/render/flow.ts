import type { FlowStep } from "../../../query/tools/results.js";
import { oneLine, paint } from "../terminal.js";
import { placeOf } from "./hits.js";

/** Each step with where it is, and under it the earlier step that leads to it. A long chain would not fit as a tree. */
export function flowLines(flow: FlowStep[]): string[] {
  return flow.flatMap((step, i) => {
    const { title, route, from, link, at, inferred } = step;
    const before = flow.findIndex(({ node_id }) => node_id === from);
    const head = [
      route && route !== title && paint("green", oneLine(route)),
      paint("bold", oneLine(title, 70)),
      paint("cyan", oneLine(placeOf(step) ?? step.cite)),
    ];
    const how = `${oneLine(flow[before]?.title ?? "", 50)} (${before + 1}) ${link} it${at ? ` at ${oneLine(at)}` : ""}`;
    const note =
      before >= 0 ? `← ${how}${inferred ? ", inferred" : ""}` : i > 0 && "no call that the graph has leads here";
    return [
      `${`${i + 1}.`.padStart(3)} ${head.filter(Boolean).join("  ")}`,
      ...(note ? [`    ${paint("dim", note)}`] : []),
    ];
  });
}
