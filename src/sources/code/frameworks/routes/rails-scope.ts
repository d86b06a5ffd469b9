// What the blocks around a Rails route make of its path, its controller and its name.

export interface Resource {
  controller: string;
  path: string;
  param: string;
  /** The names of one, and of all, in the helpers' names. */
  member: string;
  collection: string;
  isSingular: boolean;
  isShallow: boolean;
}

const LEVELS = ["collection", "member", "new", "nested"] as const;
/** A block inside a resource's, or the `on` option that stands for one. */
type Level = (typeof LEVELS)[number];

export function isLevel(name: unknown): name is Level {
  return LEVELS.some((level) => level === name);
}

export interface RailsScope {
  path: string;
  module: string;
  name: string;
  /** The path and name of the namespaces alone, to which a shallow resource goes back. */
  shallowPath: string;
  shallowName: string;
  isShallow: boolean;
  controller?: string;
  resource?: Resource;
  level?: "resource" | Level;
}

export const ROOT_SCOPE: RailsScope = {
  path: "",
  module: "",
  name: "",
  shallowPath: "",
  shallowName: "",
  isShallow: false,
};

export function joined(separator: string, ...parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join(separator);
}

/** The scope of a `collection`, `member`, `new` or `nested` block. */
export function scopeWithin(scope: RailsScope, level: Level): RailsScope {
  const { resource } = scope;
  if (!resource) return scope;
  const { path, param, member, isSingular, isShallow } = resource;
  const goesBack = isShallow && (level === "member" || level === "nested");
  const [above, name] = goesBack ? [scope.shallowPath, scope.shallowName] : [scope.path, scope.name];
  const item = isSingular ? "" : level === "nested" ? `:${member}_${param}` : `:${param}`;
  const end = { collection: "", new: "new", member: item, nested: item }[level];
  return {
    ...scope,
    level,
    path: joined("/", above, path, end),
    name: level === "nested" ? joined("_", name, member) : name,
  };
}

/** The name of a route's helper, without `_path`. */
export function helperName({ level, name, resource }: RailsScope, own: string | undefined): string {
  if (level === "collection") return joined("_", own, name, resource?.collection);
  if (level === "member") return joined("_", own, name, resource?.member);
  if (level === "new") return joined("_", own, "new", name, resource?.member);
  return joined("_", name, own);
}
