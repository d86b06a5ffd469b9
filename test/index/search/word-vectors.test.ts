import { expect, test } from "vitest";
import { principalAxes } from "../../../scripts/fit/algebra.mjs";
import { cosineWithText, lengthOf, vectorOf } from "../../../src/index/search/word-vectors.js";

const CODE = {
  mail: "function sendEmail(recipient, subject) { smtp.deliver(recipient, subject) }",
  image: "function resizeImage(width, height) { return thumbnail.scale(width, height) }",
  price: "function applyDiscount(coupon, price) { return price - coupon.amount }",
};

test.each([
  ["nothing lands in my inbox", "mail"],
  ["photos come out tiny and blurry", "image"],
  ["the voucher should make it cheaper", "price"],
])("“%s” lies nearest to code that has none of its words", (question, wanted) => {
  const cosineOf = (name) => cosineWithText(vectorOf(question), CODE[name]);
  expect(Object.keys(CODE).sort((a, b) => cosineOf(b) - cosineOf(a))[0]).toBe(wanted);
});

test("a vector has length 1, or 0 when no word is known", () => {
  expect(lengthOf(vectorOf("late fines"))).toBeCloseTo(1, 5);
  for (const text of ["", "zzzzqx 温度 12", "aaaaqx"]) expect(lengthOf(vectorOf(text))).toBe(0);
});

test("a slip takes the vector of the word that was meant", () => {
  expect(vectorOf("pasword", () => "password")).toEqual(vectorOf("password"));
});

test("the principal axis is where the weighted vectors vary most", () => {
  const vectors = [Float32Array.of(1, 1, 0), Float32Array.of(1, -1, 0), Float32Array.of(0, 0, 1)];
  const [axis] = principalAxes(vectors, [1, 5, 1], 1);
  expect([...axis].map((value) => Math.round(100 * value))).toEqual([71, -71, 0]);
});
