// Values that are secret because of the name that they are given: `password = "…"`, `ENV API_KEY …` and their like.
import { anyOf } from "../text/patterns.js";
import { isAboutSecret, isSecretValue, NAME_ENDING, type Suspicion, suspicionOf } from "./judge.js";
import { LineScanner } from "./line-scanner.js";
import { blockAfter, matchAt, type SecretRange, tailOf } from "./patterns.js";
import type { Syntax } from "./syntax.js";

const LOOK_BACK = 120;
/** A longer value is judged by its start, and is not searched for names again. That keeps the scan linear. */
const LONG_VALUE = 256;

const QUOTE = String.raw`\\?["'\x60]`;
const GAP = String.raw`[ \t]{0,40}`;
const BREAK = String.raw`\s{0,120}`;
const TYPE = String.raw`(?::${GAP}[\w.&'|?[\]<> ]{1,40}?| string|\[\d*\])?`;
const EQUALS = String.raw`${TYPE}${GAP}(?:[:?]|\|\|)?=(?![=>])${BREAK}`;
const WRAPPER = String.raw`(?:(?:\[\]byte|SecretStr|Secret|Buffer\.from|String::from)?\(${BREAK})?`;
const sticky = (source: string): RegExp => new RegExp(source, "y");

/** From the end of a name to the opening quote of its value. */
const ASSIGNED = sticky(String.raw`(?:${QUOTE}\]?)?(?:${EQUALS}|${GAP}(?:=>|[=!]==?|:)${GAP})${WRAPPER}`);
const FALLBACK = sticky(String.raw`(?:${QUOTE}[\])])?${BREAK}(?:\|\||\?\?|\?:|or )${BREAK}`);
const NEXT_ARGUMENT = sticky(`${QUOTE},${BREAK}(?:default(?:_?[vV]alue)?${GAP}[=:]${GAP})?`);
const ARGUMENT = /\(/y;
const SPACE = /[ \t]{1,40}/y;
/** `name: DB_PASSWORD` and then `value:`, in YAML, JSON or XML. */
const VALUE_FIELD = sticky(`["']?,?${BREAK}["']?(?:value|default)["']?[:=]${GAP}`);

const QUOTED = anyOf(
  /[bru]{0,2}(?:"""((?:(?!""")[\s\S]){1,4096})(?=""")|'''((?:(?!''')[\s\S]){1,4096})(?='''))/y,
  /[bru@]{0,2}(?:"((?:[^"\\\n]|\\.)*)(?=")|'((?:[^'\\\n]|\\.)*)(?=')|`((?:[^`\\\n]|\\.)*)(?=`))/,
  // Inside another string.
  /\\"([^"\\\n]*)(?=\\")/,
);
const WORD = /[^\s"'`\\]+/y;
const INLINE_WORD = /[^\s"'`\\&;,<>()[\]{}|]+(?![^\s"'`\\&;,<>)\]}|])/y;
const REST_OF_LINE = /[^\s"'#](?:[^\s]|[ \t]+(?=[^\s#]))*/y;
const BLOCK_SCALAR = /: +[|>][+-]?\d?(?=\n)/y;
const PLACEHOLDER_DEFAULT = /:[-=]?([^\s"'\\{}$?+][^"'\\{}\n]{0,255})(?=\})/y;
const ELEMENT_TEXT = />([^<>"\\\n]{1,1024})(?=<\/)/y;

const LINE_START = /^[ \t]*(?:[#;]+ ?)?(?:- +|export +|set +)?["']?$/;
const COMMENT = /^\s*(?:#|\/\/|\/?\*|--)/;
const SETS_OR_READS = /(?:env|get|fetch|define|put|set|config|property|default|\.str)\w*\(\s*\\?["']$/i;
/** An alias, a tag, a collection, a template, a call or a variable. */
const EXPRESSION = /^(?:[*&][\w-]+(?: |$)|![A-Za-z]+(?: |$)|[[{`]|[\w.]+[([]|\$[({]|.*[,;{(]$)/;

/** A secret's name, where it stands. */
interface NameSite {
  text: string;
  name: string;
  end: number;
  /** Its line up to the name, cut to `LOOK_BACK`. */
  before: string;
  /** The quote of the string that it is in. */
  within: string;
  syntax: Syntax;
  suspicion: Suspicion;
}

interface Value {
  range: SecretRange;
  suspicion: Suspicion;
}

export function* namedValueRanges(text: string, syntaxAt: (index: number) => Syntax): Generator<SecretRange> {
  const endings = new RegExp(String.raw`${NAME_ENDING}(?=["'\x60\\:=>([?\s])`, "gi");
  const lines = new LineScanner(text);
  for (let ending = endings.exec(text); ending; ending = endings.exec(text)) {
    const end = endings.lastIndex;
    let start = ending.index;
    while (start > end - LOOK_BACK && /[\w.-]/.test(text.charAt(start - 1))) start--;
    // In a string, `\n` may stand before the name.
    if (text[start - 1] === "\\" && start < ending.index) start++;
    const name = text.slice(start, end);
    const suspicion = suspicionOf(name);
    if (!suspicion) continue;
    lines.moveTo(start);
    const before = text.slice(Math.max(lines.lineStart, start - LOOK_BACK), start);
    const site: NameSite = { text, name, end, before, within: lines.quote, syntax: syntaxAt(start), suspicion };
    const value = enclosedValue(site) ?? quotedValue(site) ?? bareValue(site);
    if (!value) continue;
    const written = text.slice(...value.range);
    const joined = written.slice(0, LONG_VALUE).trim().replace(/\n\s*/g, "");
    // A route that ends in such a name has its handler for a value: `"/password" => "login#reset"`.
    const isRoute = before.endsWith("/") && /^[a-z_/]+#[a-z_]+$/.test(joined);
    const isSecret = !isRoute && isSecretValue(name, joined, value.suspicion);
    if (isSecret) yield value.range;
    if (isSecret || written.length > LONG_VALUE) endings.lastIndex = value.range[1];
  }
}

/** `${name:value}`, `<name>value</name>`, and a block of YAML. */
function enclosedValue(site: NameSite): Value | undefined {
  const { text, end, before, syntax, suspicion } = site;
  const pattern = before.endsWith("${") ? PLACEHOLDER_DEFAULT : /<(\w+:)?$/.test(before) ? ELEMENT_TEXT : undefined;
  const match = pattern && matchAt(pattern, text, end);
  if (match) return { range: tailOf(match, match[1] ?? ""), suspicion };
  const block = syntax === "settings" && LINE_START.test(before) && matchAt(BLOCK_SCALAR, text, end);
  return block ? { range: blockAfter(text, end + block[0].length, before.length), suspicion } : undefined;
}

function quotedValue(site: NameSite): Value | undefined {
  const { text, name, end, before, within, syntax, suspicion } = site;
  // In `ok ? password : "none"` and `case TOKEN: "…"`, the colon gives nothing a value.
  if (/(?:\? |\bcase )["']?$/.test(before)) return undefined;
  const leads = [
    ASSIGNED,
    /env/i.test(before + name) && FALLBACK,
    within !== "" && SETS_OR_READS.test(text.slice(Math.max(0, end - LOOK_BACK), end - name.length)) && NEXT_ARGUMENT,
    /(?:^|\.)(?:set|with)[A-Z_]/.test(name) && ARGUMENT,
    isNameField(before) && VALUE_FIELD,
    (isSpaced(site) || (syntax === "code" && /^\s*$/.test(before) && /[a-z]Password$/.test(name))) && SPACE,
  ];
  for (const pattern of leads) {
    const lead = pattern && matchAt(pattern, text, end);
    const quoted = lead && matchAt(QUOTED, text, end + lead[0].length);
    if (!lead || !quoted) continue;
    const value = quoted.slice(1).find((group) => group !== undefined) ?? "";
    const quote = /\\?["'`]/.exec(quoted[0])?.[0];
    // In `"password=" + typed + "&"`, the quote ends the string that holds the name.
    const isStillWithin = within !== "" && !lead[0].includes(within);
    if (isStillWithin && (quote === within || value.includes(within))) continue;
    // In prose and in comments, backticks mark code.
    if (quote === "`" && (syntax !== "code" || COMMENT.test(before))) continue;
    return { range: tailOf(quoted, value), suspicion: inSettings(site, suspicion) };
  }
  return undefined;
}

/** A value with no quotes of its own. */
function bareValue(site: NameSite): Value | undefined {
  const { text, name, end, before, within, syntax, suspicion } = site;
  if (syntax === "code" && !within && !COMMENT.test(before)) return undefined;
  const after = (lead: RegExp, pattern: RegExp, held: Suspicion): Value | undefined => {
    const match = matchAt(lead, text, end);
    const value = match && matchAt(pattern, text, end + match[0].length);
    if (!value || (value[0].length <= LONG_VALUE && EXPRESSION.test(value[0]))) return undefined;
    return { range: tailOf(value, value[0]), suspicion: held };
  };
  if (isSpaced(site) && matchAt(/[ \t]+[^\s=-]/y, text, end)) {
    const isFlag = name.startsWith("--");
    return after(
      SPACE,
      isFlag ? INLINE_WORD : REST_OF_LINE,
      isFlag ? weakened(suspicion) : inSettings(site, suspicion),
    );
  }
  if (syntax === "settings" && isNameField(before) && !before.includes("{"))
    return after(VALUE_FIELD, REST_OF_LINE, inSettings(site, suspicion));
  if (syntax === "settings" && LINE_START.test(before)) {
    const held = inSettings(site, suspicion);
    // A comment may be a setting that is turned off, or a sentence.
    const spaced = /[#;]/.test(before) ? /[^\s"'#]\S*(?=\n|$)/y : REST_OF_LINE;
    const lead = within ? /["'](?::[ \t]+|[ \t]*=[ \t]*)/y : /:[ \t]+|[ \t]+[:?]?=[ \t]*|=[ \t]+/y;
    return after(/=/y, WORD, held) ?? after(lead, spaced, held);
  }
  // A variable, a flag, or part of a query or a connection string. Elsewhere it may be an argument in a line of code.
  const isParameter = /^-|^[A-Z\d_]+$/.test(name) || /[?&;"']$|; $/.test(before) || syntax === "settings";
  return (
    after(/=(?!=)/y, INLINE_WORD, isParameter ? suspicion : weakened(suspicion)) ??
    after(/: /y, INLINE_WORD, syntax === "settings" && /[{,] ?$/.test(before) ? suspicion : weakened(suspicion))
  );
}

function isNameField(before: string): boolean {
  return /\b(?:name|key)["']?[:=] ?["']?$/i.test(before);
}

/** Whether a space alone parts the name from its value: after `ENV`, in a flag, or in Redis's settings. */
function isSpaced({ name, before, syntax }: NameSite): boolean {
  if (name.startsWith("--")) return true;
  return /^\s*ENV\s+$/.test(before) || (syntax === "settings" && /^\s*$/.test(before) && name === "requirepass");
}

/** In code, `token` may be a lexer's. In settings it is a secret. */
function inSettings({ syntax, name }: NameSite, suspicion: Suspicion): Suspicion {
  return syntax === "settings" && suspicion === "likely" && !isAboutSecret(name) ? "sure" : suspicion;
}

function weakened(suspicion: Suspicion): Suspicion {
  return suspicion === "sure" ? "likely" : suspicion;
}
