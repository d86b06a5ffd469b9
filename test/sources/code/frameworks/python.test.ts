import { describe, expect, it } from "vitest";
import { lines, routesOf } from "./support.js";

describe("Django", () => {
  it("reads included patterns, regular expressions and the verbs of views", async () => {
    const routes = await routesOf({
      "site/settings.py": 'ROOT_URLCONF = "site.urls"\n',
      "site/__init__.py": "",
      "site/urls.py": `from django.urls import include, path
from kilns import urls as kiln_urls, views
inner = [path("hot/", login_required(views.hot))]
urlpatterns = [path("a/", include("kilns.urls")), path("b/", include((inner, "b")))]
urlpatterns += [path("c/", include([path("fire/", views.fire)]))]
if settings.BASE:
    urlpatterns = [path(settings.BASE, include(urlpatterns))]
`,
      "kilns/__init__.py": "",
      "kilns/urls.py": `from django.urls import path, re_path
from .views import *
urlpatterns = [re_path(r"^(?P<year>[0-9]{4})/(?P<rest>.*)$", Log.as_view())]
urlpatterns.append(path("<int:pk>/", csrf_exempt(Edit.as_view())))
`,
      "kilns/views.py": `from django.views.decorators.http import require_POST
def hot(request): ...
@require_POST
def fire(request): ...
class Log(View):
    def get(self): ...
    def delete(self): ...
class Edit(generic.UpdateView):
    def form_valid(self): ...
`,
    });
    expect(routes).toEqual(
      lines(`ANY /b/hot/ hot
        POST /c/fire/ fire
        GET /a/<year>/<path:rest> Log.get
        DELETE /a/<year>/<path:rest> Log.delete
        GET /a/<int:pk>/ Edit
        POST /a/<int:pk>/ Edit.form_valid`),
    );
  });

  it("reads the routers, view sets and actions of the REST framework", async () => {
    const routes = await routesOf({
      "views.py": `from rest_framework import viewsets
class Firing:
    @action(detail=True, methods=["post"], url_path="light")
    def fire(self): ...
class Kilns(Firing, viewsets.ReadOnlyModelViewSet):
    lookup_field = "slug"
    def create(self): ...
class Pots(viewsets.ModelViewSet):
    http_method_names = ["delete"]
@api_view(["GET", "PUT"])
def heat(request): ...
`,
      "urls.py": `from django.urls import include, path
import views
router = DefaultRouter()
router.register(r"kilns", views.Kilns)
bare = SimpleRouter(trailing_slash=False)
bare.register("pots", views.Pots)
admin.site.register(Kiln, KilnAdmin)
urlpatterns = [path("api/", include(router.urls)), path("heat", views.heat), *bare.urls]
`,
    });
    expect(routes).toEqual(
      lines(`GET /api/kilns/ Kilns
        POST /api/kilns/ Kilns.create
        GET /api/kilns/<slug>/ Kilns
        POST /api/kilns/<slug>/light/ Firing.fire
        DELETE /pots/<pk> Pots
        GET /heat heat
        PUT /heat heat`),
    );
  });
});

describe("FastAPI and Flask", () => {
  it("reads routers that are given by keyword, made by a function, or in a mounted application", async () => {
    const routes = await routesOf({
      "looms.py": `def make():
    router = APIRouter(prefix="/looms")
    @router.get(path="")
    def looms(): ...
    return router
`,
      "main.py": `from looms import make
class Settings(BaseSettings):
    ROOT: str = "/v1"
settings = Settings()
def create():
    app, = [FastAPI()]
    inner = FastAPI()
    inner.include_router(router=make(), prefix=settings.ROOT)
    app.mount("/mill", inner)
`,
    });
    expect(routes).toEqual(["GET /mill/v1/looms make.looms"]);
  });

  it("reads method views, nested blueprints and resources", async () => {
    const routes = await routesOf({
      "app.py": `app = Flask(__name__)
outer = Blueprint("outer", __name__, url_prefix="/mill")
inner = Blueprint("inner", __name__, url_prefix="/spools")
class Spool(MethodView):
    def get(self): ...
    def post(self): ...
view = Spool.as_view("spool")
inner.add_url_rule("/", view_func=view)
inner.add_url_rule("/<id>", view_func=view, methods=["GET"])
outer.register_blueprint(inner)
app.register_blueprint(outer)
class Yarn(Resource):
    def put(self): ...
api = Api(outer)
api.add_resource(Yarn, "/yarn")
`,
    });
    expect(routes).toEqual(
      lines(`GET /mill/spools/ Spool.get
        POST /mill/spools/ Spool.post
        GET /mill/spools/<id> Spool.get
        PUT /mill/yarn Yarn.put`),
    );
  });
});
