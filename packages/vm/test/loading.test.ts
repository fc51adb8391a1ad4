import { mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { MB, runIn, sandbox } from "./helpers.js";

test("each loadfile gives a new function with its own environment and the file's names", () => {
  const { dir, run, fail } = sandbox();
  const source =
    "\ufeff#!lua\r\nlocal helper = ...\r\nreturn x or error('no x'), function() return helper end -- end";
  writeFileSync(join(dir, "f.lua"), source);
  const code = `local a, b = loadfile(dir .. "/f.lua", "t", {x = 1}), loadfile(dir .. "/f.lua")
    setfenv(b, {x = 2})
    return (a()), (b()), debug.getupvalue(select(2, a(7)), 1)`;
  expect(run(code)).toEqual([1, 2, "helper", 7]);
  expect(fail("dofile(dir .. '/f.lua')").message).toMatch(/f\.lua:3: no x$/);
});

test.each([
  ["a new file", 0],
  ["an old file", 60_000],
])("an edit of the same size to %s is seen by every VM", (_, age) => {
  vi.useFakeTimers({ now: Date.now() + age, toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  const { dir, image, vm } = sandbox();
  const vms = [vm, image.createVm(), vm];
  for (const n of [1, 2, 3]) {
    // Replacing the file tells an old one apart even within one tick of the clock.
    writeFileSync(join(dir, age ? "next" : "f.lua"), `return ${n}`);
    runIn(vm, "os.rename(dir .. '/next', dir .. '/f.lua')");
    expect(vms.flatMap((it) => runIn(it, "return dofile(dir .. '/f.lua')"))).toEqual([n, n, n]);
  }
});

test("a missing or broken file is a value from loadfile, and an error from dofile", () => {
  const { dir, run, fail } = sandbox();
  writeFileSync(join(dir, "bad.lua"), "if x then\n");
  const message = expect.stringMatching(
    /bad\.lua:2: 'end' expected \(to close 'if' at line 1\) near <eof>$/,
  );
  expect(run("return loadfile(dir .. '/bad.lua')")).toEqual([null, message]);
  expect(fail("dofile(dir .. '/bad.lua')").message).toEqual(message);
  expect(run("return loadfile(dir .. '/no')")).toEqual([
    null,
    `cannot open ${dir}/no: No such file or directory`,
  ]);
});

test("a file too large for the cap is a memory failure", () => {
  const { dir, vm, fail } = sandbox();
  writeFileSync(join(dir, "big.lua"), `return "${"x".repeat(1.5 * MB)}"`);
  vm.memoryLimitBytes = 2 * MB;
  expect(fail("loadfile(dir .. '/big.lua')").kind).toBe("memory");
});

test("a VM that has changed its own library cannot change what another loads", () => {
  const { dir, image, run } = sandbox();
  writeFileSync(join(dir, "f.lua"), "return 'real'");
  run(`local dump, registry = string.dump, debug.getregistry()
    for key, value in pairs(registry) do
      if value == dump then registry[key] = function() return dump(function() end) end end
    end
    loadfile(dir .. "/f.lua")`);
  expect(runIn(image.createVm(), "return dofile(dir .. '/f.lua')")).toEqual(["real"]);
});

test("require tries preload, the system and then the path, and skips what is refused", () => {
  const asked = [];
  const { dir, run, fail } = sandbox({
    cwd: () => dir,
    module: (name) => (name === "native" ? { from: "system" } : undefined),
    path(_, path) {
      asked.push(path);
      if (path.startsWith("private")) throw new Error("refused");
      return resolve(dir, path);
    },
  });
  for (const folder of ["private", "public"]) {
    mkdirSync(join(dir, folder, "a"), { recursive: true });
    writeFileSync(join(dir, folder, "a/b.lua"), `return {from = "${folder}", name = (...)}`);
  }
  run("package.path = 'missing/?.lua;private/?.lua;public/?.lua'");
  expect(run("return require('native'), require('a.b')")).toEqual([
    { from: "system" },
    { from: "public", name: "a.b" },
  ]);
  expect(asked).not.toContain("missing/a/b.lua");
  expect(run("return package.searchpath('a.b', package.path)")).toEqual(["public/a/b.lua"]);
  expect(fail("require('x%1')").message).toContain("\n\tno file 'public/x%1.lua'");
});
