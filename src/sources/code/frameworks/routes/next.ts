// Next.js, where a file's path is its route.
import { type Chain, NAMED } from "../../facts/chain.js";
import { OWN_FILE, TOP } from "../../facts/code.js";
import { field } from "../../parse/syntax.js";
import type { Framework } from "../syntax/file.js";

const APPLICATION: Chain = [NAMED, "next"];
const ROUTE_FILE = /(?:^|\/)app\/((?:.*\/)?)(route|page)\.[cm]?[jt]sx?$/;
const PAGE_FILE = /(?:^|\/)pages\/(.*?)(?:\/?\bindex)?(?<!\.d)\.[cm]?[jt]sx?$/;
const VERB = /\b(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)\b(?!\s+as\b)/g;

/** A group is no part of a URL. A private folder, a slot and a folder that intercepts another route have none. */
function routeOf(path: string): string | undefined {
  const segments = path.split("/").filter((segment) => !/^$|^\([^.].*\)$/.test(segment));
  return segments.some((segment) => /^[_@]|^\(\./.test(segment))
    ? undefined
    : `/${segments.join("/").replace(/%5F/gi, "_")}`;
}

export const next: Framework = {
  languages: ["ecmascript"],
  paths: /(^|\/)(app\/(.*\/)?(route|page)\.\w+$|pages\/|next\.config\.)/,
  read(file) {
    const { path, text } = file.source;
    if (/(^|\/)next\.config\./.test(path)) {
      const given = file.nodesAt(/\bbasePath\b/g).find(({ node }) => node.parent?.type === "pair");
      const prefix = file.spell(field(given?.node.parent, "value"));
      file.found.routers.push({ router: APPLICATION, role: "application", prefix, scope: TOP });
      return;
    }
    // A workspace may itself be called `app`.
    const inner = path.replace(/^.*\/(?=src\/(app|pages)\/)|^(apps|packages)\/[^/]+\//, "");
    const [, folder, kind] = ROUTE_FILE.exec(inner) ?? [];
    const written = folder ?? (/(^|\/)app\//.test(inner) ? undefined : PAGE_FILE.exec(inner)?.[1]);
    const route = written === undefined ? undefined : routeOf(written);
    if (!route) return;
    const declare = (method: string, name: string, line: number, endLine: number): void => {
      const handlers = [[OWN_FILE, name]];
      file.found.routes.push({
        method,
        route: [route],
        router: APPLICATION,
        handlers,
        needs: "next",
        scope: TOP,
        line,
        endLine,
      });
    };
    for (const statement of file.source.root.namedChildren.filter(({ type }) => type === "export_statement")) {
      const [line, endLine] = [statement.startPosition.row + 1, statement.endPosition.row + 1];
      // Up to the value or the parameters, an export has only the names that it gives.
      const head = text.slice(statement.startIndex, statement.endIndex).split(/[=(]|\bfrom\b/)[0] ?? "";
      if (kind === "route") for (const [verb] of head.matchAll(VERB)) declare(verb, verb, line, endLine);
      else if (/\bdefault\b(?!\s+as\b)/.test(head))
        declare(!kind && /^\/api(\/|$)/.test(route) ? "ANY" : "GET", "default", line, endLine);
    }
  },
};
