import {
  type BoundDatabase,
  type DatabaseKind,
  type DatabaseProvider,
  LuaSkillsError,
  SQLITE_ACTIONS,
} from "@luaskills-ts/core";
import type { Client } from "./client.js";
import { type ControllerProviderOptions, resolveSettings } from "./options.js";

// Skills may test for these, so they are the values that Rust hosts report.
const DESCRIPTIONS: Record<DatabaseKind, Pick<BoundDatabase, "status" | "info">> = {
  sqlite: {
    status: {
      library_name: "space_controller",
      library_version: "controller_managed",
      ffi_stage: "controller_managed",
      capabilities: SQLITE_ACTIONS.filter((name) => !name.startsWith("query_stream")),
    },
    info: {
      library_info: { name: "host_callback", version: "host_managed", ffi_stage: "host_managed" },
    },
  },
  lancedb: { status: {}, info: {} },
};

/**
 * Sends one kind of database call to a space controller. The first call connects, and starts a
 * daemon if need be. The session ends when the last binding closes.
 */
export function createControllerProvider<Kind extends DatabaseKind>(
  kind: Kind,
  options: ControllerProviderOptions = {},
): DatabaseProvider<Kind> {
  const settings = resolveSettings(options);
  let shared: Promise<Client> | undefined;
  let bindings = 0;
  return {
    kind,
    mode: "space_controller",
    async bind(given) {
      // The session tells bindings apart by identity.
      const binding = { ...given, databaseKind: kind };
      let serving: Promise<BoundDatabase["call"]> | undefined;
      let closing: Promise<void> | undefined;
      bindings++;
      const close = async () => {
        const pending = shared;
        const last = --bindings === 0;
        if (last) shared = undefined;
        const client = await pending;
        await client?.release(binding);
        if (last) await client?.close();
      };
      return {
        ...DESCRIPTIONS[kind],
        async call(action, input, scope) {
          if (closing) throw new LuaSkillsError("disposed", "the database is closed");
          shared ??= import("./client.js").then(({ Client }) => new Client(kind, settings));
          serving ??= shared.then((client) => client.serve(binding));
          return (await serving)(action, input, scope);
        },
        close() {
          closing ??= close();
          return closing;
        },
      };
    },
  };
}
