import type { FlowStep } from "../../../query/tools/results.js";
import { listNumber, oneLine, paint } from "../terminal.js";
import { placeOf } from "./hits.js";

/** Each step names the earlier one that leads to it, since a long chain would not fit as an indented tree. */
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
    return [`${listNumber(i + 1)} ${head.filter(Boolean).join("  ")}`, ...(note ? [`    ${paint("dim", note)}`] : [])];
  });
}
