import fc from "fast-check";
import { expect, test } from "vitest";
import { assignCanonicalNames, compareBytes } from "../src/index.js";

test("clashes take suffixes in byte order", () => {
  const tools = [
    { owner: "a-b", name: "c-2" },
    { owner: "a-b", name: "c" },
    { owner: "a", name: "b-c" },
  ];
  expect([...assignCanonicalNames(tools)]).toEqual([
    ["a-b-c", tools[2]],
    ["a-b-c-2", tools[1]],
    ["a-b-c-2-2", tools[0]],
  ]);
});

test("every tool gets one free name, whatever the order", () => {
  const part = fc.constantFrom("a", "a-a", "a-2", "a-a-2");
  const tools = fc.uniqueArray(fc.record({ owner: part, name: part }), {
    selector: ({ owner, name }) => `${owner} ${name}`,
  });
  const property = fc.property(tools, (list) => {
    const named = assignCanonicalNames(list, ["a-a"]);
    expect(named.size).toBe(list.length);
    expect(named.has("a-a")).toBe(false);
    expect([...assignCanonicalNames(list.toReversed(), ["a-a"])]).toEqual([...named]);
  });
  fc.assert(property, { seed: 1 });
});

test("strings sort as their UTF-8 bytes do", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "é", "\uFFFD", "😀", "😁") });
  const property = fc.property(text, text, (a, b) => {
    expect(Math.sign(compareBytes(a, b))).toBe(Buffer.compare(Buffer.from(a), Buffer.from(b)));
  });
  fc.assert(property, { seed: 1 });
});
