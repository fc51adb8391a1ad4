import { createLuaImage, type LuaRef } from "@luaskills-ts/vm";
import { expect, test } from "vitest";
import { MB, module, runIn, sandbox } from "./helpers.js";

test("VMs start from the setup's state, and share nothing", () => {
  let count: LuaRef;
  const setup = (vm) => {
    count = vm.load("calls = (calls or 0) + 1 return calls", "=count");
    vm.call(count, [], () => {});
  };
  const image = createLuaImage({ module, system: {}, setup });
  const next = (vm) => vm.call(count, [], (results) => results.number(0));
  const [a, b] = [image.createVm(), image.createVm()];
  expect([next(a), next(a), next(b)]).toEqual([2, 3, 2]);
  a.reset();
  expect(next(a)).toBe(2);
  expect(a.memoryBytes).toBeLessThan(MB);
});

test("a host function from setup is told which VM called it", () => {
  const callers = [];
  const { image, vm, run } = sandbox({}, { note: (_, caller) => void callers.push(caller) });
  const other = image.createVm();
  run("note()");
  runIn(other, "note()");
  expect(callers[0]).toBe(vm);
  expect(callers[1]).toBe(other);
});

test("each VM and each reset has its own random numbers and addresses", () => {
  const { image, vm } = sandbox();
  const samples = Array.from({ length: 20 }, (_, i) => {
    vm.reset();
    return runIn(
      i % 2 ? vm : image.createVm(),
      "return math.random(), tostring({}), tostring(io.stdout)",
    );
  });
  for (const i of [0, 1, 2]) expect(new Set(samples.map((sample) => sample[i])).size).toBe(20);
  expect(samples[0][1]).toMatch(/^table: 0x[0-9a-f]+$/);
});

test("a reset leaves nothing of the last user in memory, and gives back a large heap", () => {
  const { vm, run } = sandbox();
  const fresh = vm.memoryBytes;
  const memory = () => vm.runtime.instance.bytes;
  for (const copies of [10, 1e5, 1e6]) {
    const held = vm.ref("hunter2");
    run("local s, n = ... secret = s:rep(n):upper():lower()", "hunter2", copies);
    expect(memory().includes("hunter2")).toBe(true);
    vm.reset();
    expect(memory().includes("hunter2") || memory().includes("HUNTER2")).toBe(false);
    expect(run("return secret, ...", held)).toEqual([null, null]);
  }
  expect(vm.memoryBytes).toBe(fresh);
});

test("a host function goes when Lua collects it, and no other VM can name it", () => {
  const { image, vm, run } = sandbox();
  const keep = "kept = ... return (select(2, debug.getupvalue(kept, 1)))";
  const callById = "debug.setupvalue(os.clock, 1, ...) return pcall(os.clock)";
  const gone = [false, "attempt to call a host function that no longer exists"];
  const [id] = run(keep, () => "mine");
  expect(run(callById, id)).toEqual([true, "mine"]);
  expect(runIn(image.createVm(), callById, id)).toEqual(gone);
  run("kept = nil collectgarbage()");
  expect(run(callById, id)).toEqual(gone);
  const [second] = run(keep, () => "mine");
  vm.reset();
  expect(run(callById, second)).toEqual(gone);
});

test("a reference keeps its value until it is released", () => {
  const { vm, run } = sandbox();
  const list = vm.ref([1]);
  run("table.insert(..., 2) collectgarbage()", list);
  expect(run("return ...", list)).toEqual([[1, 2]]);
  vm.release(list);
  expect(run("return ...", list)).toEqual([null]);
});

test("a VM cannot be reset while it runs, or used once disposed", () => {
  const { vm, run, fail } = sandbox();
  expect(fail("(...)()", () => vm.reset()).message).toContain("in use");
  vm[Symbol.dispose]();
  expect(vm.usable).toBe(false);
  expect(() => run("return 1")).toThrow("disposed");
});
