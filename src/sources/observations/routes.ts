// Names a request by its route, so that no real path, with its ids and query, has to be kept.
import { remembering } from "../../base/collections.js";
import { ANY_VALUE, routesServing, shapeOfRoute } from "../../base/text/route-patterns.js";
import type { RuntimeSite } from "./tally.js";

export interface Route {
  method?: string;
  route: string;
}

/** What a server reports when no route of the application's took the request. */
const NO_ROUTE = /^\/?\*+$/;
const WORD = /[\p{L}\p{N}]+/gu;
/** A segment that is a plain word or a version. Any other may be somebody's id, address or token. */
const PLAIN_SEGMENT = /^(?:[a-z][a-z._-]{0,23}|[A-Z]?[a-z]{1,12}(?:[A-Z][a-z]{2,12}){0,2}|v\d{1,2}|)$/;
const MOST_SEGMENTS = 12;

const shapeOf = remembering((route) => shapeOfRoute(route.replace("(.:format)", "")).toLowerCase());

export class RouteFinder<Known extends Route> {
  private readonly words: ReadonlySet<string>;
  private readonly byPath: (key: string) => Known[];
  private readonly byTemplate: (key: string) => Known[];

  constructor(routes: readonly Known[]) {
    const spelled = routes.flatMap(({ route }) => route.toLowerCase().match(WORD) ?? []);
    this.words = new Set([...spelled, ..."json xml html atom rss csv yml yaml txt".split(" ")]);
    // A key is a method, a space and a path. HEAD is served by GET where it has no route of its own.
    const cachedLookUp = (find: (method: string, path: string) => Known[]): ((key: string) => Known[]) =>
      remembering((key) => {
        const [method, path] = [key.slice(0, key.indexOf(" ")), key.slice(key.indexOf(" ") + 1)];
        const found = find(method, path);
        return found.length || method !== "HEAD" ? found : find("GET", path);
      });
    this.byPath = cachedLookUp((method, path) => routesServing(path, method, routes, (route) => route));
    this.byTemplate = cachedLookUp((method, template) => {
      const alike = routes.filter(({ route }) => shapeOf(route) === shapeOf(template));
      const exact = alike.filter((route) => route.method?.toUpperCase() === method);
      return exact.length ? exact : alike.filter((route) => (route.method?.toUpperCase() ?? "ANY") === "ANY");
    });
  }

  /** The known routes that a site stands for. */
  at({ method, route, isPath }: RuntimeSite): Known[] {
    if (route === undefined) return [];
    return isPath ? this.byPath(`${method} ${route}`) : this.byTemplate(`${method} ${route}`);
  }

  siteOf(
    method: string,
    template: string | undefined,
    target: string | undefined,
  ): Pick<RuntimeSite, "method" | "route" | "isPath"> {
    const route = template && !NO_ROUTE.test(template) ? template : undefined;
    if (route && this.byTemplate(`${method} ${route}`).length) return { method, route };
    const path = pathOf(target ?? "");
    const [served] = target ? this.byPath(`${method} ${this.blanked(path)}`) : [];
    // A router may report its part of a route without the prefix, or as a regular expression.
    const agrees = served && (!route || /[\^\\]/.test(route) || shapeOf(served.route).endsWith(shapeOf(route)));
    if (agrees) return { method, route: served.route };
    if (route) return { method, route };
    const segments = path
      .split("/", MOST_SEGMENTS)
      .map((segment) => (PLAIN_SEGMENT.test(segment) ? segment : ANY_VALUE));
    return { method, route: target ? segments.join("/") : ANY_VALUE, isPath: true };
  }

  /** Blanks the words that no route has. They cannot change the match, and a million paths become a few to look up. */
  private blanked(path: string): string {
    const blank = (segment: string): string => {
      const words = segment.match(WORD) ?? [];
      if (!words.some((word) => this.words.has(word))) return /^\d+$/.test(segment) ? "0" : "~";
      return segment.replace(WORD, (word) => (this.words.has(word) ? word : /^\d+$/.test(word) ? "0" : "~"));
    };
    return path.toLowerCase().replace(/[^/]+/g, blank);
  }
}

function pathOf(target: string): string {
  const path = target.replace(/^\w+:\/\/[^/?#]*|[?#;].*/gs, "") || "/";
  try {
    return path.includes("%") ? decodeURI(path) : path;
  } catch {
    return path;
  }
}
