import fc from "fast-check";
import { loadAll } from "js-yaml";
import { expect, test } from "vitest";
import { MASK, maskSecrets } from "../../../src/base/secrets/mask.js";

// biome-ignore-start lint/suspicious/noTemplateCurlyInString: these are other languages' placeholders
/** Each § stands for a secret, and nothing else may change. */
const SECRETS = [
  ["settings.py", 'SECRET_KEY = "§"\nDEBUG = False'],
  ["settings.py", "SECRET_KEY = (\n    '§'\n)"],
  ["settings.py", "DATABASES = {'default': {'USER': 'shop', 'PASSWORD': '§', 'HOST': 'db'}}"],
  ["settings.py", 'KEY = os.environ.get(\n    "DJANGO_SECRET_KEY", "§"\n)'],
  ["settings.py", "KEY = env('DB_PASSWORD', default='§')"],
  ["app.py", 'app.config["SECRET_KEY"] = b"§"'],
  ["app.py", 'def connect(password: Optional[str] = "§"): ...'],
  ["app.py", "# don't ship password = '§'"],
  ["app.py", 'connect("postgres://shop:§@db/shop")'],
  ["app.ts", 'const key = process.env.JWT_SECRET ?? "§";'],
  ["app.ts", "const client = { apiKey: `§`, retries: 3 };"],
  ["app.ts", 'if (password === "§") enter();'],
  ["main.go", 'var jwtSecret = []byte("§")'],
  ["main.rs", 'const API_KEY: &\'static str = "§";'],
  ["Db.java", 'source.setPassword("§");'],
  ["Db.java", '@Value("${db.password:§}") String p;'],
  ["Db.cs", 'Open("Server=db;User Id=sa;Password=§;Pooling=true");'],
  ["config.php", "define('DB_PASSWORD', '§'); $a = ['password' => '§'];"],
  ["build.gradle", "  storePassword '§'"],
  ["init.sql", "CREATE USER shop WITH PASSWORD '§';"],
  ["Dockerfile", "FROM scratch\nENV DB_PASSWORD §\nENV A=1 API_TOKEN=§ B=2\nARG NPM_TOKEN=§"],
  ["api.Dockerfile", 'ENV DB_PASSWORD "§"'],
  ["run.sh", 'export PGPASSWORD=§\nmysql --password=§ shop\ncurl "https://x.test/?api_key=§&page=2"'],
  [".env.example", "MAIL_PASS=§\n# OLD_PASSWORD=§"],
  ["app.properties", "db.password = §\ndb.user=shop"],
  ["redis.conf", "requirepass §"],
  ["app.toml", 'password = """\n§\n"""\nport = 1'],
  ["app.yml", "db:\n  password: § # rotate\n  token: '§'\n  other: {password: §, port: 1}"],
  ["app.yml", "private_key: |\n  §\n  §\nport: 1"],
  ["compose.yaml", 'environment:\n  - ROOT_PASSWORD=§\n  - "API_KEY=§"\n  - PASS=${DB_PASSWORD:-§}'],
  ["pod.yaml", "env:\n  - name: DB_PASSWORD\n    value: §\n  - name: MODE\n    value: fast"],
  ["task.json", '[{"name": "DB_PASSWORD", "value": "§"}, {"clientSecret": "§"}]'],
  ["pom.xml", '<password>§</password><add key="ApiKey" value="§"/>'],
  ["rows.jsonl", '{"id":"a","text":"it sets password = \\"§\\" and\\nDB_PASSWORD=§\\nthere"}'],
  ["guide.md", "Run:\n```yaml\npassword: §\n```\npassword: forgotten"],
  ["", "Rotate the key\n\nIt was DB_PASSWORD=§, at redis://:§@cache."],
  ["s.yaml", "kind: Secret\ndata:\n  url: §\n  cert: |\n    §\n---\nkind: ConfigMap\ndata:\n  url: open"],
  ["s.yaml", "items:\n- data:\n    url: open\n  kind: ConfigMap\n- stringData:\n    url: §\n  kind: Secret"],
  ["s.yaml", "kind: Secret\nstringData: {url: §, b: '§'}\ntype: Opaque"],
  ["s.json", '{"kind": "Secret", "data": {"url": "§", "b": "§"}, "type": "Opaque"}'],
];

const ORDINARY = [
  ["config/routes.rb", `match "/login/set_new_password" => "login#change"`],
  ["a.py", "password = request.form['password']\nlogin(user, password=password2, token=sha256_of)"],
  ["a.py", 'SECRET_KEY = os.environ["SECRET_KEY"]\nfields = ("password", "email")\nprint("Password: ", a, "b")'],
  ["a.py", 'url = "login?password=" + typed + "&next=" + page\nheader = f"token={token}"'],
  ["a.ts", 'const token = "identifier"; const shown = hidden ? password : "nothing"; type A = { password: string };'],
  ["a.ts", 'const labels = { password: "Your password", forgotPassword: "Forgot?", resetPassword: "/reset" };'],
  ["a.ts", 'fetch(url, { credentials: "include" }); const url = `postgres://${user}:${password}@db`;'],
  ["A.java", 'String PASSWORD = "password", API_KEY = "X-Api-Key", SECRET = "app.jwt.secret", CACHE_KEY = "users";'],
  ["a.go", 'if strings.HasPrefix(pem, "-----BEGIN RSA PRIVATE KEY-----") { return parse(pem) }'],
  ["app.yml", "password: ${DB_PASSWORD}\ntoken:\n  ttl: 3\nsecret: !Ref Vault\nid-token: write\napi_key: *shared"],
  ["ci.yml", "token: ${{ secrets.TOKEN }}\nexistingSecret: shop-db\nprivate_key: /etc/tls/server.key"],
  ["run.sh", 'PASSWORD="$1"\nTOKEN=$(cat token.txt)\necho "Enter the password: "\n: ${API_KEY:?is needed}'],
  ["main.tf", "password = var.db_password"],
  ["package.json", '{"jsonwebtoken": "^9.0.0", "@scope/secret": "1.2.3"}'],
  ["locales/de.json", '{"password": "Passwort"}'],
  ["s.yaml", "kind: Secret\ndata:\n  url: {{ .Values.url | b64enc }}"],
  ["guide.md", "The password: keep it safe. Send `Authorization: Bearer <token>` to http://host:8080/a@b."],
  ["", "Fix token: expiry was off by one\n\nAdd the --password flag"],
];
// biome-ignore-end lint/suspicious/noTemplateCurlyInString: these are other languages' placeholders

test.each(SECRETS)("masks the value, and only that, in %s: %j", (path, text) => {
  for (const secret of ["walnut", "not-a-real-value", "Tr0ub4dor", "my-secret-key"])
    expect(maskSecrets(text.replaceAll("§", secret), path)).toBe(text.replaceAll("§", MASK));
});

test.each(ORDINARY)("leaves %s as it is: %j", (path, text) => {
  expect(maskSecrets(text, path)).toBe(text);
});

test.each([
  ["a.py", "SECRET_KEY = '§'", ")+x$(9#k!@-_=%^&*q"],
  ["a.py", 'passphrase = "§"', "correct horse battery"],
  ["a.py", 'connect("mysql://root:§@db")', "p@ss:w0rd"],
  ["a.yml", "POSTGRES_PASSWORD: §", "postgres"],
  ["a.ts", 'const token = "§";', "hunter2"],
  ["a.ts", 'const MAPS_KEY = "§";', "9f8Ab2c7D1e0x4Kq7Zp3m5Tt"],
  ["a.ts", 'send("§")', `ghp_${"a1".repeat(18)}`],
  ["locales/a.json", '{"a": "§"}', `AKIA${"A1".repeat(8)}`],
  ["", "The password: § was sent with Bearer §", "a1b2c3d4e5f6a7b8c9"],
])("in %s, %j hides %s", (path, text, secret) => {
  expect(maskSecrets(text.replaceAll("§", secret), path)).toBe(text.replaceAll("§", MASK));
});

test("a private key goes, however it is written, and the code around it stays", () => {
  const key = (lines, glue) => [`-----BEGIN ${"PRIVATE"} KEY-----`, ...lines, "-----END PRIVATE KEY-----"].join(glue);
  for (const glue of ["\n", "\\n", '\\n" +\n  "'])
    expect(maskSecrets(`k = "${key(["nA+/".repeat(16), "B".repeat(64), "Qw=="], glue)}"; go()`, "a.js")).toBe(
      `k = "${key([MASK, MASK, MASK], glue)}"; go()`,
    );
});

const PIECES = ["password", "API_KEY", "token", "=", ": ", " ", '"', "'", "\\", "\n", "a1b2c3d4", "${", "}", ","];
const piece = fc.constantFrom(...PIECES, "://u:", "@h", "<", ">", "|", "`", "ENV ", "#", "- ", "kind: Secret");
const text = fc.array(piece, { maxLength: 14, size: "max" }).map((pieces) => pieces.join(""));
const RUNS = { seed: 19, numRuns: 2000 };

test("every line keeps its number", () => {
  const lines = (some) => some.split("\n").length;
  const path = fc.constantFrom("a.yml", "a.py", "a.md", "Dockerfile", "");
  fc.assert(
    fc.property(text, path, (some, name) => lines(maskSecrets(some, name)) === lines(some)),
    RUNS,
  );
});

test("JSON and YAML still parse", () => {
  const value = fc.oneof(text, fc.integer({ min: 1e6 }));
  fc.assert(
    fc.property(text, value, (note, password) => {
      const json = JSON.stringify({ note, password, id: "kept" });
      expect(JSON.parse(maskSecrets(json, "rows.jsonl")).id).toBe("kept");
      const yaml = `note: ${JSON.stringify(note)}\npassword: ${JSON.stringify(password)}\nid: kept\n`;
      expect(loadAll(maskSecrets(yaml, "a.yml"))[0].id).toBe("kept");
    }),
    RUNS,
  );
});
