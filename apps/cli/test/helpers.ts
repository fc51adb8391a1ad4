import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll } from "vitest";

export const BIN = fileURLToPath(new URL("../bin/luaskills.js", import.meta.url));

const folders = [];
afterAll(() => {
  for (const dir of folders.splice(0)) rmSync(dir, { recursive: true, force: true });
});

/** An empty working directory with a home of its own, removed when the test file ends. */
export function sandbox(files = {}) {
  const base = realpathSync(mkdtempSync(join(tmpdir(), "luaskills-cli-")));
  folders.push(base);
  const cwd = join(base, "work");
  const home = join(base, "home");
  const env = { ...process.env, LUASKILLS_HOME: home };
  const write = (more) => {
    for (const [path, content] of Object.entries(more)) {
      mkdirSync(dirname(join(cwd, path)), { recursive: true });
      writeFileSync(join(cwd, path), content);
    }
  };
  /** Resolves to `{ status, stdout, stderr }`. */
  const run = (args, { input = "", ...options } = {}) =>
    new Promise((resolve) => {
      const child = execFile(
        process.execPath,
        [BIN, ...args],
        { cwd, env, maxBuffer: 2 ** 26, ...options },
        (_, stdout, stderr) => resolve({ status: child.exitCode, stdout, stderr }),
      );
      child.stdin.on("error", () => {}).end(input);
    });
  mkdirSync(cwd);
  write(files);
  return { cwd, home, env, write, run };
}

/** The files of a skill in `dir`. An entry is a handler's body, or `{ lua, ...manifest fields }`. */
export function skill(dir, entries, manifest = {}) {
  const files = {};
  const declared = Object.entries(entries).map(([name, entry]) => {
    const { lua, ...fields } = typeof entry === "string" ? { lua: entry } : entry;
    files[`${dir}/runtime/${name}.lua`] = `return function(args)\n${lua}\nend\n`;
    return { name, lua_entry: `runtime/${name}.lua`, lua_module: name, ...fields };
  });
  const fields = { name: "Fixture", version: "1.0.0", entries: declared, ...manifest };
  return { ...files, [`${dir}/skill.yaml`]: JSON.stringify(fields, null, 2) };
}
