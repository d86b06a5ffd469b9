// Files that hold nothing but secrets. They are not read at all.
import { posix } from "node:path";
import { anyOf } from "../text/patterns.js";

const SECRET_FILE = anyOf(
  /^\.env(rc|\..+)?$/i,
  /\.(env|pem|key|p8|p12|pfx|jks|keystore|kdbx|ppk|tfstate|tfvars)$/i,
  /^id_(rsa|dsa|ecdsa|ed25519)$/i,
  /^\.(npmrc|netrc|pypirc|pgpass|htpasswd|git-credentials)$/i,
  /^(credentials|secrets?)(\.(json|ya?ml|toml|ini|properties|txt))?$/i,
);
const TEMPLATE = /\.(example|sample|template|dist)(\.|$)/i;

export function isSecretFile(path: string): boolean {
  const name = posix.basename(path);
  return SECRET_FILE.test(name) && !TEMPLATE.test(name);
}
