// USES edges from code to the templates that it renders, and from a template to the names in it.
import { groupBy, lazy } from "../../../base/collections.js";
import type { FileFacts } from "../facts/file.js";
import { baseNameOf, baseStemOf, folderOf, joinPath, nearestTo } from "../files/paths.js";
import { isTemplate } from "../formats/templates.js";
import type { CodeRows } from "./code-rows.js";
import { isDistinctive } from "./guesses.js";
import type { CodeFile, Entity } from "./program.js";

export function linkTemplates(code: CodeRows, files: FileFacts[]): void {
  const { rows } = code;
  const templates = files.filter(({ path }) => isTemplate(path));
  if (templates.length === 0) return;
  const sources = new Map(code.sources.map((source) => [source.file.path, source]));
  const find = finder(templates);
  const members = lazy(() => {
    const entities = code.entities().filter((entity) => !entity.definition.test && !entity.whole && code.of(entity));
    return groupBy(entities, ({ definition }) => definition.name);
  });

  for (const file of files.filter(code.scope.has)) {
    const source = sources.get(file.path);
    for (const { name, line } of file.renders ?? []) {
      const template = find(name, file.path);
      const scope = source?.entities.findLast((entity) => isAround(entity, line));
      const user = source ? code.around({ source, scope }, line) : rows.fileRow(file);
      if (template) rows.link(user, "USES", rows.fileRow(template), { line });
    }
    if (!file.templateNames) continue;
    // Angular and Razor keep a template's code in a file of the same name.
    const beside = sources.get(file.path.replace(/\.html$/, ".ts").replace(/\.(cshtml|razor)$/, "$&.cs"));
    for (const { name, line } of file.templateNames) {
      const own = beside?.entities.filter(({ definition, holder }) => holder && definition.name === name) ?? [];
      const named = own.length > 0 || !isDistinctive(name) ? own : (members().get(name) ?? []);
      const row = named.length === 1 && named[0] ? code.of(named[0]) : undefined;
      if (row) rows.link(rows.fileRow(file), "USES", row, { line, ambiguous: own.length === 0 || undefined });
    }
  }
  for (const template of templates) {
    const action = actionOf(template.path, sources);
    const row = action && code.of(action);
    if (row) rows.link(row, "USES", rows.fileRow(template), { line: action.definition.line });
  }
}

function isAround({ definition }: Entity, line: number): boolean {
  return definition.kind !== "field" && definition.line <= line && line <= definition.endLine;
}

/** A template is named by the end of its path: with or without extensions, with dots for slashes, or as a partial. */
function finder(templates: FileFacts[]): (name: string, from: string) => FileFacts | undefined {
  const byStem = groupBy(templates, ({ path }) => baseStemOf(path).replace(/^_/, ""));
  const endingIn = (name: string): FileFacts[] => {
    const ending = `/${joinPath(folderOf(name), baseNameOf(name).replace(/^_/, ""))}`;
    return (byStem.get(baseStemOf(name).replace(/^_/, "")) ?? []).filter(({ path }) => {
      const plain = `/${path}`.replace(/\/_(?=[^/]*$)/, "/");
      return plain.endsWith(ending) || plain.replace(/\.[^/]*$/, "").endsWith(ending);
    });
  };
  return (name, from) => {
    const asWritten = endingIn(name);
    const fitting = asWritten.length > 0 ? asWritten : endingIn(name.replaceAll(".", "/"));
    const found = nearestTo(from, fitting, ({ path }) => path);
    // `show.html` is the one at the top of the templates, before `admin/show.html`.
    const depthOf = ({ path }: FileFacts): number => path.split("/").length;
    const [first, second] = found.toSorted((a, b) => depthOf(a) - depthOf(b));
    return first && (!second || depthOf(second) > depthOf(first)) ? first : undefined;
  };
}

/** Rails renders `views/orders/show` after the method `show` of the controller or mailer for `orders`. */
function actionOf(path: string, sources: Map<string, CodeFile>): Entity | undefined {
  const [, app, folder] = /^(.*)\/views\/(.+)\/[^/]+$/.exec(path) ?? [];
  const source =
    sources.get(`${app}/controllers/${folder}_controller.rb`) ?? sources.get(`${app}/mailers/${folder}.rb`);
  return source?.entities.find(({ definition: { kind, name } }) => kind === "method" && name === baseStemOf(path));
}
