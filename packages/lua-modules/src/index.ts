import { LuaSkillsError, type ModulePack } from "@luaskills-ts/core";
import { NativePool } from "./ffi/pool.js";
import { sleep } from "./sleep.js";

export interface LuaModulesOptions {
  /** The Node.js program that runs native code for `ffi`. The default is `process.execPath`. */
  readonly nodePath?: string;
  /** How many `ffi` processes an engine keeps between calls. The default is 8. */
  readonly maxNativeProcesses?: number;
}

/** The modules that published skills `require`. Pass the result in an engine's `modules`. */
export function luaModules(options: LuaModulesOptions = {}): ModulePack {
  const { nodePath = process.execPath, maxNativeProcesses = 8 } = options;
  if (!(maxNativeProcesses >= 1)) {
    throw new LuaSkillsError("invalid_argument", "maxNativeProcesses must be 1 or more");
  }
  const childUrl = new URL("./ffi-child.js", import.meta.url);
  return {
    workerUrl: new URL("./worker.js", import.meta.url).href,
    start() {
      const pool = new NativePool({ nodePath, childUrl }, maxNativeProcesses);
      return {
        services: {
          "socket.sleep": sleep,
          "curl.perform": async (input, scope) =>
            (await import("./http/perform.js")).perform(input, scope),
          "ffi.run": (input, scope) => pool.run(input, scope),
        },
        close: () => pool.close(),
      };
    },
  };
}
