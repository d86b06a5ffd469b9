import { describe, expect, it } from "vitest";
import { extracted } from "./support.js";

describe("Go", () => {
  const files = {
    "go.mod": "module example.test/shop\n",
    "stock/handle.go": `package stock
// IndexHandle holds books.
type IndexHandle struct { Base; next []*IndexHandle }
type Base struct{}
type Taker interface { Take(n int) error }
func New() (*IndexHandle, error) { return nil, nil }
func (b Base) Name() string { return "" }`,
    "stock/take.go":
      "package stock\nfunc (s *IndexHandle) Take(count int) error { for _, o := range s.next { o.Name() }; return nil }",
    "stock/unused.go": "package stock\nfunc idle() {}",
    "stock/take_test.go":
      'package stock\nimport "testing"\nfunc TestTake(t *testing.T) { s := &IndexHandle{}; s.Take(1) }',
    "main.go":
      'package main\nimport ("fmt"; "example.test/shop/stock")\nfunc main() { s, _ := stock.New(); s.Take(1); fmt.Println() }',
  };

  it("resolves calls through packages, receivers, embedding and ranges", async () => {
    const { links, node } = await extracted(files);
    expect(links("CALLS")).toEqual([
      "IndexHandle.Take -> Base.Name",
      "TestTake -> IndexHandle.Take",
      "main -> New",
      "main -> IndexHandle.Take",
    ]);
    expect(node("IndexHandle").text).toBe("type IndexHandle struct\n\nShelf holds books.");
    expect(node("TestTake").label).toBe("Test");
    expect(node("main.go").metadata.external_imports).toEqual(["fmt"]);
    expect(node("stock/take.go").metadata.module).toBe("example.test/shop/stock");
  });

  it("imports the files that are used, and implements by method set", async () => {
    const { links } = await extracted(files);
    expect(links("IMPORTS")).toEqual([
      "main.go -> stock/handle.go",
      "main.go -> stock/take.go",
      "stock/take.go -> stock/handle.go",
      "stock/take_test.go -> stock/handle.go",
      "stock/take_test.go -> stock/take.go",
    ]);
    expect(links("IMPLEMENTS")).toEqual(["IndexHandle -> Taker"]);
    expect(links("OVERRIDES")).toEqual(["IndexHandle.Take -> Taker.Take"]);
  });
});

describe("Rust", () => {
  it("resolves calls through modules, crates, impl blocks, results and macros", async () => {
    const { links, node } = await extracted({
      "stock/Cargo.toml": '[package]\nname = "book-stock"\n',
      "stock/src/lib.rs": "mod handle;\npub use crate::handle::{IndexHandle, Take};",
      "stock/src/handle.rs": `pub trait Take { fn take(&self); }
/// Holds books.
#[derive(Debug)]
pub struct IndexHandle<T> { item: T }
impl<T> IndexHandle<T> {
    pub fn open() -> Result<Self, Error> { Self::check(); todo!() }
    fn check() {}
    fn len(&self) -> usize { 0 }
}
impl<T> Take for IndexHandle<T> { fn take(&self) { self.len(); } }
#[cfg(test)]
mod tests {
    use super::*;
    #[test]
    fn empty() { let s = IndexHandle::open().unwrap(); assert_eq!(s.len(), 0); }
}`,
      "app/src/main.rs":
        "use book_stock::IndexHandle;\nuse std::io;\nfn main() { let s = IndexHandle::open()?; s.take(); let s = other(); s.len(); }",
    });
    expect(links("CALLS")).toEqual([
      "IndexHandle.open -> IndexHandle.check",
      "IndexHandle.take -> IndexHandle.len",
      "main -> IndexHandle.open",
      "main -> IndexHandle.take",
      "tests.empty -> IndexHandle.len",
      "tests.empty -> IndexHandle.open",
    ]);
    expect(links("IMPLEMENTS")).toEqual(["IndexHandle -> Take"]);
    expect(links("OVERRIDES")).toEqual(["IndexHandle.take -> Take.take"]);
    expect(links("IMPORTS")).toContain("app/src/main.rs -> stock/src/lib.rs");
    expect(links("IMPORTS")).toContain("stock/src/lib.rs -> stock/src/handle.rs");
    expect(node("IndexHandle")).toMatchObject({
      text: "pub struct IndexHandle<T>\n\nHolds books.",
      path: "stock/src/handle.rs:3",
    });
    expect(node("tests.empty")).toMatchObject({ label: "Test", metadata: { test: true } });
    expect(node("app/src/main.rs").metadata.external_imports).toEqual(["std::io"]);
  });
});
