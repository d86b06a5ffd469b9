import { describe, expect, it } from "vitest";
import { extracted } from "./support.js";

describe("Java", () => {
  it("gives each type and method its id, lines, signature and comment, and no body", async () => {
    const { node } = await extracted({
      "src/shop/Cart.java": `package shop;
import java.util.List;
/** Holds what a customer chose. */
public class Cart {
  /** Adds several. */
  @Deprecated
  public void add(java.util.List<String> titles, int... counts) {
    unmistakable();
  }
}`,
    });
    expect(node("Cart.add(List,int...)")).toEqual({
      id: "shop java src/shop/Cart.java method:Cart.add(List,int...)",
      kind: "method",
      descriptor: "add",
      title: "Cart.add",
      package: "shop",
      lang: "java",
      path: "src/shop/Cart.java:6",
      text: "public void add(java.util.List<String> titles, int... counts)\n\nAdds several.",
      metadata: { line: 6, end_line: 9, doc_line: 5, annotations: ["Deprecated"] },
    });
    expect(node("src/shop/Cart.java").metadata).toMatchObject({
      module: "shop.Cart",
      external_imports: ["java.util.List"],
    });
  });

  it("resolves calls through fields, locals, results, static imports and the package", async () => {
    const { links } = await extracted({
      "a/Till.java": `package a;
import b.Stock;
import static b.Taxes.rate;
class Till {
  static final Till MAIN = new Till();
  Stock stock;
  Till() {}
  void sell() { var shelf = stock.shelf(); shelf.take(); rate(); new Receipt().print(); }
  void again() { Till.MAIN.sell(); }
}`,
      "a/Receipt.java": "package a; class Receipt { void print() {} }",
      "b/Stock.java": "package b; public class Stock { public Shelf shelf() { return null; } }",
      "b/Shelf.java": "package b; public class Shelf { public void take() {} }",
      "b/Taxes.java": "package b; public class Taxes { public static int rate() { return 1; } }",
    });
    expect(links("CALLS")).toEqual([
      "Till -> Till.Till()",
      "Till.again() -> Till.sell()",
      "Till.sell() -> Receipt",
      "Till.sell() -> Receipt.print()",
      "Till.sell() -> Shelf.take()",
      "Till.sell() -> Stock.shelf()",
      "Till.sell() -> Taxes.rate()",
    ]);
    expect(links("IMPORTS")).toEqual([
      "a/Till.java -> a/Receipt.java",
      "a/Till.java -> b/Stock.java",
      "a/Till.java -> b/Taxes.java",
      "b/Stock.java -> b/Shelf.java",
    ]);
  });

  it("picks an overload by its arguments, and marks a tie", async () => {
    const { links } = await extracted({
      "Log.java": `class Book {} class Novel extends Book {}
class Log {
  void put(Book book) {} void put(Object any) {} void put(long n) {} void put(Book a, Book b) {}
  void novel(Novel novel) { put(novel); }
  void list(java.util.Date date) { put(date); }
  void text(int n) { put("n" + n); }
  void number() { put(1); }
  void unknown() { put(elsewhere(), elsewhere()); }
  void tie() { put(elsewhere()); }
}`,
    });
    expect(links("CALLS")).toEqual([
      "Log.list(Date) -> Log.put(Object)",
      "Log.novel(Novel) -> Log.put(Book)",
      "Log.number() -> Log.put(long)",
      "Log.text(int) -> Log.put(Object)",
      "Log.tie() -> Log.put(Book)?",
      "Log.tie() -> Log.put(Object)?",
      "Log.tie() -> Log.put(long)?",
      "Log.unknown() -> Log.put(Book,Book)",
    ]);
  });

  it("makes no hub of a common name, and guesses only from a distinctive one", async () => {
    const { links } = await extracted({
      "Job.java": "class Job { void run() {} Object get() { return null; } void rebuildIndex() {} }",
      "Pool.java": `class Pool { void all(java.util.List<Job> jobs, Runnable task) {
  task.run(); jobs.forEach(one -> { one.run(); one.get(); one.rebuildIndex(); }); } }`,
    });
    expect(links("CALLS")).toEqual(["Pool.all(List,Runnable) -> Job.rebuildIndex()?"]);
  });

  it("guesses that a value is of the type that it is named after", async () => {
    const { links } = await extracted({
      "Job.java": "class Job { void run() {} }",
      "Pool.java": "class Pool { void all(Source source) { source.each(nextJob -> nextJob.run()); } }",
    });
    expect(links("CALLS")).toEqual(["Pool.all(Source) -> Job.run()?"]);
  });

  it("joins implementations to their interfaces, generic and anonymous ones too", async () => {
    const { links } = await extracted({
      "Store.java": `interface Store<Item> { void save(Item item); }
abstract class Base implements Store<String> {}
class Disk extends Base { public void save(String item) {} void save(int a, int b) {} }
class User { Store<String> memory = new Store<>() { public void save(String item) {} };
  void keep(Store<String> store) { store.save("a"); } }`,
    });
    expect(links("EXTENDS")).toEqual(["Disk -> Base"]);
    expect(links("IMPLEMENTS")).toEqual(["Base -> Store", "User.$Store -> Store"]);
    expect(links("OVERRIDES")).toEqual([
      "Disk.save(String) -> Store.save(Item)",
      "User.$Store.save(String) -> Store.save(Item)",
    ]);
    expect(links("CALLS")).toEqual(["User.keep(Store) -> Store.save(Item)"]);
  });

  it("joins a test to what it exercises, through its helpers", async () => {
    const { links, node } = await extracted({
      "src/main/java/Cart.java": "class Cart { static int total() { return 0; } }",
      "src/test/java/CartTest.java": "class CartTest { @Test void sums() { check(); } void check() { Cart.total(); } }",
    });
    expect(links("COVERS")).toEqual([
      "CartTest.sums() -> Cart.total()",
      "src/test/java/CartTest.java -> src/main/java/Cart.java",
    ]);
    expect(node("CartTest.sums()")).toMatchObject({ label: "Test", metadata: { test: true } });
    expect(node("CartTest.check()").label).toBeUndefined();
    expect(node("Cart").metadata.test).toBeUndefined();
  });

  it("keeps what parses in a file with syntax errors", async () => {
    const { node } = await extracted({
      "A.java": "class A { void sound() {} void broken() { int = ; } void after() {} }",
    });
    expect([node("A.sound()"), node("A.after()")]).not.toContain(undefined);
    expect(node("A.java").metadata.syntax_errors).toBe(true);
  });
});
