import { describe, expect, it } from "vitest";
import { extracted } from "./support.js";

describe("Python", () => {
  it("follows absolute, relative and re-exported imports under a src folder", async () => {
    const { links, node } = await extracted({
      "src/shop/__init__.py": "from .cart import Cart\nfrom . import taxes\n",
      "src/shop/taxes.py": '"""Rates."""\nimport json\ndef rate():\n    """The usual rate."""\n',
      "src/shop/cart.py":
        "from . import taxes\nclass Cart:\n    def __init__(self): ...\n" +
        "    def total(self):\n        return taxes.rate()\n",
      "tests/test_cart.py": "import shop\ndef test_total():\n    cart = shop.Cart()\n    cart.total()\n",
    });
    expect(links("CALLS")).toEqual(["Cart.total -> rate", "test_total -> Cart.__init__", "test_total -> Cart.total"]);
    expect(links("IMPORTS")).toEqual([
      "src/shop/__init__.py -> src/shop/cart.py",
      "src/shop/__init__.py -> src/shop/taxes.py",
      "src/shop/cart.py -> src/shop/taxes.py",
      "tests/test_cart.py -> src/shop/__init__.py",
    ]);
    expect(node("rate").text).toBe("def rate()\n\nThe usual rate.");
    expect(node("src/shop/taxes.py")).toMatchObject({
      text: "Rates.",
      metadata: { module: "shop.taxes", external_imports: ["json"] },
    });
    expect(node("test_total").label).toBe("Test");
  });

  it("uses annotations, attributes and bases, and lets a parameter hide a function", async () => {
    const { links } = await extracted({
      "m.py": `
def send(): ...
class Wire:
    def send(self): ...
class Base:
    def close(self): ...
class Client(Base):
    def open(self, spare: Optional[Wire]):
        self.wire = Wire()
    def talk(self):
        self.wire.send()
    def close(self):
        super().close()
    def send(self):
        send()
def typed(a: "Wire", b: Base | None):
    a.send(); b.close()
def hidden(send, other):
    send(); other.send()
`,
    });
    expect(links("CALLS")).toEqual([
      "Client.close -> Base.close",
      "Client.open -> Wire",
      "Client.send -> send",
      "Client.talk -> Wire.send",
      "typed -> Base.close",
      "typed -> Wire.send",
    ]);
    expect(links("OVERRIDES")).toEqual(["Client.close -> Base.close"]);
  });

  it("numbers a repeated name, and calls the implementation of an overload", async () => {
    const { links } = await extracted({ "m.py": "@overload\ndef f(a: int): ...\ndef f(a): ...\ndef g(): f(1)\n" });
    expect(links("CALLS")).toEqual(["g -> f~2"]);
  });

  it("ends on names, imports and bases that go in a circle", async () => {
    const { links } = await extracted({
      "a.py": "from b import *\nfrom b import x, B\nclass A(B): ...\np = q\nq = p\ndef f(): x(); y(); A().m(); p.r()\n",
      "b.py": "from a import *\nfrom a import x, A\nclass B(A): ...\n",
    });
    expect(links("CALLS")).toEqual(["f -> A"]);
  });
});
