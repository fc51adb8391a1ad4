import { accessSync, constants, existsSync } from "node:fs";
import { resolve } from "node:path";
import { LuaReturn, type LuaSystem } from "../types.js";
import { type Builtins, textArgument } from "./arguments.js";
import type { ChunkCache } from "./chunk-cache.js";
import { orFailure } from "./results.js";

/** The host's half of `loadfile` and `require`. The other half is loading.lua. */
export function loadingBuiltins(system: LuaSystem, chunks: ChunkCache): Builtins {
  return {
    /** Gives a file's version, and its bytecode unless the VM has that version. */
    chunk(args, vm) {
      const path = textArgument(args, 0, "loadfile");
      const real = system.path("read", path, true);
      return orFailure(() => {
        const chunk = chunks.get(real, path, vm.memoryLimitBytes);
        if (typeof chunk === "string") return new LuaReturn([null, chunk]);
        return new LuaReturn([chunk.version, chunk.version === args.number(1) ? null : chunk.code]);
      }, `cannot open ${path}`);
    },
    /** A refused file looks like a missing one, and the system hears only of those that exist. */
    readable(args) {
      const path = textArgument(args, 0, "searchpath");
      if (!existsSync(system.cwd ? resolve(system.cwd(), path) : path)) return false;
      try {
        accessSync(system.path("read", path, true), constants.R_OK);
        return true;
      } catch {
        return false;
      }
    },
    module: (args, vm) => system.module(textArgument(args, 0, "require"), vm),
  };
}
