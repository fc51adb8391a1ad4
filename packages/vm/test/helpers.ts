import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compileLua, createLuaImage, LuaError, type LuaSystem } from "@luaskills-ts/vm";
import { onTestFinished } from "vitest";

export const module = await compileLua();
export const MB = 1024 * 1024;

/** A VM with its own folder, which Lua sees as the global `dir`. */
export function sandbox(overrides: Partial<LuaSystem> = {}, globals = {}) {
  const dir = mkdtempSync(join(tmpdir(), "lua vm 测试-"));
  const written = { stdout: "", stderr: "" };
  const system: LuaSystem = {
    path: (_, path) => path,
    getenv: (name) => (name === "GREETING" ? "hello" : undefined),
    shell(command, { capture, stdin }) {
      const result = spawnSync("sh", ["-c", command], { cwd: dir, input: stdin });
      const stdout = capture ? result.stdout : new Uint8Array();
      return { code: result.status, signal: result.signal && 9, stdout };
    },
    write(stream, bytes) {
      written[stream] += Buffer.from(bytes).toString();
    },
    tempDir: () => dir,
    opening: () => () => {},
    module: () => undefined,
    ...overrides,
  };
  const setup = (vm) =>
    runIn(vm, "for name, value in pairs(...) do _G[name] = value end", { dir, ...globals });
  const image = createLuaImage({ module, system, setup });
  const vm = image.createVm();
  onTestFinished(() => {
    vm[Symbol.dispose]();
    rmSync(dir, { recursive: true });
  });
  return {
    dir,
    written,
    image,
    vm,
    run: (code, ...args) => runIn(vm, code, ...args),
    json: (code, ...args) => vm.call(vm.load(code, "=test"), args, (results) => results.json(0)),
    fail: (code, ...args) => failure(() => runIn(vm, code, ...args)),
  };
}

/** Runs code and copies all its results. */
export function runIn(vm, code, ...args) {
  const chunk = vm.load(code, "=test");
  try {
    return vm.call(chunk, args, (results) =>
      Array.from({ length: results.count }, (_, i) => results.data(i, { binary: true })),
    );
  } finally {
    vm.release(chunk);
  }
}

export function failure(action): LuaError {
  try {
    action();
  } catch (error) {
    if (error instanceof LuaError) return error;
    throw error;
  }
  throw new Error("Expected a LuaError");
}
