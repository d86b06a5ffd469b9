// What looks like a secret. A false alarm costs a file's text in the index; a miss could put a password in an answer.
import { posix } from "node:path";

const SECRET_FILE =
  /^\.env(rc|\..+)?$|\.(env|pem|key|p8|p12|pfx|jks|keystore|kdbx|ppk|tfstate|tfvars)$|^id_(rsa|dsa|ecdsa|ed25519)$|^\.(npmrc|netrc|pypirc|pgpass|htpasswd|git-credentials)$|^(credentials|secrets?)(\.(json|ya?ml|toml|ini|properties|txt))?$/i;
const TEMPLATE = /\.(example|sample|template|dist)(\.|$)/i;
const SECRET_WORD =
  "(?:pass(?:word|wd|phrase)|pwd|secret|token|credentials?|(?:api|access|private|secret|signing|encryption|master|license)[._-]?key|(?<![a-z])pass)";
const SECRET_NAME = new RegExp(`${SECRET_WORD}(?:[._-]?(?:base|hash|value))?$`, "i");
const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY( BLOCK)?-----[\s\\nr"'+]*(?:[\w-]+: .*\n+)*[A-Za-z0-9+/]{40}/;
/** The tokens of well-known services, and a password in a URL. */
const CREDENTIAL =
  /\b(?:AKIA[0-9A-Z]{16}|gh[pousr]_\w{30,}|github_pat_\w{30,}|glpat-[\w-]{20,}|xox[abprs]-[\w-]{20,}|sk[-_](?:live_|ant-|proj-)[\w-]{20,}|AIza[\w-]{35})/g;
const URL_PASSWORD = /(?<=:\/\/[^\s/:@]{0,64}:)[^\s/@${}]{1,128}(?=@)/g;
/** `password = "…"`, `password: str = "…"` and `${db.password:…}`. */
const QUOTED_VALUE = new RegExp(
  `(${SECRET_WORD}["']?\\s*(?::\\s*\\w+\\s*)?[:=]\\s*["'\`])[^"'\`\\n]+|(\\$\\{[\\w.-]*${SECRET_WORD}:-?)[^}$]+`,
  "gi",
);
/** A setting in YAML, JSON, XML, an INI or a shell file. */
const SETTING = new RegExp(
  `${SECRET_WORD}(?:[._-]?(?:base|hash))?(?:["']?[ \\t]*[:=]|>|["']?\\r?\\n\\s*value:)[ \\t]*["']?([^\\s"'<,]*)`,
  "gi",
);
/** No value, a package's version, or a reference to a value that is kept elsewhere. */
const NO_SECRET =
  /^(|true|false|null|~|\{\}?|\[\]?|read|write|none|[~^>=]*\d+\.\d+\.[\dx]+|#.*|\{\{.*|\$[({]*[\w.]*(:[-?]?)?[)}]*|\$\{\w+:?\?.*)$/i;
/** The extensions of files in which a value beside a secret's name is taken for that secret. */
const SETTINGS =
  /^$|^\.(ya?ml|jsonc?|toml|ini|cfg|conf|config|properties|xml|tf|sh|bash|ps1|bat|gradle|example|sample|template|dist|te?xt)$/i;
const TRANSLATIONS = /(^|\/)(locales?|i18n|l10n|translations?|lang)\/|(^|\/)messages(_\w+)?\.properties$/;

export function isSecretFile(path: string, text?: string): boolean {
  const name = posix.basename(path);
  return (SECRET_FILE.test(name) && !TEMPLATE.test(name)) || (text !== undefined && PRIVATE_KEY.test(text));
}

export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name);
}

/** Whether the text has a credential, or is settings that give a secret's name a value. A contract only describes them. */
export function holdsSecret(path: string, text: string, isContract: boolean = false): boolean {
  if (text.search(CREDENTIAL) >= 0 || PRIVATE_KEY.test(text)) return true;
  if (isContract || !SETTINGS.test(posix.extname(path)) || TRANSLATIONS.test(path)) return false;
  return text.search(URL_PASSWORD) >= 0 || [...text.matchAll(SETTING)].some(([, value = ""]) => !NO_SECRET.test(value));
}

/** Text that is safe to store. */
export function redact(text: string): string {
  return text.replace(CREDENTIAL, "…").replace(URL_PASSWORD, "…").replace(QUOTED_VALUE, "$1$2…");
}
