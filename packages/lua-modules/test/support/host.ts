import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createEngine } from "@luaskills-ts/engine";
import { luaModules } from "@luaskills-ts/lua-modules";
import { afterAll } from "vitest";

const ENTRY = `return function(input)
  return vulcan.json.encode({ value = assert(load("local args = ... " .. input.code, "=test"))(input.args) })
end`;

export function scratch() {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "lua-modules-")));
  afterAll(() => rmSync(dir, { recursive: true, force: true }));
  return dir;
}

/** Writes a skill for each set of permissions (null is trusted). Its entry runs the code it is given. */
export function writeSkills(dir, skills) {
  for (const [id, permissions] of Object.entries(skills)) {
    const entries = [{ name: "run", lua_entry: "runtime/run.lua", lua_module: id }];
    const manifest = { name: id, version: "1.0.0", entries, permissions: permissions ?? undefined };
    mkdirSync(join(dir, "skills", id, "runtime"), { recursive: true });
    writeFileSync(join(dir, "skills", id, "skill.yaml"), JSON.stringify(manifest));
    writeFileSync(join(dir, "skills", id, "runtime/run.lua"), ENTRY);
  }
  return [{ name: "ROOT", skillsDir: join(dir, "skills") }];
}

/** Call it at the top of a test file; the engine lasts until the file ends. */
export async function startHost(skills = {}, { modules = {}, ...options } = {}) {
  const dir = scratch();
  const cwd = join(dir, "work");
  mkdirSync(cwd);
  const roots = writeSkills(dir, { trusted: null, ...skills });
  const engine = await createEngine({ roots, cwd, modules: [luaModules(modules)], ...options });
  afterAll(() => engine.dispose());
  async function lua(code, args = {}, { skill = "trusted", ...callOptions } = {}) {
    const { content } = await engine.call(`${skill}-run`, { code, args }, callOptions);
    return JSON.parse(content).value;
  }
  return { engine, cwd, lua };
}
