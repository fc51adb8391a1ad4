import { fileURLToPath } from "node:url";
import type { Controller, ControllerOptions } from "./settings.js";

export type { Controller, ControllerOptions };

/** Spread this into the options of `createControllerProvider`, and it starts this daemon. */
export function controllerCommand(): { executablePath: string; executableArgs: string[] } {
  const script = fileURLToPath(new URL("../bin/luaskills-controller.js", import.meta.url));
  return { executablePath: process.execPath, executableArgs: [script] };
}

/** Runs a controller inside this process. */
export async function startController(options: ControllerOptions = {}): Promise<Controller> {
  const { listen } = await import("./server.js");
  return listen(options);
}
