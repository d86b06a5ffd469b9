// Files that hold nothing but secrets. They are not read at all.
import { posix } from "node:path";

const SECRET_FILE =
  /^\.env(rc|\..+)?$|\.(env|pem|key|p8|p12|pfx|jks|keystore|kdbx|ppk|tfstate|tfvars)$|^id_(rsa|dsa|ecdsa|ed25519)$|^\.(npmrc|netrc|pypirc|pgpass|htpasswd|git-credentials)$|^(credentials|secrets?)(\.(json|ya?ml|toml|ini|properties|txt))?$/i;
const TEMPLATE = /\.(example|sample|template|dist)(\.|$)/i;

export function isSecretFile(path: string): boolean {
  const name = posix.basename(path);
  return SECRET_FILE.test(name) && !TEMPLATE.test(name);
}
