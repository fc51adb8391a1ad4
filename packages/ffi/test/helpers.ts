import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createFfi } from "@luaskills-ts/ffi";
import { onTestFinished } from "vitest";

export function folder(files = {}) {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "ffi-")));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), text);
  }
  return dir;
}

/** The files of a skill with the one tool `<id>-main`. */
export const skill = (id, body, manifest = "") => ({
  [`skills/${id}/skill.yaml`]: `name: ${id}\nversion: 1.0.0\n${manifest}\nentries: [{ name: main, lua_entry: runtime/main.lua, lua_module: ${id} }]`,
  [`skills/${id}/runtime/main.lua`]: `return function(args) ${body} end`,
});

export const engineOptions = (host = {}) => ({
  pool_config: { min_size: 1, max_size: 2, idle_ttl_secs: 60 },
  host_options: { allow_network_download: false, ...host },
});

/** An engine with `files` loaded. `send` gives the envelope, and `ask` the result. */
export async function open(files = {}, host = {}) {
  const dir = folder(files);
  const ffi = createFfi();
  onTestFinished(() => ffi.dispose());
  const unwrap = ({ ok, result, error }) => (ok ? result : Promise.reject(new Error(error)));
  const engine = await unwrap(
    await ffi.call("engine_new", { options: engineOptions(host) }, { cwd: dir }),
  );
  const send = (name, request = {}, options = {}) =>
    ffi.call(name, { ...engine, ...request }, options);
  const ask = (name, request = {}) => send(name, request).then(unwrap);
  const skill_roots = [{ name: "ROOT", skills_dir: "skills" }];
  await ask("load_from_roots", { skill_roots });
  return { ffi, dir, send, ask, skill_roots };
}

/** A host-tool callback that holds its call until it is released. */
export function hold(ffi) {
  const gate = { release: () => {} };
  const entered = new Promise((arrive) => {
    ffi.setCallback(
      "host_tool",
      () =>
        new Promise((resolve) => {
          gate.release = () => resolve("released");
          arrive(undefined);
        }),
    );
  });
  return { entered, release: () => gate.release() };
}
