// A host that decides where the data lives. It sees each SQLite request of the notes skill, and
// keeps a separate database for each tenant. Run it in this folder: npx tsx host-callback.ts
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { createEngine } from "@luaskills-ts/engine";
import { createCallbackProvider } from "@luaskills-ts/provider-callback";
import { createSqliteProvider } from "@luaskills-ts/provider-sqlite";

const folder = await mkdtemp(join(tmpdir(), "tenants-"));
const storage = createSqliteProvider();
const databases = new Map<string, ReturnType<typeof storage.bind>>();

const sqlite = createCallbackProvider("sqlite", {
  async callback({ action, binding, input }, scope) {
    // `origin` is whatever the host passed to `engine.call`.
    const path = join(folder, `${scope.origin}-${binding.bindingTag}.sqlite3`);
    const database =
      databases.get(path) ?? storage.bind({ ...binding, defaultDatabasePath: path }, console.warn);
    databases.set(path, database);
    console.log(`[${scope.origin}] ${action}`);
    return (await database).call(action, input, scope);
  },
});

// This host offers no search by likeness, so it drops the vectors and explains the refusal.
const lancedb = createCallbackProvider("lancedb", {
  callback({ action }) {
    if (action === "vector_search") throw new Error("This host keeps no vectors");
    return { meta: { success: true } };
  },
});

const engine = await createEngine({
  roots: [{ name: "ROOT", skillsDir: fileURLToPath(new URL("skills", import.meta.url)) }],
  providers: { sqlite, lancedb },
});
try {
  await engine.call("notes-save", { title: "Trip", text: "周五去北京开会" }, { origin: "red" });
  for (const origin of ["red", "blue"]) {
    console.log((await engine.call("notes-search", { query: "北京" }, { origin })).content);
  }
} finally {
  await engine.dispose();
  for (const database of databases.values()) await (await database).close();
  await rm(folder, { recursive: true });
}
