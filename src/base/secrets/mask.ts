// Hides secret values in any text. These are patterns, and no substitute for keeping secrets out of a repository.
import { anyOf } from "../text/patterns.js";
import { credentialRanges } from "./credentials.js";
import { kubernetesRanges } from "./kubernetes.js";
import { namedValueRanges } from "./named-values.js";
import type { SecretRange } from "./patterns.js";
import { syntaxOf } from "./syntax.js";

/** It holds no word to be found by, and is a plain value in YAML, JSON, XML and any string literal. */
export const MASK = "••••••";

/** There, `password` is followed by that word in another language. */
const TRANSLATIONS = anyOf(
  /(^|\/)(locales?|i18n|l10n|translations?|lang)\/|(^|\/)res\/values-[\w+-]+\//i,
  /(^|\/)messages(_\w+)?\.properties$|\.(pot?|xliff?|xlf|resx|arb)$/,
);

/**
 * The text with each secret value replaced by `MASK`. Every line keeps its number, and what parsed still parses.
 * `path` tells code and settings from prose. Leave it out for a commit message, a log or a document's text.
 */
export function maskSecrets(text: string, path: string = ""): string {
  const ranges = [
    ...credentialRanges(text),
    ...kubernetesRanges(text),
    ...(TRANSLATIONS.test(path) ? [] : namedValueRanges(text, syntaxOf(path, text))),
  ];
  if (ranges.length === 0) return text;
  let masked = "";
  let position = 0;
  for (const [start, end] of merged(ranges)) {
    masked += text.slice(position, start) + text.slice(start, end).replace(/\S[^\n]*/g, MASK);
    position = end;
  }
  return masked + text.slice(position);
}

function merged(ranges: SecretRange[]): SecretRange[] {
  const result: SecretRange[] = [];
  for (const range of ranges.sort((a, b) => a[0] - b[0])) {
    const last = result.at(-1);
    if (last && range[0] <= last[1]) last[1] = Math.max(last[1], range[1]);
    else result.push(range);
  }
  return result;
}
