import type { DatabaseKind, DatabaseProvider } from "@luaskills-ts/core";
import type { EngineOptions } from "@luaskills-ts/engine";
import { controllerToken } from "./environment.js";
import type { BackendMode, GlobalOptions } from "./options.js";

type Load<Kind extends DatabaseKind> = () => Promise<DatabaseProvider<Kind>>;

/** A provider's package is imported when the first skill that uses it loads. */
export function createProviders(options: GlobalOptions): EngineOptions["providers"] {
  const choose = <Kind extends DatabaseKind>(
    kind: Kind,
    mode: BackendMode = "dynamic_library",
    embedded: Load<Kind>,
  ): DatabaseProvider<Kind> => {
    const load = mode === "space_controller" ? () => controller(kind, options) : embedded;
    let provider: Promise<DatabaseProvider<Kind>> | undefined;
    return {
      kind,
      mode,
      async bind(binding, log) {
        provider ??= load();
        return (await provider).bind(binding, log);
      },
    };
  };
  return {
    sqlite: choose("sqlite", options.sqliteMode, embeddedSqlite),
    lancedb: choose("lancedb", options.lancedbMode, embeddedLanceDb),
  };
}

async function embeddedSqlite(): Promise<DatabaseProvider<"sqlite">> {
  return (await import("@luaskills-ts/provider-sqlite")).createSqliteProvider();
}

async function embeddedLanceDb(): Promise<DatabaseProvider<"lancedb">> {
  return (await import("@luaskills-ts/provider-lancedb")).createLanceDbProvider();
}

async function controller<Kind extends DatabaseKind>(
  kind: Kind,
  options: GlobalOptions,
): Promise<DatabaseProvider<Kind>> {
  const [{ createControllerProvider }, { controllerCommand }] = await Promise.all([
    import("@luaskills-ts/provider-controller"),
    import("@luaskills-ts/controller"),
  ]);
  return createControllerProvider(kind, {
    ...controllerCommand(),
    endpoint: options.controller,
    token: controllerToken(),
  });
}
