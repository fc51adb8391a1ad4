import { existsSync } from "node:fs";
import type { HostFunction, LuaVm } from "@luaskills-ts/vm";
import type { Executor } from "../executor.js";
import type { WorkerState } from "../state.js";
import { hostNamespace, modelsNamespace } from "./bridges.js";
import { callFunction } from "./call.js";
import { databaseNamespace } from "./database.js";
import { fsNamespace } from "./fs.js";
import { fileMethods, fileOpeners, ioNamespace } from "./io.js";
import { jsonNamespace } from "./json.js";
import { pathNamespace } from "./path.js";
import prelude from "./prelude.lua";
import { processNamespace } from "./process.js";
import { sessionFunctions } from "./process-session.js";
import { osNamespace, printFunction, runtimeNamespace } from "./runtime.js";
import { cacheNamespace, configNamespace } from "./storage.js";

/** Builds `vulcan` in the VM that all the others of this worker are copied from. */
export function installVulcan(vm: LuaVm, state: WorkerState, executor: Executor): void {
  const { exec, managedIo, luaPackagesDir: packages } = state.settings;
  const api = {
    call: callFunction(state, executor),
    cache: exec ? [] : cacheNamespace(state),
    config: configNamespace(state),
    fs: fsNamespace(state),
    host: hostNamespace(state),
    io: ioNamespace(state),
    json: jsonNamespace(state),
    lancedb: databaseNamespace(state, "lancedb"),
    models: modelsNamespace(state),
    os: osNamespace(state),
    path: pathNamespace(state),
    process: processNamespace(state),
    runtime: runtimeNamespace(state),
    sqlite: databaseNamespace(state, "sqlite"),
  };
  const drop: HostFunction = (values) =>
    void state.current.instance.remove(values.number(0))?.close();
  const raw = {
    exec,
    managed_io: exec && managedIo,
    package_path:
      packages && existsSync(packages)
        ? `${packages}/share/lua/?.lua;${packages}/share/lua/?/init.lua;${packages}/?.lua;`
        : "",
    print: printFunction(state),
    drop,
    session: sessionFunctions(state),
    openers: fileOpeners(state),
    file: fileMethods(state),
  };
  const chunk = vm.load(prelude, "=vulcan");
  state.prelude = vm.call(chunk, [api, raw], (results) => ({
    enter: results.ref(0),
    invoke: results.ref(1),
    collect: results.ref(2),
    prepare: results.ref(3),
  }));
  vm.release(chunk);
}
