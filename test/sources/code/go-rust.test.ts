import { describe, expect, it } from "vitest";
import { extracted } from "./support.js";

describe("Go", () => {
  const files = {
    "go.mod": "module example.test/shop\n",
    "stock/shelf.go": `package stock
// Shelf holds books.
type Shelf struct { Base; next []*Shelf }
type Base struct{}
type Taker interface { Take(n int) error }
func New() (*Shelf, error) { return nil, nil }
func (b Base) Name() string { return "" }`,
    "stock/take.go":
      "package stock\nfunc (s *Shelf) Take(count int) error { for _, o := range s.next { o.Name() }; return nil }",
    "stock/unused.go": "package stock\nfunc idle() {}",
    "stock/take_test.go": 'package stock\nimport "testing"\nfunc TestTake(t *testing.T) { s := &Shelf{}; s.Take(1) }',
    "main.go":
      'package main\nimport ("fmt"; "example.test/shop/stock")\nfunc main() { s, ' +
      "_ := stock.New(); s.Take(1); fmt.Println() }",
  };

  it("resolves calls through packages, receivers, embedding and ranges", async () => {
    const { links, node } = await extracted(files);
    expect(links("CALLS")).toEqual([
      "Shelf.Take -> Base.Name",
      "TestTake -> Shelf.Take",
      "main -> New",
      "main -> Shelf.Take",
    ]);
    expect(node("Shelf").text).toBe("type Shelf struct\n\nShelf holds books.");
    expect(node("TestTake").label).toBe("Test");
    expect(node("main.go").metadata.external_imports).toEqual(["fmt"]);
    expect(node("stock/take.go").metadata.module).toBe("example.test/shop/stock");
  });

  it("imports the files that are used, and implements by method set", async () => {
    const { links } = await extracted(files);
    expect(links("IMPORTS")).toEqual([
      "main.go -> stock/shelf.go",
      "main.go -> stock/take.go",
      "stock/take.go -> stock/shelf.go",
      "stock/take_test.go -> stock/shelf.go",
      "stock/take_test.go -> stock/take.go",
    ]);
    expect(links("IMPLEMENTS")).toEqual(["Shelf -> Taker"]);
    expect(links("OVERRIDES")).toEqual(["Shelf.Take -> Taker.Take"]);
  });
});

describe("Rust", () => {
  it("resolves calls through modules, crates, impl blocks, results and macros", async () => {
    const { links, node } = await extracted({
      "stock/Cargo.toml": '[package]\nname = "book-stock"\n',
      "stock/src/lib.rs": "mod shelf;\npub use crate::shelf::{Shelf, Take};",
      "stock/src/shelf.rs": `pub trait Take { fn take(&self); }
/// Holds books.
#[derive(Debug)]
pub struct Shelf<T> { item: T }
impl<T> Shelf<T> {
    pub fn open() -> Result<Self, Error> { Self::check(); todo!() }
    fn check() {}
    fn len(&self) -> usize { 0 }
}
impl<T> Take for Shelf<T> { fn take(&self) { self.len(); } }
#[cfg(test)]
mod tests {
    use super::*;
    #[test]
    fn empty() { let s = Shelf::open().unwrap(); assert_eq!(s.len(), 0); }
}`,
      "app/src/main.rs":
        "use book_stock::Shelf;\nuse std::io;\nfn main() { let s = Shelf::open()?; " +
        "s.take(); let s = other(); s.len(); }",
    });
    expect(links("CALLS")).toEqual([
      "Shelf.open -> Shelf.check",
      "Shelf.take -> Shelf.len",
      "main -> Shelf.open",
      "main -> Shelf.take",
      "tests.empty -> Shelf.len",
      "tests.empty -> Shelf.open",
    ]);
    expect(links("IMPLEMENTS")).toEqual(["Shelf -> Take"]);
    expect(links("OVERRIDES")).toEqual(["Shelf.take -> Take.take"]);
    expect(links("IMPORTS")).toContain("app/src/main.rs -> stock/src/lib.rs");
    expect(links("IMPORTS")).toContain("stock/src/lib.rs -> stock/src/shelf.rs");
    expect(node("Shelf")).toMatchObject({
      text: "pub struct Shelf<T>\n\nHolds books.",
      path: "stock/src/shelf.rs:3",
    });
    expect(node("tests.empty")).toMatchObject({ label: "Test", metadata: { test: true } });
    expect(node("app/src/main.rs").metadata.external_imports).toEqual(["std::io"]);
  });
});
