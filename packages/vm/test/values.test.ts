import { LuaReturn } from "@luaskills-ts/vm";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { failure, sandbox } from "./helpers.js";

const SEEDED = { seed: 7, numRuns: 300 };
const text = fc.string({ unit: "binary", maxLength: 400, size: "medium" });
const number = fc.oneof(fc.integer(), fc.double({ noNaN: true, noDefaultInfinity: true }));
// A null in an object is an absent key in Lua, so only arrays hold them here.
const { value: jsonValue } = fc.letrec((tie) => ({
  value: fc.oneof({ maxDepth: 4 }, text, number, fc.boolean(), tie("array"), tie("object")),
  array: fc.array(fc.option(tie("value"), { freq: 3 })),
  object: fc.dictionary(text, tie("value"), { noNullPrototype: true }),
}));

test("any JSON value comes back as it went in, also after a collection", () => {
  const { run, json } = sandbox();
  const echo = "collectgarbage() return ...";
  fc.assert(
    fc.property(jsonValue, (value) => {
      expect(run(echo, value)).toEqual([value]);
      expect(JSON.parse(json(echo, value))).toEqual(value);
    }),
    SEEDED,
  );
});

test("any bytes are exact inside Lua, and decode as UTF-8 does", () => {
  const { vm } = sandbox();
  const echo = vm.load("local s = ... return s, #s", "=echo");
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 2000, size: "max" }), (bytes) =>
      vm.call(echo, [bytes], (results) => {
        expect(results.bytes(0)).toSatisfy((copy) => Buffer.compare(copy, bytes) === 0);
        expect([results.number(1), results.byteLength(0)]).toEqual([bytes.length, bytes.length]);
        expect(results.data(0)).toBe(Buffer.from(bytes).toString());
        expect(JSON.parse(results.json(0))).toBe(Buffer.from(bytes).toString());
      }),
    ),
    SEEDED,
  );
});

test("a table built by any writes converts by its length, or else by its keys", () => {
  const { run } = sandbox();
  const code = `local t, n = {}, 0
    for _, key in ipairs(...) do t[math.abs(key)] = key > 0 and key or nil n = #t end
    local model = {}
    for key, value in pairs(t) do model[tostring(key)] = value end
    return t, #t, model`;
  fc.assert(
    fc.property(fc.array(fc.integer({ min: -12, max: 20 }), { size: "large" }), (writes) => {
      const [table, length, model] = run(code, writes);
      const items = Array.from({ length }, (_, i) => model[i + 1] ?? null);
      expect(table).toEqual(length > 0 ? items : model);
    }),
    SEEDED,
  );
});

test.each(['{"a":{},"b":[],"c":[1,null,3]}', "[null,null]", "[1,null]", '{"__proto__":{"x":1}}'])(
  "%s round-trips",
  (source) => {
    const { json, run } = sandbox();
    expect(json("return ...", JSON.parse(source))).toBe(source);
    expect(JSON.stringify(run("return ...", JSON.parse(source))[0])).toBe(source);
  },
);

test("decoded tables are plain, and follow what Lua does to them", () => {
  const { run } = sandbox();
  const code = `local object, grown, shrunk, emptied = ...
    object[1], grown[5], shrunk[3], emptied.a = "x", 5, nil, nil
    return object, grown, shrunk, emptied, getmetatable(emptied), rawget(shrunk, 2) == nil`;
  expect(run(code, {}, [null, null, null, 4], [1, null, 3], { a: 1 })).toEqual([
    ["x"],
    [null, null, null, 4, 5],
    [1, null],
    {},
    null,
    true,
  ]);
});

test.each([
  ["{}", "[]"],
  ["{[5] = 1, [1.5] = 2}", '{"1.5":2,"5":1}'],
  [
    '{b = 1, a = 2, B = 3, ["\\u{10000}"] = 4, ["\\u{ffff}"] = 5}',
    '{"B":3,"a":2,"b":1,"\uffff":5,"\u{10000}":4}',
  ],
  [
    "{0/0, 1/0, -0.0, 10/2, 2^62, 2^63, 0.1, -7, #'ab'}",
    "[null,null,-0.0,5,4611686018427387904,9223372036854776000,0.1,-7,2]",
  ],
  ['"é/\\0\\n\\"\\\\\\255"', '"é/\\u0000\\n\\"\\\\\ufffd"'],
  ["setmetatable({1}, {__len = function() return 3 end})", "[1]"],
  ["nil", "null"],
])("%s is %s", (expression, expected) => {
  expect(sandbox().json(`return ${expression}`)).toBe(expected);
});

test.each([
  ["return {print}", "Lua function"],
  ["return coroutine.create(print)", "Lua thread"],
  ["return io.stdout", "Lua userdata"],
  ["return {[true] = 1}", "a table with a boolean key"],
  ["return {['\\255'] = 1}", "a table with a key that is not valid UTF-8"],
  ["return {[5] = 1, ['5'] = 2}", 'a table with both the keys 5 and "5"'],
  ["local t = {} t.self = {t} return t", "a table that contains itself"],
  ["local t = {} for i = 1, 1e5 do t = {t} end return t", "tables nested over 1000 levels"],
])("%s is refused", (code, what) => {
  const { fail, json } = sandbox();
  expect(fail(code).message).toBe(`Cannot convert ${what} to JSON`);
  expect(() => json(code)).toThrow(what);
});

test("a cyclic JavaScript value is refused, and the VM goes on", () => {
  const { fail, run } = sandbox();
  const cycle = {};
  cycle.self = cycle;
  expect(fail("return", cycle).message).toContain("nested over 1000 levels");
  expect(run("return 1")).toEqual([1]);
});

test("maxBytes stops shared tables and sparse arrays, and allows an exact fit", () => {
  const { vm } = sandbox();
  const code = `local t, sparse = {}, ... for i = 1, 60 do t = {t, t} end
    sparse[1e15] = 1 return t, sparse, "12345"`;
  vm.call(vm.load(code, "=test"), [[null]], (results) => {
    for (const index of [0, 1]) {
      expect(failure(() => results.json(index, { maxBytes: 1e5 })).kind).toBe("too_large");
      expect(failure(() => results.data(index, { maxBytes: 1e5 })).kind).toBe("too_large");
    }
    expect(results.json(2, { maxBytes: 7 })).toBe('"12345"');
    expect(failure(() => results.json(2, { maxBytes: 6 })).kind).toBe("too_large");
  });
});

test("dropped keys are reported", () => {
  const { vm } = sandbox();
  const onDroppedKeys = vi.fn();
  vm.call(vm.load("return {1, 2}, {1, n = 1}", "=test"), [], (results) => {
    results.data(0, { onDroppedKeys });
    expect(onDroppedKeys).not.toHaveBeenCalled();
    expect(results.json(1, { onDroppedKeys })).toBe("[1]");
    expect(onDroppedKeys).toHaveBeenCalledOnce();
  });
});

test("host functions see each argument's type, and return none, one or several values", () => {
  const { run } = sandbox();
  const describe = (args) => [0, 1, 2, 3].map((i) => `${args.type(i)} ${args.truthy(i)}`);
  const code = `local describe, none, several = ...
    return describe(nil, false, 0), select("#", none()), several()`;
  expect(
    run(
      code,
      describe,
      () => undefined,
      () => new LuaReturn([1n, null, "x"]),
    ),
  ).toEqual([["nil false", "boolean false", "number true", "none false"], 0, 1, null, "x"]);
});
