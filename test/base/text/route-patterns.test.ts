// biome-ignore-all lint/suspicious/noTemplateCurlyInString: this is how a route shows an unknown part
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { routesServing, shapeOfRoute } from "../../../src/base/text/route-patterns.js";

const serving = (request, ...routes) => {
  const read = (text) => ({ route: text.split(" ").at(-1), method: text.split(" ").at(-2) });
  return routesServing(read(request).route, read(request).method, routes, read);
};

describe("the routes that serve a URL", () => {
  it.each([
    "<path:name>",
    "{name:path}",
    "*name",
    "*",
    "**",
    "{name...}",
    "{**name}",
    "[...name]",
    ":name(.*)",
    "{n:.*}",
  ])("lets the catch-all %s take several segments", (rest) =>
    expect(serving("/maps/north/bay.png", `/maps/${rest}`, "/maps/:one")).toEqual([`/maps/${rest}`]),
  );

  it.each(["/maps/{id?}", "/maps/:id?", "/maps(/:id)", "/maps{/:id}", "/maps/[[...id]]", "/maps/{id=1}"])(
    "lets the end of %s be left out",
    (route) => expect([...serving("/maps", route), ...serving("/maps/7/", route)]).toEqual([route, route]),
  );

  it("prefers a literal to a parameter, a parameter to a catch-all, and a method to any", () => {
    const routes = ["GET /maps/*", "GET /maps/:id", "GET /maps/new", "ANY /maps/new"];
    expect(serving("GET /maps/new", ...routes)).toEqual(["GET /maps/new"]);
    expect(serving("PUT /maps/new", ...routes)).toEqual(["ANY /maps/new"]);
    expect(serving("GET /maps/7", ...routes)).toEqual(["GET /maps/:id"]);
    expect(serving("GET /maps/{map}", ...routes)).toEqual(["GET /maps/:id"]);
  });

  it("keeps to a parameter's type, and to the text around it", () => {
    const routes = ["/maps/{id:int}", "/maps/{name}", "/maps/{name}.png", "/maps:search"];
    expect(serving("/maps/7", ...routes)).toEqual(["/maps/{id:int}"]);
    expect(serving("/maps/bay", ...routes)).toEqual(["/maps/{name}"]);
    expect(serving("/maps/bay.png", ...routes)).toEqual(["/maps/{name}.png"]);
    expect(serving("/mapsX", ...routes)).toEqual([]);
  });

  it("sees past a format and an unknown prefix, but never answers with a route that takes everything", () => {
    expect(serving("/maps.json", "/maps")).toEqual(["/maps"]);
    expect(serving("/api/v1/maps/7", "${prefix}/maps/:id", "${prefix}/:id", "/*")).toEqual(["${prefix}/maps/:id"]);
    expect(serving("/other", "${prefix}/:id", "/*")).toEqual([]);
  });

  it("gives one shape to one route in two notations", () => {
    expect(shapeOfRoute("/maps/<int:id>/pins/:pin/")).toBe(shapeOfRoute("/maps/{map}/pins/[pin]"));
  });

  it("finds any route by its own text, however it is punctuated", () => {
    const route = fc.string({ unit: fc.constantFrom(..."/a:*(){}[]<>$?.\\^") });
    fc.assert(
      fc.property(route, (text) => serving(`/${text}`, `/${text}`).length === 1),
      { seed: 1 },
    );
  });
});
