// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the sources that are read
import { describe, expect, it } from "vitest";
import { lines, routesOf } from "./support.js";

describe("Express and its like", () => {
  it("follows routers out of factories and fields, and into functions", async () => {
    const routes = await routesOf({
      "made.ts": "export function makeRouter() { return Router(); }",
      "cats.ts": `import { makeRouter } from "./made";
function list() {}
export const cats = makeRouter();
cats.get(["/", "/all"], (req, res) => {});
export class Dogs {
  router = Router();
  constructor() { this.router.post("/bark", this.bark.bind(this)); }
  bark() {}
}
export default function birds(router, at) { router.get(at + "/nests", list); }
export function fish() { const r = Router(); r.put("/:id", () => {}); return r; }`,
      "app.ts": `import birds, { cats, Dogs, fish } from "./cats";
const app = express();
const v1 = express.Router();
const tank = fish();
v1.use("/cats", guard, cats).use("/dogs", new Dogs().router);
v1.use(guard, tank);
birds(v1, "/birds");
app.use("/v1", v1);`,
    });
    expect(routes).toEqual(
      lines(`GET /v1/cats/ -
        GET /v1/cats/all -
        POST /v1/dogs/bark Dogs.bark
        GET /v1/birds/nests list
        PUT /v1/:id -`),
    );
  });

  it("shows a prefix that it cannot resolve", async () => {
    const routes = await routesOf({
      "a.js": 'const router = Router();\nrouter.get("/a", () => {});\nmodule.exports = router;',
      "b.js": 'const router = Router();\nrouter.get("/b", () => {});\nexports.b = router;',
      "app.js": `const { b } = require("./b");
const app = express();
app.use(settings.base, b);
for (const name of names()) app.use("/" + name, require(name));`,
    });
    expect(routes).toEqual(["GET ${prefix}/a -", "GET ${settings.base}/b -"]);
  });

  it("puts the routers of a list of objects where the list is mounted", async () => {
    const routes = await routesOf({
      "cats.ts": `export class Cats { path = "/cats"; router = Router();
  add() { this.router.get(this.path + "/:id", () => {}); } }`,
      "app.ts":
        'const app = express();\nexport function serve(all) { all.forEach((one) => app.use("/api", one.router)); }',
    });
    expect(routes).toEqual(["GET /api/cats/:id -"]);
  });

  it("reads Hono, Koa and Fastify", async () => {
    const routes = await routesOf({
      "hono/books.ts": 'export default new Hono().basePath("/books").get("/", (c) => 1).on(["PUT"], "/:id", (c) => 1);',
      "hono/app.ts": 'import books from "./books";\nconst app = new Hono();\napp.route("/shop", books);',
      "koa.js": `const app = new Koa(), pens = new Router({ prefix: "/pens" });
pens.del("one", "/:id", drop);
function drop() {}
app.use(pens.routes());`,
      "fastify/inks.js": 'export default async function (f) { f.get("/inks", { schema }, async (request) => 1); }',
      "fastify/app.js": `import inks from "./inks.js";
const server = Fastify();
server.register(inks, { prefix: "/v2" });
server.route({ method: "POST", url: "/mix", handler: mix });
function mix() {}`,
    });
    expect(routes).toEqual(
      lines(`GET /shop/books/ -
        PUT /shop/books/:id -
        DELETE /pens/:id drop
        GET /v2/inks -
        POST /mix mix`),
    );
  });

  it("takes no request of a client for a route", async () => {
    const client = `import api from "./api";
function done(data) {}
export const load = (http, body) => [api.get("/a", done), http.post("/b", body), server.get("/c", { retry: 1 })];`;
    expect(await routesOf({ "api.js": "export default axios.create();", "client.js": client })).toEqual([]);
  });
});

describe("NestJS", () => {
  it("joins the global prefix, the version, the module and the controller", async () => {
    const routes = await routesOf({
      "main.ts": `import { NestFactory } from "@nestjs/core";
const app = await NestFactory.create(Root);
app.setGlobalPrefix("api", { exclude: ["health"] });
app.enableVersioning({ type: VersioningType.URI, defaultVersion: "1" });`,
      "root.ts": `import { Module } from "@nestjs/common";
import { Boats } from "./boats";
@Module({ controllers: [Boats] }) class Fleet {}
@Module({ imports: [RouterModule.register([{ path: "port", children: [{ path: "fleet", module: Fleet }] }])] })
class Root {}`,
      "names.ts": 'export enum Paths { Boats = "boats" }',
      "boats.ts": `import { Controller, Get } from "@nestjs/common";
import { Paths } from "./names";
abstract class Listing { @Get() list() {} }
@Controller(Paths.Boats)
export class Boats extends Listing {
  @Version("2")
  // Moors it.
  @Post([":id/moor"]) moor() {}
}
@Controller({ path: "health", version: VERSION_NEUTRAL }) class Health { @All() check() {} }`,
    });
    expect(routes).toEqual(
      lines(`GET /api/v1/port/fleet/boats Listing.list
        POST /api/v2/port/fleet/boats/:id/moor Boats.moor
        ANY /health Health.check`),
    );
  });
});

describe("Next.js", () => {
  it("takes routes from the paths of files, in a package that depends on it", async () => {
    const routes = await routesOf({
      "web/package.json": '{ "dependencies": { "next": "15" } }',
      "web/next.config.js": 'module.exports = { basePath: "/shop" };',
      "web/src/app/(staff)/api/[id]/route.ts":
        "export const GET = guard(async () => 1);\nfunction save() {}\nexport { save as PUT };\nconst POST = 1;",
      "web/src/app/page.tsx": "export default function Home() {}",
      "web/src/app/_parts/page.tsx": "export default function Hidden() {}",
      "web/src/pages/api/old/index.ts": "export default function old() {}",
      "web/src/pages/_app.tsx": "export default function App() {}",
      "other/package.json": "{}",
      "other/pages/about.tsx": "export default function About() {}",
    });
    expect(routes).toEqual(
      lines(`GET /shop/api/[id] GET
        PUT /shop/api/[id] save
        GET /shop/ Home
        ANY /shop/api/old old`),
    );
  });
});
