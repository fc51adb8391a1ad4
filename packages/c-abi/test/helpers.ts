import { execFile } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { afterAll } from "vitest";

export const packageDir = fileURLToPath(new URL("..", import.meta.url));
export const scratch = mkdtempSync(join(tmpdir(), "c-abi-"));
afterAll(() => rmSync(scratch, { recursive: true }));

export const run = (program, args, { env = {}, cwd = scratch } = {}) =>
  promisify(execFile)(program, args, {
    cwd,
    env: { ...process.env, no_proxy: "127.0.0.1", ...env },
  });

export const filesIn = (folder, ending) =>
  readdirSync(folder)
    .filter((name) => name.endsWith(ending))
    .map((name) => join(folder, name));

export function copyRuntime() {
  const dir = mkdtempSync(join(scratch, "runtime-"));
  cpSync(join(packageDir, "differential/runtime"), dir, { recursive: true });
  return dir;
}
