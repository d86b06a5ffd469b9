import { describe, expect, it } from "vitest";
import { extracted } from "../support.js";

const contract = (title, head = "", ...paths) =>
  [`openapi: 3.1.0\ninfo: { title: ${title} }\n${head}\npaths:`, ...paths.map((path) => `  ${path}: { get: {} }`)].join(
    "\n",
  );
const app = (name, ...paths) =>
  `function ${name}() {}\n${paths.map((path) => `app.get("${path}", ${name});`).join("\n")}`;

async function contractsOf(files) {
  const { nodes } = await extracted(files);
  return nodes
    .filter(({ metadata }) => metadata.route)
    .map(({ title, metadata }) => `${title} ${metadata.contract?.replace(/:\d+/, "") ?? "none"}`)
    .sort();
}

describe("OpenAPI", () => {
  it.each([
    ['servers: [{ url: "https://a.example/api/v1/" }]', "/api/v1/items"],
    ['servers: [{ url: /x }, { url: "{scheme}://{host}/{v}", variables: { v: { default: v2 } } }]', "/v2/items"],
    ["servers: [{ url: /gateway/v1 }]", "/v1/items"],
    ["servers: [{ url: /gateway }]", "/items"],
  ])("joins an operation under %s to %s", async (servers, route) => {
    const files = { "api.yaml": contract("a", servers, "/items"), "app.js": app("list", route) };
    expect(await contractsOf(files)).toEqual(["list api.yaml"]);
  });

  it("finds where a contract with no server is mounted", async () => {
    const files = { "api.yaml": contract("a", "", "/a", "/b", "/c"), "app.js": app("list", "/v1/a", "/v1/b", "/v1/c") };
    expect(await contractsOf(files)).toEqual(["GET /v1/b api.yaml", "GET /v1/c api.yaml", "list api.yaml"]);
  });

  it("follows references to path items and operations, and none in a circle", async () => {
    const { endpoints } = await extracted({
      "api.yaml": `openapi: 3.1.0
paths:
  /a: { $ref: "#/components/pathItems/A" }
  /b/{id}: { $ref: "more/paths.yaml#/~1b~1%7Bid%7D" }
  /c: { $ref: "#/paths/~1c" }
  /d: { servers: [{ url: /own }], get: {} }
components: { pathItems: { A: { put: {} } } }`,
      "more/paths.yaml": "/b/{id}:\n  post:\n    $ref: add.yaml\n",
      "more/add.yaml": "summary: Adds\nresponses:\n  200: {}\n",
    });
    expect(endpoints()).toEqual(["GET /own/d -", "POST /b/{id} -", "PUT /a -"]);
  });

  it.each(["SERVICE/openapi.yaml", "specs/SERVICE.yaml"])(
    "keeps two services apart, with contracts at %s",
    async (at) => {
      const [bakery, dairy] = ["bakery", "dairy"].map((name) => at.replace("SERVICE", name));
      const found = await contractsOf({
        [bakery]: contract("bakery", "", "/items", "/prices"),
        [dairy]: contract("dairy", "", "/items"),
        "bakery/app.js": app("loaves", "/items"),
        "dairy/app.js": `${app("cheeses", "/items")}\n${app("prices", "/prices")}`,
      });
      expect(found).toEqual([`GET /prices ${bakery}`, `cheeses ${dairy}`, `loaves ${bakery}`, "prices none"]);
    },
  );

  it("makes one endpoint of two copies of a contract", async () => {
    const copy = contract("a", "", "/items", "/gone");
    const found = await contractsOf({ "a/api.yaml": copy, "b/api.yaml": copy, "b/app.js": app("list", "/items") });
    expect(found).toEqual(["GET /gone a/api.yaml", "list b/api.yaml"]);
  });
});
