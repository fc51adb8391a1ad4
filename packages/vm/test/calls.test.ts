import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { expect, test } from "vitest";
import { failure, MB, module, runIn, sandbox } from "./helpers.js";

test("10,000 calls, every third raising, are all right and leave memory level", () => {
  const { vm } = sandbox();
  const fn = vm.load("local n = (...).n if n % 3 == 0 then error(n, 0) end return n * 2", "=f");
  const call = (n) => vm.call(fn, [{ n, method: () => n }], (results) => results.number(0));
  let warm = 0;
  for (let n = 1; n <= 10_000; n++) {
    if (n % 3 === 0) expect(failure(() => call(n)).message).toBe(String(n));
    else expect(call(n)).toBe(n * 2);
    if (n === 2000) warm = vm.memoryBytes;
  }
  expect(vm.memoryBytes).toBe(warm);
});

test.each([
  'return (("ab"):gsub(".", host))',
  "local s table.sort({1, 2}, function() s = host() .. host() end) return s",
  "return coroutine.wrap(function() coroutine.yield(host() .. host()) end)()",
])("a host function calls back into this VM and another: %s", (code) => {
  const { image, run } = sandbox();
  const other = image.createVm();
  const host = (_, vm) => runIn(other, "return (...)()", () => runIn(vm, "return 'x'")[0])[0];
  expect(run(`local host = ... ${code}`, host)).toEqual(["xx"]);
});

test("an error has Lua's message, and a traceback of the skill's own frames", () => {
  const { vm, fail } = sandbox();
  const chunk = vm.load("\ufeff#!lua\r\nlocal function f() io.open() end\r\nf()", "@main.lua");
  const error = failure(() => vm.call(chunk, [], () => {}));
  expect(error.message).toBe("bad argument #1 to 'open' (string expected, got no value)");
  expect(error.traceback).toMatch(/main\.lua:2: in local 'f'\n\tmain\.lua:3: in main chunk$/);
  expect(error.traceback).not.toMatch(/\t\?/);
  expect(fail("error('no')")).toMatchObject({ kind: "runtime", message: "test:1: no" });
  expect(fail("error({code = 1})").message).toBe('{"code":1}');
  expect(fail("error(setmetatable({}, {__tostring = function() return 'x' end}))").message).toBe(
    "x",
  );
  expect(fail("x = = 1")).toMatchObject({
    kind: "syntax",
    message: expect.stringMatching(/^test:1:/),
  });
  expect(fail("\x1bLua").kind).toBe("syntax");
});

test("what a host function throws is a plain string in Lua, and the failure's cause", () => {
  const cause = new Error("denied");
  const deny = () => {
    throw cause;
  };
  const { run, fail } = sandbox({}, { deny });
  expect(run("return pcall(deny)")).toEqual([false, "denied"]);
  const wrapped = fail("local _, e = pcall(deny) error('while saving: ' .. e)");
  expect(wrapped.cause).toBe(cause);
  expect(fail("pcall(deny) error('other')").cause).toBeUndefined();
});

test.each([
  "local t = {} for i = 1, 1e9 do t[i] = {} end",
  "return ('x'):rep(1e9)",
  "local _, e = pcall(string.rep, 'x', 1e9) error('failed: ' .. e)",
  "local t while true do t = {t} assert(pcall(assert, pcall(function() t = {t} end))) end",
  "return (...)()",
  "return io.open('/dev/zero'):read('*a')",
])("the memory cap fails only the call: %s", (code) => {
  const { vm, run, fail } = sandbox();
  vm.memoryLimitBytes = 4 * MB;
  expect(fail(code, () => "x".repeat(5 * MB)).kind).toBe("memory");
  expect(vm.memoryBytes).toBeLessThanOrEqual(4 * MB);
  expect(run("return #('x'):rep(1e6)")).toEqual([1e6]);
});

test("an argument over the cap is a memory failure", () => {
  const { vm, fail } = sandbox();
  vm.memoryLimitBytes = 2 * MB;
  expect(fail("return", Array(200_000).fill(1)).kind).toBe("memory");
  expect(failure(() => vm.ref(new Uint8Array(3 * MB))).kind).toBe("memory");
  expect(vm.usable).toBe(true);
});

test.each([
  "local function f() return 1 + f() end f()",
  "local function f() ('a'):gsub('.', f) end f()",
  "local function f() coroutine.wrap(f)() end f()",
  "local function f(t) return ('%s%99.99f'):format(t, 1e308) end f(setmetatable({}, {__tostring = f}))",
  "local again = ... local function f() again(f) end f()",
])("endless recursion is an ordinary error: %s", (code) => {
  const { run, fail } = sandbox();
  const again = (args, vm) => vm.call(args.ref(0), [], () => {});
  expect(fail(code, again)).toMatchObject({
    kind: "runtime",
    message: expect.stringMatching(/stack overflow/),
  });
  expect(run("return 1")).toEqual([1]);
});

test.each([
  "pcall(os.exit, 3) error('went on')",
  "coroutine.resume(coroutine.create(os.exit), 3) error('went on')",
  "pcall(..., function() os.exit(3) end) error('went on')",
])("os.exit ends the call and only a reset revives the VM: %s", (code) => {
  const { vm, run, fail } = sandbox();
  const swallow = (args) => void failure(() => vm.call(args.ref(0), [], () => {}));
  expect(fail(code, swallow)).toMatchObject({ kind: "exit", message: "os.exit(3) was called" });
  expect([vm.usable, process.exitCode]).toEqual([false, undefined]);
  expect(fail("return 1").kind).toBe("exit");
  vm.reset();
  expect(run("return 1")).toEqual([1]);
});

test("a JavaScript stack overflow is a trap that pcall cannot hide", () => {
  const { vm, run, fail } = sandbox();
  const overflow = () => overflow() + 1;
  expect(fail("pcall(...)", overflow).kind).toBe("trap");
  vm.reset();
  expect(run("return 1")).toEqual([1]);
});

test("the compiled module works in a worker", async () => {
  const code = `
    const { parentPort, workerData } = require("node:worker_threads");
    import(workerData.url).then(({ createLuaImage }) => {
      const vm = createLuaImage({ module: workerData.module, system: {} }).createVm();
      parentPort.postMessage(vm.call(vm.load("return 6 * 7", "=w"), [], (r) => r.number(0)));
    });`;
  const url = new URL("../dist/index.js", import.meta.url).href;
  const worker = new Worker(code, { eval: true, workerData: { module, url } });
  expect(await once(worker, "message")).toEqual([42]);
});
