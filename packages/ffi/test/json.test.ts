import { parseJson, stringifyJson } from "@luaskills-ts/ffi";
import fc from "fast-check";
import { expect, test } from "vitest";

test("every 64-bit integer keeps its digits, and text that looks like one stays text", () => {
  const integer = fc.bigInt({ min: -(2n ** 63n), max: 2n ** 64n - 1n });
  const property = fc.property(integer, fc.string(), (n, noise) => {
    const text = `{"a":[${n}],"b":${JSON.stringify(`${noise}\\" ${n}`)},"__proto__":${n}}`;
    expect(stringifyJson(parseJson(text, "text"))).toBe(text);
  });
  fc.assert(property, { seed: 1 });
});

test("fractions with many digits are ordinary numbers", () => {
  const text = "[0.12345678901234568,12345678901234567e3,12345678901234567.5]";
  expect(parseJson(text, "text")).toEqual(JSON.parse(text));
});

test("a large whole number is written with its own digits", () => {
  expect(stringifyJson([2 ** 60, 2 ** 64])).toBe("[1152921504606846976,1.8446744073709552e+19]");
});
