// Singulars and plurals, from which Rails and Laravel name a resource's controller, its parameter and its model.

/** The end of a singular, and of its plural. The first that fits wins. */
const ENDINGS = [
  ["person", "people"],
  ["child", "children"],
  ["movie", "movies"],
  ["cookie", "cookies"],
  ["series", "series"],
  ["news", "news"],
  ["status", "statuses"],
  ["bus", "buses"],
  ["alias", "aliases"],
  ["analysis", "analyses"],
  ["quiz", "quizzes"],
  ["cache", "caches"],
  ["medium", "media"],
  ["datum", "data"],
  ["index", "indices"],
  ["shelf", "shelves"],
  ["ss", "sses"],
  ["ch", "ches"],
  ["sh", "shes"],
  ["x", "xes"],
] as const;

export function singularise(word: string): string {
  const [one, many] = ENDINGS.find(([, ending]) => word.endsWith(ending)) ?? [];
  if (one && many) return word.slice(0, -many.length) + one;
  return /(ss|status|bus|alias)$/.test(word) ? word : word.replace(/(?<=[^aeiou])ies$/, "y").replace(/s$/, "");
}

export function pluralise(word: string): string {
  const [one, many] = ENDINGS.find(([ending]) => word.endsWith(ending)) ?? [];
  if (one && many) return word.slice(0, -one.length) + many;
  return /(s|data|media)$/.test(word) ? word : `${word.replace(/(?<=[^aeiou])y$/, "ie")}s`;
}
