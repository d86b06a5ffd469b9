import type { Findings } from "../facts/frameworks.js";
import { isTestPath } from "../files/paths.js";
import type { ParsedFile } from "../parse/framework.js";
import { spelledPaths } from "./paths.js";
import { requests } from "./requests.js";
import { aspnetControllers, minimalApis } from "./routes/aspnet.js";
import { django } from "./routes/django.js";
import { djangoRest } from "./routes/django-rest.js";
import { express } from "./routes/express.js";
import { fastapiAndFlask } from "./routes/fastapi-flask.js";
import { goRouters } from "./routes/go.js";
import { laravel } from "./routes/laravel.js";
import { nest } from "./routes/nest.js";
import { next } from "./routes/next.js";
import { rails } from "./routes/rails.js";
import { spring } from "./routes/spring.js";
import { settingBindings } from "./settings/bindings.js";
import { settingDeclarations } from "./settings/declarations.js";
import { settingReaders } from "./settings/readers.js";
import { type Framework, FrameworkFile } from "./syntax/file.js";

const FRAMEWORKS: Framework[] = [
  aspnetControllers,
  minimalApis,
  django,
  djangoRest,
  express,
  fastapiAndFlask,
  goRouters,
  laravel,
  nest,
  next,
  rails,
  spring,
  settingDeclarations,
  settingReaders,
  ...settingBindings,
  requests,
  spelledPaths,
];

/** What a file declares through frameworks. Empty lists are left out, since most files have none. */
export function readFrameworks(source: ParsedFile): Partial<Findings> {
  const { path, text, language } = source;
  const file = new FrameworkFile(source);
  const isTest = isTestPath(path);
  for (const framework of FRAMEWORKS) {
    const { languages, trigger, paths, reads } = framework;
    if (!languages.includes(language.name) && !languages.includes(language.family)) continue;
    if (reads !== "all" && isTest !== (reads === "tests")) continue;
    if (paths?.test(path) || trigger?.test(text)) framework.read(file);
  }
  return Object.fromEntries(Object.entries(file.found).filter(([, list]) => list.length > 0));
}
