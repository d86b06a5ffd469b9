// Which routes serve a URL, whichever framework's way of writing parameters they use.
import { remembering } from "../collections.js";

/** Stands in a path for a value that is not known, which only a parameter can take. */
export const ANY_VALUE = "\uFFFD";

const UNKNOWN_PART = String.raw`\$\{[^}]*\}`;
/** `{id}`, `<int:id>`, `[id]`, `:id` and `*rest`, each with the constraint that it may carry. */
const PARAMETER = [
  String.raw`\{(?!/)(?:[^{}]|\{[^{}]*\})*\}`,
  "<[^>]*>",
  String.raw`\[\[?[\w.-]+\]\]?`,
  String.raw`(?<!\w):[A-Za-z_]\w*(?:\((?![/.]:)[^)]*\)|\{(?!/)(?:[^{}]|\{[^{}]*\})*\})?[?*+]?`,
  String.raw`\*+\w*`,
].join("|");
const TOKEN = new RegExp(`(/?)(?:(${UNKNOWN_PART})|(${PARAMETER}))|([^])`, "g");
const CATCH_ALL = /^\*|^\{\*|\.\.\.|^<path:|:path\}$|[:({]\.[*+]|^:\w+[*+]$/;
const OPTIONAL = /\?\}?$|^\{\w+(:\w+)?=/;
const WHOLE_NUMBER = /^<int:|:(int|long)[:}?]/;
/** Rails and others take the format of the response from the end of the path. */
const FORMAT = "(\\.(?:json|xml|html|atom|rss|csv|ya?ml|txt))?";

interface Pattern {
  expression: RegExp;
  /** The more that a route spells out, the better it fits what it matches. */
  fit: number;
}

const patternOf = remembering((route): Pattern => {
  let [source, letters, open, typed, groups] = ["", 0, 0, 0, 0];
  for (const [, slash = "", unknown, parameter, other = ""] of trimmed(route).matchAll(TOKEN)) {
    if (parameter === "{$}") continue;
    if (unknown || (parameter && CATCH_ALL.test(parameter))) {
      source += `(?:${slash}.*)?`;
      open++;
    } else if (parameter) {
      const isNumber = WHOLE_NUMBER.test(parameter);
      source += `(?:${slash}${isNumber ? `[-\\d${ANY_VALUE}]+` : "[^/]+"})${OPTIONAL.test(parameter) ? "?" : ""}`;
      typed += Number(isNumber);
    } else if (/[({]/.test(other) || (/[)}]/.test(other) && groups > 0)) {
      // Rails and Express put what may be left out in brackets.
      source += /[({]/.test(other) ? "(?:" : ")?";
      groups += /[({]/.test(other) ? 1 : -1;
    } else {
      source += other.replace(/[^\w/]/, "\\$&");
      letters += Number(other !== "/" && groups === 0);
    }
  }
  // A route that takes anything at all says nothing of a URL.
  const expression = open > 0 && letters === 0 ? /$^./ : new RegExp(`^${source}${")?".repeat(groups)}${FORMAT}$`, "i");
  return { expression, fit: letters + typed / 8 - open / 2 };
});

function trimmed(path: string): string {
  return path.replace(/^(?!\/|\(\/|\$\{)/, "/").replace(/\/+$/, "");
}

/** A route with its parameters made alike, so that `/orders/:id` and `/orders/{order_id}/` are one. */
export function shapeOfRoute(route: string): string {
  return trimmed(route).replace(TOKEN, (all, slash, _, parameter) => (parameter ? slash + ANY_VALUE : all));
}

/**
 * Of several routes, those that fit a path best. The path may have real values where a route has parameters, or be
 * written as a route itself. A route whose method is absent or `ANY` takes every method.
 */
export function routesServing<T>(
  path: string,
  method: string | undefined,
  candidates: Iterable<T>,
  routeOf: (candidate: T) => { route: string; method?: string } | undefined,
): T[] {
  const [written, asked, wanted] = [trimmed(path), shapeOfRoute(path), method?.toUpperCase()];
  let best: T[] = [];
  let bestFit = Number.NEGATIVE_INFINITY;
  for (const candidate of candidates) {
    const declared = routeOf(candidate);
    const verb = declared?.method?.toUpperCase() ?? "ANY";
    if (!declared || (wanted && verb !== "ANY" && verb !== wanted)) continue;
    const { expression, fit: most } = patternOf(declared.route);
    const match = trimmed(declared.route) === written ? [] : expression.exec(asked);
    if (!match) continue;
    const fit = most - (match[1] ? 1 / 16 : 0) - (wanted && verb === "ANY" ? 1 / 32 : 0);
    if (fit > bestFit) [best, bestFit] = [[], fit];
    if (fit === bestFit) best.push(candidate);
  }
  return best;
}
