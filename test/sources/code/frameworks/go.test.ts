// biome-ignore-all lint/suspicious/noTemplateCurlyInString: this is how a route shows an unknown part
import { describe, expect, it } from "vitest";
import { lines, routesOf } from "./support.js";

const module = { "go.mod": "module mill\n" };

describe("Go", () => {
  it("follows gin's groups into other packages, and through fields", async () => {
    const routes = await routesOf({
      ...module,
      "sacks/routes.go": `package sacks
import "github.com/gin-gonic/gin"
type API struct{}
func (a *API) List(c *gin.Context) {}
func (a *API) Add() gin.HandlerFunc { return nil }
func Register(group *gin.RouterGroup, api *API) {
	group.GET("", guard, api.List)
	group.Group("/new").Use(guard).Handle(http.MethodPost, "/:id", api.Add())
}
func Plugin(group *gin.RouterGroup) { group.Any("/x", func(c *gin.Context) {}) }`,
      "main.go": `package main
import ("github.com/gin-gonic/gin"; "mill/sacks")
const base = "/v1"
type server struct{ v1 *gin.RouterGroup }
func main() { s := &server{v1: gin.Default().Group(base)}; s.routes() }
func (s *server) routes() { sacks.Register(s.v1.Group("/sacks"), nil) }`,
    });
    expect(routes).toEqual(
      lines(`GET /v1/sacks API.List
        POST /v1/sacks/new/:id API.Add
        ANY \${prefix}/x -`),
    );
  });

  it("reads chi's nested and mounted routers, and a helper once for each call", async () => {
    const routes = await routesOf({
      ...module,
      "main.go": `package main
import "github.com/go-chi/chi/v5"
func show(w http.ResponseWriter, r *http.Request) {}
func weigh(w http.ResponseWriter, r *http.Request) {}
func admin() http.Handler { r := chi.NewRouter(); r.With(guard).Delete("/all", drop); return logged(r) }
func read(r chi.Router, path string, h http.HandlerFunc) { r.Get(path, h) }
func main() {
	r := chi.NewRouter()
	r.Route("/sacks", func(r chi.Router) {
		r.Group(func(r chi.Router) { r.Get("/{id}", show) })
		read(r, "/weight", weigh)
	})
	r.Mount("/admin", admin())
	client.Get("/far", &out)
	r.Header.Get("Accept")
}`,
    });
    expect(routes).toEqual(["DELETE /admin/all -", "GET /sacks/weight weigh", "GET /sacks/{id} show"]);
  });

  it("reads the patterns of net/http, under what is stripped from them", async () => {
    const routes = await routesOf({
      ...module,
      "main.go": `package main
type files struct{}
func (f files) ServeHTTP(w http.ResponseWriter, r *http.Request) {}
func add(w http.ResponseWriter, r *http.Request) {}
func logged(next http.Handler) http.Handler { return next }
func main() {
	api := http.NewServeMux()
	api.Handle("POST mill.example/sacks", logged(http.HandlerFunc(add)))
	api.Handle("/lost", logged(other.Thing))
	api.HandleFunc(fmt.Sprintf("%s /bins/{id}", "PUT"), func(w http.ResponseWriter, r *http.Request) {})
	http.Handle("/api/", http.StripPrefix("/api", api))
	http.Handle("GET /files/{path...}", files{})
}`,
    });
    expect(routes).toEqual(
      lines(`POST /api/sacks add
        ANY /api/lost -
        PUT /api/bins/{id} -
        GET /files/{path...} files.ServeHTTP`),
    );
  });
});
