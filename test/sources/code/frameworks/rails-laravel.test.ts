import { describe, expect, it } from "vitest";
import { lines, routesOf } from "./support.js";

const controller = (name, ...actions) =>
  `class ${name}Controller\n${actions.map((one) => `def ${one}; end\n`).join("")}end\n`;

describe("Rails", () => {
  it("reads resources, namespaces, concerns and drawn files", async () => {
    const routes = await routesOf({
      "config/routes.rb": `Rails.application.routes.draw do
  root "lamps#index"
  concern(:litten) { post :light, on: :member }
  resources :lamps, only: :show, param: :slug, concerns: :litten, shallow: true do
    get :dark, on: :collection
    resources :wicks, only: %i[index update]
  end
  scope "(:locale)" do
    resource :stock, only: [:new], path: "store"
  end
  %w[a b].each { |letter| match "#{letter}/*rest" => "lamps#show", via: :all }
  get "lamps/index"
  get "old", to: redirect("/")
  namespace(:admin) { draw :admin }
  mount Bills::Engine, at: "/bills"
end`,
      "config/routes/admin.rb": "resources :lamps, only: :destroy\n",
      "bills/config/routes.rb": 'Bills::Engine.routes.draw { get "due", to: "notes#due" }',
      "bills/app/controllers/bills/notes_controller.rb": controller("Bills::Notes", "due"),
      "app/controllers/lamps_controller.rb": controller("Lamps", "index", "show", "light", "dark"),
      "app/controllers/wicks_controller.rb": controller("Wicks", "index", "update"),
      "app/controllers/stocks_controller.rb": controller("Stocks"),
      "app/controllers/admin/lamps_controller.rb": controller("Admin::Lamps", "destroy"),
    });
    expect(routes).toEqual(
      lines(`GET / LampsController.index
        GET /lamps/index LampsController.index
        GET /lamps/:slug LampsController.show
        POST /lamps/:slug/light LampsController.light
        GET /lamps/dark LampsController.dark
        GET /lamps/:lamp_slug/wicks WicksController.index
        PATCH /wicks/:id WicksController.update
        PUT /wicks/:id WicksController.update
        GET (/:locale)/store/new StocksController
        ANY /a/*rest LampsController.show
        ANY /b/*rest LampsController.show
        GET /old -
        DELETE /admin/lamps/:id LampsController.destroy
        GET /bills/due NotesController.due`),
    );
  });

  it("gives an application that is only an API no forms", async () => {
    const routes = await routesOf({
      "config/application.rb": "class App < Rails::Application\n  config.api_only = true\nend",
      "config/routes.rb": "Rails.application.routes.draw { resources :lamps, except: %i[update destroy create] }",
    });
    expect(routes).toEqual(["GET /lamps -", "GET /lamps/:id -"]);
  });
});

describe("Laravel", () => {
  it("reads groups, resources and each way of naming an action", async () => {
    const routes = await routesOf({
      "bootstrap/app.php": "<?php return Application::configure()->withRouting(api: __DIR__.'/../routes/api.php');",
      "routes/api.php": `<?php use App\\Http\\Lamps;
Route::apiResource('shops.lamps', Lamps::class)->except('store', 'update', 'destroy');
Route::prefix('v2')->group(base_path('routes/v2.php'));`,
      "routes/v2.php": "<?php Route::get('/{path}', App\\Http\\Lamps::class)->where('path', '.*');",
      "routes/web.php": `<?php use App\\Http\\Lamps;
Route::group(['prefix' => 'admin', 'namespace' => 'Http'], function () {
    Route::match(['put', 'post'], 'a', 'Lamps@show');
    Route::controller(Lamps::class)->prefix('b')->group(fn () => Route::delete('/', 'index'));
    Route::middleware('auth')->any('c', [Lamps::class, 'index']);
});
Route::view('/about', 'about');
Cache::get('/key', 1);`,
      "app/Http/Lamps.php":
        "<?php namespace App\\Http; class Lamps { function index() {} function show() {} function __invoke() {} }",
    });
    expect(routes).toEqual(
      lines(`GET /api/shops/{shop}/lamps Lamps.index
        GET /api/shops/{shop}/lamps/{lamp} Lamps.show
        GET /api/v2/{path:.*} Lamps.__invoke
        PUT /admin/a Lamps.show
        POST /admin/a Lamps.show
        DELETE /admin/b Lamps.index
        ANY /admin/c Lamps.index
        GET /about -`),
    );
  });
});
