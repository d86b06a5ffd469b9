import { expect, test } from "vitest";
import { withoutBoilerplate } from "../../../src/query/ranking/boilerplate.js";

const PACKAGES = ["oak", "elm", "ash", "fir", "yew", "box"];
const REPORT = "Fines are charged twice\n\n### What happened\nTwo rows appear.\n";

test.each([
  ["with colons", (name) => `${name}: 1.2.3`],
  ["in columns", (name) => `${name}          0.14.0`],
  ["as requirements", (name) => `${name}==2.0`],
  ["as a tree", (name) => `├── @wood/${name}@4.1.0`],
  ["that are missing", (name) => `${name}: None\r`],
])("a section of versions %s goes, with its heading", (_, lineOf) => {
  const versions = `### Output of print_setup()\n${PACKAGES.map(lineOf).join("\n")}\n`;
  expect(withoutBoilerplate(`${REPORT}${versions}### Notes\nSince May.`)).toBe(`${REPORT}### Notes\nSince May.`);
});

test("versions under no heading go, and what stands beside them stays", () => {
  const versions = PACKAGES.map((name) => `${name} 1.0`).join("\n");
  expect(withoutBoilerplate(`Fines are charged twice\n${versions}\nSince May.`)).toBe(
    "Fines are charged twice\nSince May.",
  );
});

test("a template's comments go", () => {
  expect(withoutBoilerplate("Fines\n<!-- Thank you!\nPaste a log. -->Two rows.")).toBe("Fines\nTwo rows.");
});

test.each([
  ["a few versions", `${REPORT}### Set-up\noak: 1.2\nplugins: ledger`],
  ["one line that quotes a comment", "where is <!-- more --> handled"],
  ["a text that is nothing else", PACKAGES.map((name) => `${name}: 1.0`).join("\n")],
])("%s is kept", (_, text) => {
  expect(withoutBoilerplate(text)).toBe(text);
});
