import { expect, test } from "vitest";
import { setSummary } from "../../../../src/retrieval/planners/local/exact/set-summary.js";

const code = (kind) => ({ label: "CodeNode", kind });
const linked = (relation) => ({ links: [{ relation, to: { where: { id: "Till" } } }] });

test.each([
  [{ kinds: ["class"] }, [code("class"), code("class")], "Found 2 classes."],
  [
    { kinds: ["controller-method"], ...linked("in:EXPOSES") },
    [code("controller-method"), code("controller-method")],
    "Found 2 controller methods: Till exposes each.",
  ],
  [linked("out:CALLS"), [code("method")], "Found 1 method: it calls Till."],
  [
    { labels: ["Finding", "DocGap", "TestGap"], where: { severity: "HIGH" } },
    [{ label: "Finding", kind: "security" }, { label: "DocGap" }],
    "Found 2 findings and doc gaps: severity is HIGH.",
  ],
  [
    { kinds: ["dependency"], ...linked("in:IMPORTS") },
    [],
    "Found no dependencies for which this holds: Till imports it.",
  ],
])("%j", (selection, members, summary) => {
  expect(setSummary(selection, members, members.length, (values) => values.join(" or "))).toBe(summary);
});
