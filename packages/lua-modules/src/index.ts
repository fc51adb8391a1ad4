import type { ModulePack } from "@luaskills-ts/core";

/** The modules that published skills `require`. Pass the result in an engine's `modules`. */
export function luaModules(): ModulePack {
  return {
    workerUrl: new URL("./worker.js", import.meta.url).href,
    start: () => ({ services: {}, close: async () => {} }),
  };
}
