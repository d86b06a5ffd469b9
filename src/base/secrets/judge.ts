// Whether a value, given to a name, is a secret.
import { anyOf } from "../text/patterns.js";

/** How a secret's name ends. */
export const NAME_ENDING =
  "(?:pass(?:word|wd|phrase)?|pwd|secret|token|credentials?|key)(?:[._-]?(?:base|hash|value))?\\d?";

/** `sure`: any literal is the secret. `likely`: one of letters and digits is. `possible`: a long random one is. */
export type Suspicion = "sure" | "likely" | "possible";

/** It follows a name without changing what is named, as in `secret_key_base` and `password2`. */
const SUFFIX = /(?:_?(?:base|hash|value))?\d?$/;
const SURE = anyOf(
  /(?:pass(?:word|wd|phrase)|secret|(?:^|_)pwd)$/,
  /(?:db|mysql|smtp|mail|admin|root|user|auth|redis|require)_?pass$/,
  /(?:api|access|auth|refresh|bearer|bot|secret|private|admin|github|gitlab|slack|npm)_?token$/,
  /(?:api|access|private|secret|signing|encryption|master|license|account|jwt)_?key$/,
);
const LIKELY = /(?:token|credentials?|(?:^|_)pass)$/;
const POSSIBLE = /(?<!public|pub|primary|foreign|cache|idempotency|gpg|site)_key$/;
/** A name with one of these words is about a secret: a label, a message, a route or a switch. */
const ABOUT = anyOf(
  /(?:^|_)(?:forgot|reset|change|update|confirm|enter|show|hide|is|has|use|no|require)_/,
  /(?:^|_)(?:invalid|wrong|incorrect|missing|expired|err|error|label|field|param|column|header|attr)_/,
  /(?:^|_)(?:existing|pull|tls)_/,
);
const KEYWORD = anyOf(
  /^(?:true|false|yes|no|on|off|null|nil|none|undefined)$/i,
  /^(?:read|write|inherit|required|optional|include|omit|same-origin|latest|hidden)$/,
  /^(?:str|string|text|bool|boolean|int|number|object|function|any)$/,
);
/** A reference to a value that is kept elsewhere, or a gap to fill in. */
const REFERENCE = anyOf(
  /\$\{|\{\{|#\{|<%|\{%|\{\$|\{\w*\}/i,
  /^\$\([\w./-]+(?:\s|\)$)|^\$[a-z_][\w:]*$|^\$\d$|^%\w+%$|^%(?:\(\w+\))?[a-z]$|^@[\w.]+@$|^:[a-z_]+$/,
  /^\{[^{}]*\}$|^<[^<>]*>$|^\[[\w -]*\]$|^__\w+__$|^x{3,}$/,
  /^(?:%env\(|ENC[([]|vault:|arn:|op:\/\/)/,
);
const VERSION = /^[~^<>=v ]*\d+\.\d+\.[\dx*]|^[~^<>=]+ ?\d[\d.]*(?:$|[ ,])|^(?:workspace|npm|catalog):/;
const PLACE = anyOf(
  /^(?:[a-z+]+:\/\/|classpath:|file:)/,
  /^(?:~|\.{0,2})\/[a-z_.:{][\w./{}:<>-]*$/,
  /\.(?:pem|key|crt|json|txt|html|p12|jks)$/,
);

export function suspicionOf(name: string): Suspicion | undefined {
  const words = snakeCase(name).replace(SUFFIX, "");
  if (SURE.test(words)) return ABOUT.test(words) ? "likely" : "sure";
  if (LIKELY.test(words)) return "likely";
  return POSSIBLE.test(words) ? "possible" : undefined;
}

export function isAboutSecret(name: string): boolean {
  return ABOUT.test(snakeCase(name));
}

function snakeCase(name: string): string {
  return name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|[.-]/g, "_").toLowerCase();
}

export function isPlaceholder(value: string): boolean {
  return !/[A-Za-z0-9]/.test(value) || REFERENCE.test(value);
}

export function isSecretValue(name: string, value: string, suspicion: Suspicion): boolean {
  if (isPlaceholder(value) || KEYWORD.test(value) || VERSION.test(value) || PLACE.test(value)) return false;
  if (namesSecret(value, name)) return false;
  if (suspicion === "sure") return !isSentence(value);
  return isRandom(value) || (suspicion === "likely" && mixesLettersAndDigits(value));
}

/** The name over again, or that of the variable, setting or header that holds the secret. */
function namesSecret(value: string, name: string): boolean {
  if (value.length > 80 || /\d/.test(value) || !/pass|pwd|secret|token|credential|key/i.test(value)) return false;
  const letters = (text: string): string => text.toLowerCase().replace(/[^a-z]/g, "");
  return (
    letters(name).includes(letters(value)) ||
    /^(?:[A-Z]+(?:_[A-Z]+)+|[a-z][\w-]*(?:\.[\w-]+)+|[Xx]-[\w-]+)$/.test(value)
  );
}

/** A passphrase has spaces too, but it is not capitalised, and does not speak of passwords. */
function isSentence(value: string): boolean {
  return /\s/.test(value) && /^[A-Z]|[^ -~]|[.:?]$|[(),|]|\b(?:password|secret|token|key|the|is)\b/.test(value);
}

function mixesLettersAndDigits(value: string): boolean {
  return value.length >= 6 && /^[!-~]+$/.test(value) && /\d/.test(value) && /[A-Za-z]/.test(value);
}

/** Long, and changing between digits, capitals and small letters more often than words do. */
function isRandom(value: string): boolean {
  if (value.length < 20 || !/^(?:base64:)?[\w+/=.-]+$/.test(value)) return false;
  return (value.match(/\d+|[A-Z]?[a-z]+|[A-Z]+/g) ?? []).length >= value.length / 3.2;
}
