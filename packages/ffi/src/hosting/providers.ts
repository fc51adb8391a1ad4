import type { DatabaseKind, DatabaseProvider } from "@luaskills-ts/core";
import type { Callback, CallbackSlots } from "../api.js";
import { stringifyJson } from "../json.js";
import type { HostOptions } from "../schemas/options.js";

/** Captures the host's callback now, and imports nothing until a skill enables the database. */
export function lazyProvider<Kind extends DatabaseKind>(
  kind: Kind,
  host: HostOptions,
  slots: CallbackSlots,
): DatabaseProvider<Kind> {
  const name: DatabaseKind = kind;
  const mode = host[`${name}ProviderMode`];
  const transport = host[`${name}CallbackMode`];
  const callback =
    slots[
      transport === "json" ? (`${name}_provider` as const) : (`${name}_provider_standard` as const)
    ];

  async function open(): Promise<DatabaseProvider> {
    if (mode === "dynamic_library") return embedded(name);
    if (mode === "host_callback") return viaCallback(name, transport, callback);
    const { createControllerProvider } = await import("@luaskills-ts/provider-controller");
    return createControllerProvider(name, host.spaceController);
  }

  let provider: Promise<DatabaseProvider> | undefined;
  return {
    kind,
    mode,
    async bind(binding, log) {
      provider ??= open();
      return (await provider).bind(binding, log);
    },
  };
}

async function embedded(kind: DatabaseKind): Promise<DatabaseProvider> {
  if (kind === "sqlite")
    return (await import("@luaskills-ts/provider-sqlite")).createSqliteProvider();
  return (await import("@luaskills-ts/provider-lancedb")).createLanceDbProvider();
}

async function viaCallback(
  kind: DatabaseKind,
  transport: "standard" | "json",
  callback: Callback | undefined,
): Promise<DatabaseProvider> {
  const { createCallbackProvider } = await import("@luaskills-ts/provider-callback");
  if (!callback) return createCallbackProvider(kind, { transport });
  // Both slots take JSON here. It is the C library that turns a standard request into a struct.
  return createCallbackProvider(kind, {
    transport: "json",
    callback: async (request, scope) => stringifyJson(await callback(JSON.parse(request), scope)),
  });
}
