import { lstatSync, renameSync, rmdirSync, unlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { randomNumber } from "../entropy.js";
import { LuaError, type LuaSystem } from "../types.js";
import { type Builtins, isAbsent, textArgument } from "./arguments.js";
import { commandStatus, orFailure } from "./results.js";

export function temporaryPath(system: LuaSystem): string {
  return join(system.tempDir(), `lua_${randomNumber().toString(36)}`);
}

/** The functions of `os` that reach outside. Its calendar stays in C. */
export function osBuiltins(system: LuaSystem): Builtins {
  return {
    clock() {
      const { user, system: kernel } = process.cpuUsage();
      return (user + kernel) / 1e6;
    },
    execute(args) {
      if (isAbsent(args, 0)) return true;
      return commandStatus(system.shell(textArgument(args, 0, "execute"), { capture: false }));
    },
    exit(args, vm) {
      const code = args.number(0) ?? Number(args.type(0) === "boolean" && !args.truthy(0));
      vm.runtime.fatal = new LuaError("exit", `os.exit(${code}) was called`);
      return undefined;
    },
    getenv: (args) => system.getenv(textArgument(args, 0, "getenv")) ?? null,
    remove(args) {
      const path = textArgument(args, 0, "remove");
      const real = system.path("write", path, false);
      return orFailure(() => {
        if (lstatSync(real).isDirectory()) rmdirSync(real);
        else unlinkSync(real);
        return true;
      }, path);
    },
    rename(args) {
      const path = textArgument(args, 0, "rename");
      const from = system.path("write", path, false);
      const to = system.path("write", textArgument(args, 1, "rename"), false);
      return orFailure(() => {
        renameSync(from, to);
        return true;
      }, path);
    },
    tmpname() {
      const path = temporaryPath(system);
      writeFileSync(path, "", { flag: "wx", mode: 0o600 });
      return path;
    },
  };
}
