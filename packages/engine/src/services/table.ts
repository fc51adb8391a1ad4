import type { LogLevel, ModuleService, ModuleServices, Value } from "@luaskills-ts/core";
import type { Run } from "../calls/run.js";
import type { RunnerParts } from "../calls/runner.js";
import type { Denial } from "../rights/guard.js";
import type { Cache } from "../stores/cache.js";
import type { ConfigStore } from "../stores/config.js";
import { copyCleanupServices } from "./copy-cleanup.js";
import { databaseServices } from "./database.js";
import { hostToolServices } from "./host-tools.js";
import { type ExecRequest, luaExec } from "./lua-exec.js";
import { managementServices } from "./management.js";
import { modelServices } from "./models.js";
import { nestedCallServices } from "./nested-call.js";
import { processServices } from "./process.js";
import { guardOf, logFor } from "./scope.js";
import { storageServices } from "./storage.js";

export interface ServiceParts extends RunnerParts {
  readonly cache: Cache;
  readonly config: ConfigStore;
  readonly modules: readonly ModuleServices[];
}

/** Everything that a worker can ask of the host's thread. */
export function createServices(parts: ServiceParts) {
  const { settings } = parts;
  const moduleServices = new Map<string, ModuleService>(
    parts.modules.flatMap(({ services }) => Object.entries(services)),
  );
  return {
    ...storageServices(parts.cache, parts.config),
    ...databaseServices(settings),
    ...processServices(settings),
    ...copyCleanupServices(settings),
    ...hostToolServices(settings),
    ...modelServices(settings),
    ...managementServices(settings, parts.catalog),
    ...nestedCallServices(parts),
    "lua.exec": (request: ExecRequest, run: Run) => luaExec(request, run, parts),

    log: ({ level, message }: { level: LogLevel; message: string }, run: Run) =>
      logFor(run, settings, level, message),
    print: (line: string, run: Run) => void run.spec.exec?.printed.push(line),
    denied: (denial: Denial, run: Run) =>
      settings.emit({ type: "denied", ...denial, origin: run.origin }),
    /** Its reply tells a talkative worker that the host has caught up. */
    sync: () => {},

    module: ({ service, input }: { service: string; input: Value }, run: Run) => {
      const serve = moduleServices.get(service);
      if (!serve) throw new Error(`no module pack offers the service '${service}'`);
      const { skill, rights, limits } = run.frame;
      return serve(input, {
        signal: run.signal,
        origin: run.origin,
        skillId: skill?.id ?? rights?.skillId ?? null,
        guard: guardOf(run, settings),
        outputBytes: limits.outputBytes,
        defer: (cleanup) => run.defer(cleanup),
      });
    },
  };
}

export type Services = ReturnType<typeof createServices>;
