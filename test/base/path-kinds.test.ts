import { expect, test } from "vitest";
import { kindOfPath } from "../../src/base/path-kinds.js";

const PATHS = {
  product: `src/main/java/com/example/Kiln.java src/main/java/org/acme/test/Runner.java src/com/example/Kiln.java
    app/src/commonMain/kotlin/org/samples/Kiln.kt src/contest/latest.py spec/openapi.yaml src/i18n/index.ts
    resources/views/vendor/mail.blade.php django/db/migrations/loader.py app/messages/send.py src/Contests/Prize.cs
    templates/page.ftl requirements.txt`,
  test: `src/test/java/com/example/KilnTest.java spec/models/kiln_spec.rb Kiln.UnitTests/Door.cs kiln_test.go
    app/src/androidTest/Door.kt src/kiln.e2e-spec.ts tests/Feature/KilnTest.php Tests/KilnTests/Door.swift`,
  vendored: "vendor/kiln/door.go src/third_party/zlib.c src/Web/wwwroot/lib/jquery.js",
  generated: "dist/kiln.js api/kiln.pb.go Migrations/20240101_Door.Designer.cs lib/kiln.g.dart yarn.lock",
  locale: "config/locales/en.yml lang/pt_BR/auth.php src/i18n/de.ts po/fr.po res/values-de/strings.xml",
  migration: "db/migrate/20240101_add_door.rb shop/migrations/0001_initial.py db/V1_2__door.sql",
  example: "examples/fire.py benches/heat.rs src/Door.stories.tsx",
  documentation: "README docs/conf.py src/kiln/NOTES.md",
};

test.each(Object.entries(PATHS))("%s paths", (kind, paths) => {
  const all = paths.split(/\s+/);
  expect(all.map((path) => [path, kindOfPath(path)])).toEqual(all.map((path) => [path, kind]));
});
