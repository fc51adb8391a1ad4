import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startController } from "@luaskills-ts/controller";
import { createCallbackProvider } from "@luaskills-ts/provider-callback";
import { createControllerProvider } from "@luaskills-ts/provider-controller";
import { createLanceDbProvider } from "@luaskills-ts/provider-lancedb";
import { createSqliteProvider } from "@luaskills-ts/provider-sqlite";
import { afterAll } from "vitest";

const cleanups = [];
afterAll(async () => {
  for (const cleanup of cleanups.reverse()) await cleanup();
});

export function newFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "suite 数据 ")));
  cleanups.push(() => rmSync(folder, { recursive: true, maxRetries: 5 }));
  return folder;
}

const embedded = { sqlite: createSqliteProvider(), lancedb: createLanceDbProvider() };

/** A host that keeps the data in real databases of its own. */
function host(kind) {
  const databases = new Map();
  cleanups.push(() => Promise.all([...databases.values()].map(async (db) => (await db).close())));
  return async ({ action, binding, input }, scope) => {
    const path = binding.defaultDatabasePath;
    if (!databases.has(path)) databases.set(path, embedded[kind].bind(binding, console.error));
    const database = await databases.get(path);
    if (kind === "sqlite") return database.call(action, input, scope);
    const payload = input.data_base64 && Buffer.from(input.data_base64, "base64");
    const result = await database.call(action, { ...input, data: payload }, scope);
    const { data, data_json, ...meta } = result;
    return { meta, data: data_json ? Buffer.from(JSON.stringify(data_json)) : data };
  };
}

function jsonHost(kind) {
  const serve = host(kind);
  return async (text, scope) => {
    const { action, binding, input } = JSON.parse(text);
    const defaultDatabasePath = binding.default_database_path;
    const reply = await serve({ action, input, binding: { defaultDatabasePath } }, scope);
    if (kind === "sqlite") return JSON.stringify(reply);
    const data_base64 = Buffer.from(reply.data ?? "").toString("base64");
    return JSON.stringify({ meta: reply.meta, data_base64 });
  };
}

const controller = await startController({ bind: "127.0.0.1:0" });
cleanups.push(() => controller.dispose());

/** Each makes a provider of the given kind. */
export const MODES = {
  embedded: (kind) => embedded[kind],
  "standard callback": (kind) => createCallbackProvider(kind, { callback: host(kind) }),
  "JSON callback": (kind) =>
    createCallbackProvider(kind, { transport: "json", callback: jsonHost(kind) }),
  controller: (kind) =>
    createControllerProvider(kind, { endpoint: controller.address, autoSpawn: false }),
};
