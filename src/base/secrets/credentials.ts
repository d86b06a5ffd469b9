// Secrets that show what they are, whatever they are called: private keys, services' tokens, and passwords in URLs.
import { isPlaceholder } from "./judge.js";
import { type SecretRange, tailOf } from "./patterns.js";

const LONGEST_KEY = 16_384;
const KEY_START = /-----BEGIN [A-Z ]{0,24}PRIVATE KEY(?: BLOCK)?-----/g;
const SERVICE_TOKEN = new RegExp(
  `\\b(?:${[
    "(?:AKIA|ASIA)[0-9A-Z]{16}\\b",
    "gh[pousr]_[A-Za-z0-9]{30,}",
    "github_pat_\\w{30,}",
    "glpat-[\\w-]{20,}",
    "xox[abprs]-[\\w-]{20,}",
    "sk-(?:ant|proj)-[\\w-]{20,}",
    "sk-[A-Za-z0-9]{32,}",
    "[sr]k_(?:live|test)_[A-Za-z0-9]{16,}",
    "whsec_[A-Za-z0-9]{24,}",
    "AIza[\\w-]{35}",
    "npm_[A-Za-z0-9]{36}",
    "pypi-AgE[\\w-]{40,}",
    "hf_[A-Za-z]{34}\\b",
    "SG\\.[\\w-]{22}\\.[\\w-]{43}",
    // A JSON Web Token.
    "eyJ[\\w-]{10,200}\\.eyJ[\\w-]{10,}(?:\\.[\\w-]+)?",
  ].join("|")})`,
  "g",
);
/** In each of these, the secret is the group that ends the match. */
const AFTER_A_MARK = [
  /:\/\/[^\s/:@"'`\\]{0,128}:([^\s/"'`\\<>]{1,256})(?=@[\w[${-])/g,
  /hooks\.slack\.com\/services\/([A-Z0-9]+\/[\w/]{16,})/g,
  /B(?:earer|asic) (?=[\w.~+/-]{0,64}[\d=])(?=[\w.~+/-]{0,64}[a-zA-Z])([\w.~+/-]{16,}=*)/g,
  /(?:IDENTIFIED BY|identified by|(?:WITH|ENCRYPTED|LOGIN) PASSWORD) '([^'"\\\n]{1,256})(?=')/g,
];

export function* credentialRanges(text: string): Generator<SecretRange> {
  yield* privateKeyRanges(text);
  for (const match of text.matchAll(SERVICE_TOKEN)) yield tailOf(match, match[0]);
  for (const pattern of AFTER_A_MARK) {
    for (const match of text.matchAll(pattern)) {
      const [, value = ""] = match;
      if (!isPlaceholder(value)) yield tailOf(match, value);
    }
  }
}

/** Only the runs of base64, since in code a key is cut up by quotes and escapes. */
function* privateKeyRanges(text: string): Generator<SecretRange> {
  const starts = [...text.matchAll(KEY_START)];
  for (const [n, { 0: header, index }] of starts.entries()) {
    const start = index + header.length;
    const after = text.slice(start, Math.min(start + LONGEST_KEY, starts[n + 1]?.index ?? text.length));
    const end = after.indexOf("-----END");
    let last = -1;
    for (const run of (end < 0 ? after : after.slice(0, end)).matchAll(/\\[nrt]|([A-Za-z0-9+/=]{2,})/g)) {
      const [, encoded] = run;
      // A short run is a word of the code around, unless it is the key's last line.
      const isRest = end >= 0 && last >= 0 && !/[^\s"'+\\nr]/.test(after.slice(last, run.index));
      if (!encoded || (encoded.length < 40 && !isRest)) continue;
      last = run.index + encoded.length;
      yield [start + run.index, start + last];
    }
  }
}
