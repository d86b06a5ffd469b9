import { describe, expect, it } from "vitest";
import { lines, routesOf } from "./support.js";

describe("Spring", () => {
  it("gives each controller the mappings that it inherits, under its own prefix", async () => {
    const routes = await routesOf({
      "Crud.java": `@RequestMapping("/base") abstract class Crud {
  @GetMapping({"", "/all"}) void list() {}
  @DeleteMapping("/{id}") void drop() {}
}
@RestController @RequestMapping("/kilns") class Kilns extends Crud { @PostMapping("/drop") void drop() {} }
@RestController class Pots extends Crud { void list() {} }`,
    });
    expect(routes).toEqual(
      lines(`GET /kilns Crud.list
        GET /kilns/all Crud.list
        POST /kilns/drop Kilns.drop
        GET /base Pots.list
        GET /base/all Pots.list
        DELETE /base/{id} Crud.drop`),
    );
  });

  it("reads Kotlin", async () => {
    const routes = await routesOf({
      "Kilns.kt": `const val ROOT = "/api"

@RestController
@RequestMapping(value = ["$ROOT/kilns"], produces = ["text/plain"])
class Kilns(@param:Value($$"\${heat:#{null}}") val heat: Int?) {
  @GetMapping
  fun list() = 1

  @RequestMapping("{id}", method = [RequestMethod.PUT])
  fun save() {}
}
`,
      "Pots.kt": `package kiln

@RestController
@RequestMapping("/pots")
class Pots {
  @GetMapping("/{id}")
  fun show(@PathVariable id: Long) = 1
}

@RestController
@RequestMapping("/lids")
class Lids(val pots: Pots) {
  @PostMapping
  fun add() {}
}
`,
    });
    expect(routes).toEqual(
      lines(`GET /api/kilns Kilns.list
        PUT /api/kilns/{id} Kilns.save
        GET /pots/{id} Pots.show
        POST /lids Lids.add`),
    );
  });

  it("reads Kotlin's router blocks", async () => {
    const routes = await routesOf({
      "Routes.kt": `class Kilns {
  fun list() {}
}

fun routes(kilns: Kilns) = coRouter {
  "/api".nest {
    accept("text/plain").nest {
      GET("/kilns", kilns::list)
    }
    path("/pots").nest {
      POST("/{id}") { ok() }
    }
  }
}

fun other() = GET("/far")
`,
    });
    expect(routes).toEqual(["GET /api/kilns Kilns.list", "POST /api/pots/{id} -"]);
  });
});

describe("ASP.NET Core", () => {
  it("reads attributes, with their tokens, and the conventional pattern", async () => {
    const routes = await routesOf({
      "Program.cs": 'app.MapControllerRoute(name: "default", pattern: "{controller=Home}/{action=Index}/{id?}");',
      "Controllers.cs": `using Microsoft.AspNetCore.Mvc;
[Route("api/[controller]")] public abstract class ApiController : ControllerBase { [HttpGet] public void List() {} }
public class LampsController : ApiController {
  [HttpPut, Route("{id:int}/[action]")] public void LightAsync() {}
  [HttpGet("~/dark")] public void Dark() {}
  [NonAction] public void Help() {}
  private void Hide() {}
}
public class HomeController : Controller { [HttpPost] public void Save() {} }`,
    });
    expect(routes).toEqual(
      lines(`GET /api/Lamps ApiController.List
        PUT /api/Lamps/{id:int}/Light LampsController.LightAsync
        GET /dark LampsController.Dark
        POST /Home/Save/{id?} HomeController.Save`),
    );
  });

  it("follows the groups of minimal APIs into extension methods", async () => {
    const routes = await routesOf({
      "Program.cs": `var app = builder.Build();
var v1 = app.MapGroup("/v1").RequireAuthorization();
v1.MapGroup("lamps").WithTags("a").MapLamps();
v1.MapMethods("/ping", new[] { "HEAD" }, () => 1);`,
      "Lamps.cs": `public static class Lamps {
  public static void MapLamps(this RouteGroupBuilder group) { group.MapGet("/", List); group.MapPut(Save, "{id}"); }
  static void Save() {}
  static void List() {}
}`,
    });
    expect(routes).toEqual(["GET /v1/lamps Lamps.List", "HEAD /v1/ping -", "PUT /v1/lamps/{id} Lamps.Save"]);
  });
});
