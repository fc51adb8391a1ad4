import { resolve } from "node:path";
import { type Logger, LuaSkillsError } from "@luaskills-ts/core";
import { findEncoding } from "./encodings.js";
import { DEFAULT_LIMITS, type Limits, withLimits } from "./limits.js";
import type { EngineEvent, EngineOptions, PoolOptions } from "./options.js";
import type { WorkerSettings } from "./protocol.js";

/** The host's options, checked and with their defaults. */
export class Settings {
  readonly options: EngineOptions;
  readonly cwd: string;
  readonly limits: Limits;
  readonly pool: PoolOptions;
  readonly execPool: PoolOptions;
  readonly worker: WorkerSettings;
  readonly #skillLimits: ReadonlyMap<string, Limits>;

  constructor(options: EngineOptions) {
    this.options = Object.freeze({ ...options });
    this.cwd = resolve(options.cwd ?? ".");
    this.limits = withLimits(DEFAULT_LIMITS, options.limits);
    this.#skillLimits = new Map(
      Object.entries(options.skillLimits ?? {}).map(([id, own]) => [
        id,
        withLimits(this.limits, own),
      ]),
    );
    this.pool = poolOptions(options.pool);
    this.execPool = poolOptions(options.execPool);
    this.worker = {
      exec: false,
      managedIo: options.managedIo ?? true,
      skillManagement: options.skillManagement ?? options.bridges?.skills !== undefined,
      cwd: this.cwd,
      tempDir: this.path(options.tempDir),
      resourcesDir: this.path(options.resourcesDir),
      luaPackagesDir: this.path(options.luaPackagesDir),
      encoding: findEncoding(options.defaultTextEncoding ?? "utf-8").label,
      moduleUrls: (options.modules ?? []).map((pack) => pack.workerUrl),
    };
  }

  limitsOf(skillId: string): Limits {
    return this.#skillLimits.get(skillId) ?? this.limits;
  }

  path(path: string | undefined): string | undefined {
    return path === undefined ? undefined : resolve(this.cwd, path);
  }

  emit(event: EngineEvent): void {
    try {
      this.options.onEvent?.(event);
    } catch {
      // A listener's bug must not fail the call or the load that it was only watching.
    }
  }

  readonly log: Logger = (level, message) => this.emit({ type: "log", level, message });
}

function poolOptions({
  minSize = 1,
  maxSize = 4,
  idleTtlSecs = 60,
}: Partial<PoolOptions> = {}): PoolOptions {
  if (![minSize, maxSize, idleTtlSecs].every((value) => value >= 0)) {
    throw new LuaSkillsError("invalid_argument", "Pool sizes and the idle time must be 0 or more");
  }
  const least = Math.max(1, minSize);
  return {
    minSize: least,
    maxSize: Math.max(least, maxSize),
    idleTtlSecs: Math.max(1, idleTtlSecs),
  };
}
