// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the sources that are read
import { describe, expect, it } from "vitest";
import { extracted } from "../support.js";

describe("settings", () => {
  it.each([
    ["a.rb", 'ENV["HEAT"]\nENV.fetch("HEAT", 1)\nENV["HEAT"] = "1"\n# ENV["HEAT"]\n'],
    ["a.php", "<?php env('HEAT');\n$_ENV['HEAT'];\n$job->env('other');"],
    ["a.cs", 'builder.Configuration["HEAT"];\nconfig.GetValue<int>("HEAT");\nrows["HEAT"];'],
    ["a.kt", 'val a = System.getenv("HEAT")\nclass B(@Value("\\${HEAT}") val b: Int)\n'],
    [
      "a.py",
      'env.int("HEAT")\nread_env("HEAT")\nos.environ["HEAT"] = "1"\nmonkeypatch.setenv("HEAT", "1")\n"os.getenv(HEAT)"',
    ],
    ["a.go", 'package a; type C struct { Heat int `env:"HEAT"` }\nfunc f(cfg C) { g(cfg.Heat)\ng(cfg.Other) }'],
  ])("finds the two reads in %s, and no write", async (path, text) => {
    const { reads } = await extracted({ [path]: text });
    expect(reads()).toEqual([`HEAT ${path}:1`, `HEAT ${path}:2`]);
  });

  it.each([
    [
      "kiln.fire.heat",
      "config/kiln.php",
      "<?php return ['fire' => ['heat' => env('HEAT')]];",
      "a.php",
      "<?php function f() { config('kiln.fire'); }",
    ],
    ["KILN_HEAT", "site/settings.py", 'KILN_HEAT = int(os.getenv("HEAT"))', "a.py", "def f(): settings.KILN_HEAT"],
    [
      "kiln.heat",
      "kiln.ts",
      'registerAs("kiln", () => ({ heat: process.env.HEAT }));',
      "a.ts",
      'function f() { config.get<number>("kiln.heat"); }',
    ],
    [
      "x.kiln.heat",
      "config/application.rb",
      'config.x.kiln.heat = ENV["HEAT"]',
      "a.rb",
      "def f\n  Rails.configuration.x.kiln.heat\nend",
    ],
    ["kiln.heat", "application.yml", "kiln:\n  heat: ${HEAT}", "a.js", 'function f() { config.get("kiln.heat"); }'],
  ])("leads from a variable, through %s in %s, to its reader", async (key, declaring, declared, reading, read) => {
    const { links } = await extracted({ [declaring]: declared, [reading]: read });
    expect(links("READS")).toEqual(expect.arrayContaining([`${key} -> HEAT`, `f -> ${key}`]));
  });

  it("takes a field of Pydantic's settings for the variable that fills it", async () => {
    const { reads } = await extracted({
      "a.py": 'class S(BaseSettings):\n    model_config = dict(env_prefix="kiln_")\n    heat: int\n',
      "b.py": "get_settings().heat\nsettings.other\n",
    });
    expect(reads()).toEqual(["KILN_HEAT a.py:3", "KILN_HEAT b.py:1"]);
  });

  it("joins a key of .NET's to its place in appsettings.json", async () => {
    const { links, node } = await extracted({
      "appsettings.json": '{ "Kiln": { "Heat": 1 }, "ConnectionStrings": { "Pots": "" } }',
      "A.cs": 'class A { void F() { configuration.GetSection("Kiln"); configuration.GetConnectionString("Pots"); } }',
    });
    expect(links("READS")).toEqual(expect.arrayContaining(["A.F() -> Kiln.Heat", "A.F() -> ConnectionStrings.Pots"]));
    expect(node("Kiln.Heat").metadata.canonical_name).toBe("Kiln:Heat");
  });
});
