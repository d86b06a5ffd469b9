// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the sources that are read
import { describe, expect, it } from "vitest";
import { extracted } from "../support.js";

/** "line -> what is covered", for each request. */
async function requestsOf(files) {
  const { nodes, edges } = await extracted(files);
  const titleOf = (id) => nodes.find((node) => node.id === id).title;
  return edges
    .filter(({ type, metadata }) => type === "COVERS" && metadata.request)
    .map(({ src, dst }) => `${titleOf(src)} -> ${titleOf(dst)}`)
    .sort();
}

describe("a test that requests a route", () => {
  it("covers its handler, by a URL, a helper's path or a name", async () => {
    const covered = await requestsOf({
      "app.py": `app = Flask(__name__)
@app.get("/pots/<id>")
def show(id): ...
@app.get("/pots/new")
def form(): ...
@app.post("/pots/<id>")
def save(id): ...
`,
      "tests/paths.py": 'ROOT = "/pots"\ndef pot(id):\n    return f"{ROOT}/{id}"\n',
      "tests/test_app.py": `import paths
def send(client): client.post(paths.pot(1))
def test_show(client, id): client.get(f"/pots/{id}?full=1")
def test_form(client): client.get(url_for("form"))
def test_save(client): send(client)
def test_none(client): client.delete("/pots/1"); client.get("https://far.away/pots/1"); seen.get("key")
`,
    });
    expect(covered).toEqual(["test_form -> form", "test_save -> save", "test_show -> show"]);
  });

  it.each([
    ["a.test.js", 'it("t", () => request(app).put(`/pots/${id}`));'],
    ["a.test.js", 'it("t", () => app.request("/pots/1", { method: "PUT" }));'],
    ["a.test.js", 'it("t", () => app.inject({ method: "PUT", url: "/pots/1" }));'],
    ["a_test.go", 'package a\nfunc TestT(t *testing.T) { httptest.NewRequest(http.MethodPut, s.URL+"/pots/1", nil) }'],
    ["src/test/ATest.java", 'class ATest { @Test void t() { mvc.perform(put("/pots/{id}", 1)); } }'],
    ["src/test/ATest.java", 'class ATest { @Test void t() { client.put().uri("/pots/1").exchange(); } }'],
    ["tests/ATest.php", '<?php class ATest { function testT() { $this->putJson("/pots/{$pot->id}"); } }'],
    ["tests/ATests.cs", 'class ATests { [Fact] public void T() { client.PutAsJsonAsync($"pots/{id}", pot); } }'],
    ["test/a_test.rb", 'class ATest\n  test "t" do\n    put "/pots/#{id}.json"\n  end\nend'],
  ])("is found in %s: %s", async (path, text) => {
    const app = 'function save() {}\nfunction show() {}\napp.put("/pots/:id", save);\napp.get("/pots/:id", show);';
    expect(await requestsOf({ "app.js": app, [path]: text })).toEqual([expect.stringMatching(/ -> save$/)]);
  });

  it("knows the helpers of Rails, and the actions of a controller's test", async () => {
    const covered = await requestsOf({
      "config/routes.rb":
        "Rails.application.routes.draw { namespace(:shop) { resources :pots, only: %i[index create] } }",
      "app/controllers/shop/pots_controller.rb": "class Shop::PotsController\ndef index; end\ndef create; end\nend",
      "test/integration/a_test.rb": 'class ATest\n  test "adds" do\n    post shop_pots_path\n  end\nend',
      "test/controllers/shop/pots_controller_test.rb": 'class BTest\n  test "lists" do\n    get :index\n  end\nend',
    });
    expect(covered).toEqual(["ATest.adds -> PotsController.create", "BTest.lists -> PotsController.index"]);
  });
});
