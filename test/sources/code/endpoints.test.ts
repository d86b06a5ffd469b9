import { describe, expect, it } from "vitest";
import { extracted } from "./support.js";

const contract = `openapi: 3.0.3
paths:
  /orders/{order_id}:
    parameters: []
    get:
      operationId: getOrder
      summary: Fetches one
      tags: [order]
    delete:
      operationId: dropOrder
      tags: [order]
`;

describe("endpoints", () => {
  it("joins an operation to the controller, never to a service or a client of the same name", async () => {
    const { endpoints, edges, links, node } = await extracted({
      "api.yaml": contract,
      "OrderService.java": "class OrderService { void getOrder() {} void dropOrder() {} }",
      "OrderController.java": "@RestController class OrderController implements OrderApi { void getOrder() {} }",
      "ui/orders.ts": "export function getOrder() {} export function dropOrder() {}",
    });
    expect(endpoints()).toEqual(["DELETE /orders/{order_id} -", "GET /orders/{order_id} OrderController.getOrder()"]);
    expect(links("EXPOSES")).toEqual([
      "OrderController -> OrderController.getOrder()",
      "order -> DELETE /orders/{order_id}",
      "order -> OrderController.getOrder()",
    ]);
    const handler = node("OrderController.getOrder()");
    expect(handler.text).toContain("Fetches one");
    expect(
      edges.find(({ src, dst }) => src === "shop openapi tags openapi-tag:order" && dst === handler.id).metadata,
    ).toEqual({
      line: 5,
      http_method: "GET",
      path: "/orders/{order_id}",
      operation_id: "getOrder",
      contract: "api.yaml:5",
    });
  });

  it("makes one endpoint of an operation and the route that serves it", async () => {
    const { endpoints } = await extracted({
      "api.yaml": contract,
      "app.js": 'function show() {}\napp.get("/orders/:id", show);\napp.delete("/orders/:id", () => {});',
    });
    expect(endpoints()).toEqual(["DELETE /orders/{order_id} -", "GET /orders/{order_id} show"]);
  });

  it("reads Swagger in JSON, and paths kept in other files", async () => {
    const { endpoints } = await extracted({
      "swagger.json": JSON.stringify({
        swagger: "2.0",
        basePath: "/v1",
        paths: { "/a": { get: {} }, "/b": { $ref: "paths/b.yaml" } },
      }),
      "paths/b.yaml": "post:\n  operationId: addB\n",
    });
    expect(endpoints()).toEqual(["GET /v1/a -", "POST /v1/b -"]);
  });

  it("reads Spring mappings under their class's, and not a client's", async () => {
    const { endpoints, links } = await extracted({
      "Books.java": `@RestController @RequestMapping(Books.ROOT) class Books {
  static final String ROOT = "/books";
  @GetMapping void list() {}
  @PostMapping(path = "{id}", produces = "text/plain") void edit() {}
  @RequestMapping(value = "/find", method = {RequestMethod.GET, RequestMethod.PUT}) void find() {}
}
@FeignClient interface Remote { @GetMapping("/far") void far(); }
interface PingApi { @GetMapping("/ping") void ping(); }
class Ping implements PingApi { public void ping() {} }`,
    });
    expect(endpoints()).toEqual([
      "GET /books Books.list()",
      "GET /books/find Books.find()",
      "GET /ping Ping.ping()",
      "POST /books/{id} Books.edit()",
      "PUT /books/find -",
    ]);
    expect(links("CALLS")).toEqual(["PUT /books/find -> Books.find()"]);
  });

  it("reads Express routes under their mounts, and not the calls of a client or a test", async () => {
    const { endpoints, links } = await extracted({
      "books.js": `const r = require("express").Router();
function list() {}
function save() {}
r.get("/", guard, wrap(list));
r.route("/:id")
  .put((req, res) => {
    save();
  })
  .delete(() => {});
module.exports = r;`,
      "app.js": `const app = express();
app.use("/api/books", require("./books"));
app.get("view engine");
axios.get("/far", options);
cache.get("/key", () => {});`,
      "test/app.js": 'app.get("/fake", () => {});',
    });
    expect(endpoints()).toEqual(["DELETE /api/books/:id -", "GET /api/books/ list", "PUT /api/books/:id -"]);
    expect(links("CALLS")).toContain("PUT /api/books/:id -> save");
    expect(links("EXPOSES")).toContain("books.js -> PUT /api/books/:id");
  });

  it.each([
    'for (const r of [cats, dogs]) app.use("/v1", r);',
    'const all = [cats, dogs] as const;\nall.forEach((r: Router) => app.use("/v1", r));',
    'const all = [{ at: "/v1", r: cats }, { "at": "/v1", r: dogs }];\nall.forEach(one => { app.use(one.at, one.r); });',
    'export const all = [{ at: "/v1", r: cats }, { at: "/v1", r: dogs }];\n' +
      "for (const { at, r: its } of all) app.use(at, its);",
    'function mount() {\n  [["/v1", cats], ["/v1", dogs]].forEach(function ([at, r]) { app.use(at, r); });\n}',
    'for (const each of unknown()) {\n  app.use("/v1", cats);\n  app.use("/v1", dogs);\n}',
  ])("keeps the prefix of Express routers that are mounted in a loop: %s", async (loop) => {
    const routers = ["cats", "dogs"].map((name) => `const ${name} = Router();\n${name}.get("/${name}", () => {});`);
    const { endpoints } = await extracted({ "app.ts": [...routers, "const app = express();", loop].join("\n") });
    expect(endpoints()).toEqual(["GET /v1/cats -", "GET /v1/dogs -"]);
  });

  it.each([
    'for module in (cats, dogs):\n    app.include_router(module.router, prefix="/v1")',
    'ALL = [cats.router, dogs.router]\ndef make():\n    for one in ALL:\n        app.include_router(one, prefix="/v1")',
    'for one, at in [(cats.router, "/v1"), (dogs.router, "/v1")]:\n    app.register_blueprint(one, url_prefix=at)',
  ])("keeps the prefix of Python routers that are mounted in a loop: %s", async (loop) => {
    const module = (name) => `router = APIRouter()\n@router.get("/${name}")\ndef ${name}(): ...\n`;
    const { endpoints } = await extracted({
      "cats.py": module("cats"),
      "dogs.py": module("dogs"),
      "main.py": `import cats, dogs\napp = FastAPI()\n${loop}\n`,
    });
    expect(endpoints()).toEqual(["GET /v1/cats cats", "GET /v1/dogs dogs"]);
  });

  it("reads FastAPI and Flask routes under their prefixes", async () => {
    const { endpoints } = await extracted({
      "books.py":
        'router = APIRouter(prefix="/books")\n@router.get("/{id}")\ndef show(id): ' +
        '...\n@mock.patch("a.b")\ndef other(): ...\n',
      "main.py":
        'import books\nROOT = "/v1"\napp = FastAPI()\napp.include_router(books.router, prefix=f"{ROOT}/shop")\n',
      "site.py": `bp = Blueprint("a", __name__, url_prefix="/old")
@bp.route("/login", methods=["POST"])
def login(): ...
@app.route("/")
def home(): ...
def about(): ...
app.add_url_rule("/about", view_func=about)
app.register_blueprint(bp, url_prefix="/auth")
`,
    });
    expect(endpoints()).toEqual([
      "GET / home",
      "GET /about about",
      "GET /v1/shop/books/{id} show",
      "POST /auth/login login",
    ]);
  });
});
