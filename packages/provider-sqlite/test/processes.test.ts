import { execFile, spawn } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { createSqliteProvider } from "@luaskills-ts/provider-sqlite";
import { expect, onTestFinished, test } from "vitest";
import { counting, ENDLESS, newFolder, open, sqlProcesses, until } from "./helpers.js";

const HOST = fileURLToPath(new URL("fixtures/host.js", import.meta.url));

/** SQL that makes `marker`, so a test can tell that it has started, and then goes on to `rest`. */
function announced(rest) {
  const marker = join(newFolder(), "started");
  const sql = `VACUUM INTO '${marker.replaceAll("'", "''")}'; ${rest}`;
  return { sql, started: () => until(() => expect(existsSync(marker)).toBe(true)) };
}

test("an abort ends the query's process, undoes its write and spares the call beside it", async () => {
  const db = await open();
  await db.run("CREATE TABLE t (n)");
  const [doomed] = sqlProcesses();
  const [first, second] = [new AbortController(), new AbortController()];
  const write = announced(`BEGIN; INSERT INTO t VALUES (1); ${ENDLESS}`);
  const writing = db.run(write.sql, { signal: first.signal }).catch((error) => error);
  await write.started();
  const read = announced(ENDLESS);
  const reading = db.run(read.sql, { signal: second.signal }).catch((error) => error);
  await read.started();

  first.abort();
  expect(await writing).toMatchObject({ code: "aborted" });
  await until(() => expect(sqlProcesses()).not.toContain(doomed));
  await db.run("INSERT INTO t VALUES (2)");
  expect(await db.rows("SELECT n FROM t")).toEqual([{ n: 2 }]);
  expect(await Promise.race([reading, "running"])).toBe("running");
  await db.close();
  expect(await reading).toMatchObject({ code: "disposed" });
  expect(sqlProcesses()).toEqual([]);
});

test("a call that is aborted while it waits never runs", async () => {
  const db = await open(createSqliteProvider({ maxProcesses: 1 }));
  const stop = new AbortController();
  const waiting = db.run("CREATE TABLE t (n)", { signal: stop.signal });
  stop.abort();
  await expect(waiting).rejects.toMatchObject({ code: "aborted" });
  await expect(db.rows("SELECT * FROM t")).rejects.toThrow("no such table");
});

test("a process that is killed fails only its own call", async () => {
  const db = await open();
  const { sql, started } = announced(ENDLESS);
  const running = db.run(sql).catch((error) => error);
  await started();
  process.kill(sqlProcesses()[0], "SIGKILL");
  expect(await running).toMatchObject({ code: "crashed" });
  expect(await db.rows("PRAGMA integrity_check")).toEqual([{ integrity_check: "ok" }]);
});

test("an endless query ends when its host is killed", async () => {
  const { sql, started } = announced(ENDLESS);
  const host = spawn(process.execPath, [HOST, join(newFolder(), "a.db"), sql]);
  onTestFinished(() => void host.kill("SIGKILL"));
  await started();
  expect(sqlProcesses(host.pid)).toHaveLength(1);
  host.kill("SIGKILL");
  await until(() => expect(sqlProcesses(host.pid)).toEqual([]));
});

test("hosts that start together share a new file, and exit by themselves", async () => {
  const file = join(newFolder(), "a.db");
  const sql = "CREATE TABLE IF NOT EXISTS t (n); INSERT INTO t VALUES (1)";
  const hosts = [1, 2, 3, 4].map(() => promisify(execFile)(process.execPath, [HOST, file, sql]));
  for (const { stdout } of await Promise.all(hosts)) expect(stdout).toBe("done\n");
  await until(() => expect(hosts.flatMap(({ child }) => sqlProcesses(child.pid))).toEqual([]));
  expect(await (await open(undefined, file)).rows("SELECT sum(n) n FROM t")).toEqual([{ n: 4 }]);
});

test("bindings share a process, make no file until used, and free it when closed", async () => {
  const [provider, folder] = [createSqliteProvider(), newFolder()];
  const all = [];
  for (let i = 0; i < 40; i++) all.push(await open(provider, join(folder, `${i}`, "a.db")));
  expect([readdirSync(folder), sqlProcesses().length]).toEqual([[], 1]);
  await all[0].run("CREATE TABLE t (n)");
  await all[0].close();
  expect(readdirSync(join(folder, "0"))).toEqual(["a.db", "a.db.vldb.lock"]);
  const lock = readFileSync(`${all[0].file}.vldb.lock`, "utf8");
  expect(lock).toBe(`pid=${process.pid} db_path=${all[0].file}\n`);
  await expect(all[0].run("SELECT 1")).rejects.toMatchObject({ code: "disposed" });
  await Promise.all(all.map((db) => db.close()));
  expect(sqlProcesses()).toEqual([]);
});

test("a database that was deleted starts anew, and one that is damaged is named and kept", async () => {
  const db = await open();
  await db.run("CREATE TABLE t (n)");
  rmSync(dirname(db.file), { recursive: true });
  await db.run("CREATE TABLE t (n)");
  expect(existsSync(db.file)).toBe(true);
  const file = join(newFolder(), "text.db");
  writeFileSync(file, "These are not the pages of a database.");
  const message = `sqlite open failed: ${file}: file is not a database`;
  await expect((await open(undefined, file)).run("SELECT 1")).rejects.toThrow(message);
  expect(readFileSync(file, "utf8")).toMatch(/^These/);
});

test("a result or a query that is too large fails only its own call", async () => {
  const db = await open(createSqliteProvider({ resultBytes: 1000, memoryBytes: 50_000_000 }));
  const endlessRows = `${counting(-1)} SELECT n FROM c`;
  for (const sql of [endlessRows, "SELECT zeroblob(1000)", `SELECT '${"中".repeat(400)}' a`]) {
    await expect(db.rows(sql)).rejects.toMatchObject({ code: "result_limit" });
  }
  const bomb = `${counting(-1)} SELECT zeroblob(100000) || n FROM c ORDER BY n DESC`;
  await expect(db.rows(bomb)).rejects.toMatchObject({ code: "memory_limit" });
  expect(await db.rows("SELECT 1 n")).toEqual([{ n: 1 }]);
});

test("a pragma for the whole process reaches no other skill", async () => {
  const provider = createSqliteProvider();
  const [a, b] = [await open(provider), await open(provider)];
  expect(await a.rows("PRAGMA hard_heap_limit = 900000000")).toEqual([{ hard_heap_limit: 9e8 }]);
  expect(await b.rows("PRAGMA hard_heap_limit")).toEqual([{ hard_heap_limit: 0 }]);
});

test("options set up each connection, and bad ones are refused", async () => {
  const db = await open(createSqliteProvider({ journalMode: " delete ", busyTimeoutMs: 7 }));
  expect(await db.rows("SELECT * FROM pragma_journal_mode, pragma_busy_timeout")).toEqual([
    { journal_mode: "delete", timeout: 7 },
  ]);
  const reader = await open(createSqliteProvider({ readOnly: true }), db.file);
  await expect(reader.run("CREATE TABLE t (n)")).rejects.toThrow("readonly");
  expect(await reader.call("list_custom_words")).toMatchObject({ total: 0 });
  for (const bad of [{ journalMode: "WAL; DROP" }, { maxProcesses: 0 }, { readonly: true }]) {
    expect(() => createSqliteProvider(bad)).toThrow(Object.keys(bad)[0]);
  }
});
