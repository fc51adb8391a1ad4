import { join } from "node:path";
import type { Logger, SkillInstaller } from "@luaskills-ts/core";
import { createEngine, type Engine, type EngineOptions } from "@luaskills-ts/engine";
import { luaModules } from "@luaskills-ts/lua-modules";
import type { GlobalOptions } from "./options.js";
import { note, warn } from "./output.js";
import { openPlugins, type PluginNotice } from "./plugins/index.js";
import { createProviders } from "./providers.js";
import { stopSignal } from "./stop.js";
import { resolveWorkspace, type Workspace } from "./workspace.js";

export interface Host {
  readonly engine: Engine;
  readonly workspace: Workspace;
}

export interface HostOptions {
  /** The default downloads nothing, and only checks that dependencies are there. */
  readonly installer?: SkillInstaller;
  /** Loads only these skills. */
  readonly only?: (skillId: string) => boolean;
  /** The default is the one that the global options name. */
  readonly workspace?: Workspace;
  /** Overrides the host's own choices. */
  readonly engine?: EngineOptions;
  readonly onNotice?: (notice: PluginNotice) => void;
  readonly watchPlugins?: boolean;
}

/** Lends a loaded engine to `work`, and disposes it when that ends or the process is stopped. */
export async function withHost<T>(
  options: GlobalOptions,
  hostOptions: HostOptions,
  work: (host: Host) => Promise<T> | T,
): Promise<T> {
  const workspace = hostOptions.workspace ?? resolveWorkspace(options);
  if (workspace.untrustedProject) {
    warn(`${workspace.untrustedProject} is not loaded. If you trust it, run 'luaskills trust'.`);
  }
  const log = stderrLogger(options);
  const plugins =
    options.plugins === undefined
      ? undefined
      : await openPlugins({
          dir: options.plugins,
          log,
          onNotice: hostOptions.onNotice ?? ((notice) => note(notice.message)),
          watch: hostOptions.watchPlugins,
        });
  const { baseDir } = workspace;
  const engine = await createEngine({
    configFile: join(baseDir, "config", "skill_config.json"),
    tempDir: join(baseDir, "temp"),
    resourcesDir: join(baseDir, "resources"),
    luaPackagesDir: join(baseDir, "lua_packages"),
    providers: createProviders(options),
    modules: [luaModules()],
    installer: hostOptions.installer ?? (await offlineInstaller()),
    extensions: plugins ? [plugins.extension] : [],
    onEvent: (event) => event.type === "log" && log(event.level, event.message),
    ...hostOptions.engine,
  });
  try {
    await engine.load(workspace.roots, { only: hostOptions.only, signal: stopSignal });
    await plugins?.start(engine);
    return await work({ engine, workspace });
  } finally {
    try {
      await plugins?.dispose();
    } finally {
      await engine.dispose();
    }
  }
}

/** Shows what skills print, warnings and errors. Other info lines need `--verbose`. */
export function stderrLogger({ verbose }: GlobalOptions): Logger {
  return (level, message) => {
    if (message.startsWith("[LuaSkill:")) note(message);
    else if (level !== "info") note(`${level === "warn" ? "warning" : "error"}: ${message}`);
    else if (verbose) note(message);
  };
}

async function offlineInstaller(): Promise<SkillInstaller> {
  const { createInstaller } = await import("@luaskills-ts/installer");
  return createInstaller({ allowNetworkDownload: false });
}
