// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the placeholders of other languages
import { describe, expect, it } from "vitest";
import { readSettingFacts } from "../../../src/sources/code/formats/settings.js";
import { allOutputOf, extracted } from "./support.js";

describe("configuration", () => {
  it("gives each place in Spring that reads a key, at its line", async () => {
    const { reads, links, node } = await extracted({
      "application.yml": "till:\n  mode: ${TILL_MODE:card}\n  maxItems: 3\n# ${NOT_READ}\n",
      "Till.java": `@ConditionalOnProperty(prefix = "till", name = "mode", havingValue = "cash")
class Till {
  @Value("\${till.mode:card}") String mode;
  void open(Environment env, Map map) { env.getProperty("till.mode"); map.getProperty("other"); }
}
@ConfigurationProperties("till")
record Limits(int maxItems) {}`,
    });
    expect(reads()).toEqual([
      "TILL_MODE application.yml:2",
      "till Till.java:6",
      "till.max-items Till.java:7",
      "till.mode Till.java:1",
      "till.mode Till.java:3",
      "till.mode Till.java:4",
    ]);
    expect(node("till.mode")).toMatchObject({
      kind: "config-key",
      path: "application.yml:2",
      metadata: { declared: true },
    });
    expect(node("till.mode@Till~2").metadata).toEqual({
      line: 3,
      key: "till.mode",
      enclosing_class: "Till",
      via: "@Value",
    });
    expect(links("CONFIGURES")).toContain("till.max-items@Limits -> till.maxItems");
    expect(links("READS")).toContain("Till.open(Environment,Map) -> till.mode");
  });

  it.each(["Dockerfile", "api.Dockerfile"])("has every variable that %s declares, at its line", async (path) => {
    const { nodes } = await extracted({
      [path]: 'FROM scratch\nARG TAG\nENV OLD one TWO=2\nENV A=1 B="x C=3" \\\n  # D=4\n  E=5\nRUN F=6 make\n',
    });
    const keys = nodes.filter(({ kind }) => kind === "config-key");
    expect(keys.map((key) => `${key.metadata.key} ${key.path.slice(path.length + 1)}`).sort()).toEqual([
      "A 4",
      "B 4",
      "E 6",
      "OLD 3",
      "TAG 2",
    ]);
  });

  it("does not guess which of the keys on a line takes a variable", () => {
    const { reads } = readSettingFacts("Dockerfile", "ENV A=${X}\nENV B=${Y} C=2\n");
    expect(reads.map(({ sets }) => sets)).toEqual(["A", undefined]);
  });

  it("finds the readers of an environment variable in every language, as readers of one key", async () => {
    const { reads, nodes } = await extracted({
      ".env.example": "PORT=\n",
      "a.ts":
        'process.env.PORT;\nprocess.env["PORT"];\nconst { PORT } = process.env;\n' +
        "import.meta.env.PORT;\nprocess.env[name];",
      "b.py": 'os.environ["PORT"]\nos.getenv("PORT", 1)\nclass S(BaseSettings):\n    PORT: int\n',
      "c.go": 'package c\nconst key = "PORT"\nfunc f() { os.Getenv(key) }',
      "d.rs": 'fn f() { std::env::var("PORT"); }',
      "E.java": 'class E { String p = System.getenv("PORT"); }',
    });
    const places = [
      "E.java:1",
      "a.ts:1",
      "a.ts:2",
      "a.ts:3",
      "a.ts:4",
      "b.py:1",
      "b.py:2",
      "b.py:4",
      "c.go:3",
      "d.rs:1",
    ];
    expect(reads()).toEqual(places.map((place) => `PORT ${place}`));
    expect(nodes.filter(({ kind }) => kind === "config-key").map(({ path }) => path)).toEqual([".env.example:1"]);
  });

  it("records the name of a secret and never its value", async () => {
    const { root, node } = await extracted({
      "application.properties": "db.password=hunter2\n",
      "config/app.yaml": "db:\n  url: postgres://me:hunter2@db/shop\n",
      "config/safe.yaml": "mail:\n  password: ${MAIL_PASSWORD}\n  token:\n    ttl: 3\n",
      "compose.yaml": "services:\n  db:\n    environment:\n      - ROOT_PASSWORD=hunter2\n",
      "package.json": '{ "dependencies": { "kit": "git+https://me:hunter2@example.test/kit" } }',
      "a.py": 'API_KEY = "hunter2"\ndef connect(password: str = "hunter2"): ...\n',
      "b.ts": 'export const token = "hunter2";',
      "C.java": 'class C { C(@Value("${db.password:hunter2}") String p) {} }',
      "note.md": "---\npassword: hunter2\n---\n",
    });
    expect(allOutputOf(root)).not.toContain("hunter2");
    expect(node("db.password")).toBeDefined();
    expect(node("ROOT_PASSWORD")).toBeDefined();
  });
});
