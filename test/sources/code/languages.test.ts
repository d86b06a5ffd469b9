import { describe, expect, it } from "vitest";
import { extracted } from "./support.js";

describe("Ruby", () => {
  const files = {
    "app/models/order.rb": `# frozen_string_literal: true
# An order of books.
class Order < Record
  include Taxed
  LIMIT = 3
  has_many :lines, class_name: "Shop::Line"
  before_save :check
  def self.total; new.total; end
  def total = lines.map(&:price).sum + tax
  def check; total > LIMIT; end
  def save; super; end
end`,
    "app/models/record.rb": "class Record\n  def save; end\nend\nmodule Taxed\n  def tax; end\nend",
    "app/models/shop/line.rb": "class Shop::Line\n  def initialize; end\n  def price; end\nend",
    "lib/more.rb": "module Shop\n  class Line\n    def copy; Line.new.price; end\n  end\nend",
    "app/views/show.html.erb": "<h1>\n<%= Order.find(1).total %></h1>\n<%# Order.total %>",
    "spec/order_spec.rb":
      'require "more"\nRSpec.describe Order do\n  let(:it_) { described_class.new }\n' +
      '  it "saves" do\n    it_.save\n  end\nend',
  };

  it.each([
    ["warehouses", "Warehouse"],
    ["people", "Person"],
    ["buses", "Bus"],
    ["categories", "Category"],
  ])("takes has_many :%s for records of %s", async (many, type) => {
    const { links } = await extracted({
      "firm.rb": `class Firm\n  has_many :${many}\n  def audit; ${many}.first.size; end\nend`,
      "record.rb": `class ${type}\n  def size; end\nend\nclass Other\n  def size; end\nend`,
    });
    expect(links("CALLS")).toContain(`Firm.audit -> ${type}.size`);
  });

  it("resolves calls through mixins, reopened classes, associations, callbacks and views", async () => {
    const { links } = await extracted(files);
    expect(links("CALLS")).toEqual(
      [
        "Order -> Order.check",
        "Order.check -> Order.total~2",
        "Order.save -> Record.save",
        "Order.total -> Order",
        "Order.total -> Order.total~2",
        "Order.total~2 -> Shop.Line.price",
        "Order.total~2 -> Taxed.tax",
        "Shop.Line.copy -> Shop.Line.initialize",
        "Shop.Line.copy -> Shop.Line.price",
        "Order -> Order",
        "Order.saves -> Order.save",
        "app/views/show.html.erb -> Order.total~2",
      ].sort(),
    );
    expect(links("USES")).toContain("Order.check -> Order.LIMIT");
    expect(links("IMPORTS")).toContain("spec/order_spec.rb -> lib/more.rb");
  });

  it("keeps the id that a file had before its language was parsed", async () => {
    const { node } = await extracted(files);
    expect(node("lib/more.rb")).toMatchObject({ id: "shop rb lib/more.rb file:more.rb", lang: "ruby" });
    expect(node("Order").text).toBe("class Order < Record\n\nAn order of books.");
  });
});

it("PHP resolves calls through namespaces, traits, injection, comments and Blade", async () => {
  const { links } = await extracted({
    "Till.php": `<?php namespace Shop\\Web;
use Shop\\Stock\\{Shelf as Rack};
class Till {
  /** @var \\Shop\\Stock\\Book[] */
  private $books;
  public function __construct(private Rack $rack) {}
  public function sell($other) { $this->rack->take()->title(); $other->title(); }
  public function show() { foreach ($this->books as $one) $one->title(); app(Rack::class)->log(); return \
view('till.show'); }
}`,
    "Stock.php": `<?php namespace Shop\\Stock;
trait Logs { function log() {} }
class Book { function title() {} static function top() {} }
class Shelf { use Logs; function take(): ?Book { return new Book(); } }`,
    "resources/views/till/show.blade.php": "{{-- {{ gone() }} --}}\n@if (\\Shop\\Stock\\Book::top())\n@endif",
  });
  expect(links("CALLS")).toEqual([
    "Shelf.take -> Book",
    "Till.sell -> Book.title",
    "Till.sell -> Shelf.take",
    "Till.show -> Book.title",
    "Till.show -> Logs.log",
    "resources/views/till/show.blade.php -> Book.top",
  ]);
  expect(links("USES")).toContain("Till.show -> resources/views/till/show.blade.php");
});

it("C# resolves calls through global usings, partial classes, defaults, extensions and the container", async () => {
  const { links, node } = await extracted({
    "Web/Web.csproj": "<Project />",
    "Web/Usings.cs": "global using Shop.Stock;",
    "Web/Till.cs": `namespace Shop.Web;
/// <summary>Sells a <see cref="Book"/>.</summary>
public partial class Till(IShelf shelf) {
  async Task Sell() { var book = await shelf.Take("a"); book.Wrap(); Ring(); }
  void List(IServiceProvider all) { all.GetRequiredService<IShelf>().All.Where(one => one.IsNew()); }
}`,
    "Web/Till.More.cs": "namespace Shop.Web { partial class Till { void Ring(int times = 1) {} } }",
    "Stock.cs": `namespace Shop.Stock;
public interface IShelf { List<Book> All { get; } Task<Book> Take(string name); Task<Book> Take(int place); }
public class Book { public bool IsNew() => true; }
public static class Gifts { public static void Wrap(this Book book) {} }`,
  });
  expect(links("CALLS")).toEqual([
    "Till.List(IServiceProvider) -> Book.IsNew()",
    "Till.Sell() -> Gifts.Wrap(Book)",
    "Till.Sell() -> IShelf.Take(string)",
    "Till.Sell() -> Till.Ring(int)",
  ]);
  expect(links("USES")).toContain("Till.List(IServiceProvider) -> IShelf.All");
  expect(node("Till").path).toBe("Web/Till.More.cs:1");
});

it("Kotlin resolves calls through constructors, companions, lambdas, extensions and Java", async () => {
  const { links } = await extracted({
    "Till.kt": `package shop
import shop.stock.Shelf
class Till(private val shelf: Shelf, val books: List<Book>) {
  fun sell() {
    shelf.take(1)
    books.forEach { it.wrap() }
    Book.make().read { }
  }
}
class Book {
  companion object { fun make() = Book() }
  fun read(page: Int = 1, then: () -> Unit) {}
}
fun Book.wrap() { read { } }
`,
    "Shelf.java": "package shop.stock; public class Shelf { void take(int n) {} void take() {} }",
  });
  expect(links("CALLS")).toEqual([
    "Book.make() -> Book",
    "Till.sell() -> Book.make()",
    "Till.sell() -> Book.read(Int,Function)",
    "Till.sell() -> Shelf.take(int)",
    "Till.sell() -> wrap(Book)",
    "wrap(Book) -> Book.read(Int,Function)",
  ]);
});

describe("C and C++", () => {
  it("calls the body that a header announces, and no other file's static function", async () => {
    const { edges, links } = await extracted({
      "include/kiln.h": "#define HOT 9\ntypedef struct { int heat; } kiln_t;\nKILN_API int fire(kiln_t* kiln);",
      "kiln.c": '#include "kiln.h"\nstatic void cool(void) {}\nint fire(kiln_t* kiln) { return kiln->heat > HOT; }',
      "main.c": "#include <kiln.h>\nint main(void) { cool(); return fire(0); }",
    });
    expect(edges.filter(({ type }) => type === "CALLS").map(({ dst }) => dst)).toEqual(["shop c kiln.c function:fire"]);
    expect(links("USES")).toEqual(expect.arrayContaining(["fire -> HOT", "fire -> kiln_t.heat"]));
    expect(links("IMPORTS")).toEqual(["kiln.c -> include/kiln.h", "main.c -> include/kiln.h"]);
  });

  it("joins methods written outside their class, across a namespace's files", async () => {
    const { links, nodes } = await extracted({
      "door.h": "namespace kiln { struct Door { void shut(int force = 1); void lock() {} }; }",
      "door.cc": "namespace kiln { void Door::shut(int force) { lock(); } }",
      "door_test.cc": "using namespace kiln;\nTEST(Door, Shuts) { std::unique_ptr<Door> door; door->shut(); }",
    });
    expect(links("CALLS")).toEqual(["Door.Shuts -> kiln.Door.shut(int)", "kiln.Door.shut(int) -> kiln.Door.lock()"]);
    expect(nodes.filter(({ label }) => label === "Test").map(({ title }) => title)).toEqual(["Door.Shuts"]);
  });
});

describe("code among other things", () => {
  const callsAt = ({ edges, nodes }) =>
    edges
      .filter(({ type }) => type === "CALLS")
      .map(({ dst, metadata }) => `${nodes.find(({ id }) => id === dst).descriptor}:${metadata.line}`)
      .sort();

  it("reads a Vue file's script, options and template", async () => {
    const result = await extracted({
      "money.ts": "export function format() {}",
      "FareTag.vue": "<template><b /></template>",
      "Ticket.vue": `<template>
  <!-- {{ gone() }} -->
  <fare-tag v-for="one in all" :key="one.id"
    @click="pay">{{ label() }}</fare-tag>
</template>
<script>
import { format } from "./money";
import FareTag from "./FareTag.vue";
export default { methods: {
  pay() { format(); },
  label() {},
  gone() { this.pay(); } } };
</script>
<style>b { color: red }</style>`,
    });
    expect(callsAt(result)).toEqual(["FareTag.vue:3", "format:10", "label:4", "pay:12", "pay:4"]);
    expect(result.node("Ticket.vue").metadata.syntax_errors).toBeUndefined();
  });

  it("reads a Svelte file's script and markup", async () => {
    const result = await extracted({
      "Ticket.svelte": `<script lang="ts">\nfunction pay() {}\nfunction all() {}\n</script>
{#each all() as one}\n<button on:click={pay}>{one}</button>{/each}`,
    });
    expect(callsAt(result)).toEqual(["all:5", "pay:6"]);
  });

  it("reads a notebook's code cells, at the lines of its JSON", async () => {
    const cells = [
      { cell_type: "markdown", source: ["smooth()"] },
      { cell_type: "code", outputs: [{ source: ["x("] }], source: ["%time\n", "from tides import smooth"] },
      { source: "def plot():\n  smooth()", cell_type: "code" },
    ];
    const text = JSON.stringify({ cells }, null, 1);
    const result = await extracted({ "tides.py": "def smooth(): pass", "a.ipynb": text, "b.ipynb": "{" });
    expect(callsAt(result)).toEqual([`smooth:${text.split("\n").findIndex((line) => line.includes("def plot")) + 1}`]);
    expect(result.result.problems.map(({ path }) => path)).toEqual(["b.ipynb"]);
  });
});

it.each([
  ["a.swift", "#if os(iOS)\nfunc fireKiln() {}\n#endif\nfunc run() {}\nfunc main() { fireKiln(); run() }", "fireKiln"],
  ["a.scala", "def fireKiln() = 1\ndef run() = 1\ndef main() = { kiln.fireKiln(); run() }", "fireKiln"],
  ["a.dart", "void fireKiln() {}\nvoid run() {}\nvoid main() {\n fireKiln(); run(); }", "fireKiln"],
  [
    "a.ex",
    "def fire_kiln(1), do: 1\ndef fire_kiln(2), do: 2\ndef run, do: 1\ndef main do\n fire_kiln(run())\nend",
    "fire_kiln",
  ],
  ["a.lua", "function M.fire_kiln() end\nfunction run() end\nfunction main() M.fire_kiln() run() end", "fire_kiln"],
  ["a.sh", "fire_kiln() { :; }\nrun() { :; }\nmain() { fire_kiln; run; }", "fire_kiln"],
])("%s has its definitions, and guesses a call from a distinctive name alone", async (path, text, name) => {
  const { links, node } = await extracted({ [path]: text });
  expect(links("CALLS")).toEqual([`main -> ${name}?`]);
  expect(node("run").kind).toBe("function");
});
