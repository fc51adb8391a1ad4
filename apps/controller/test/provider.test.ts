import { getEventListeners } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  bindingIn,
  bindTo,
  newRoot,
  providerFor,
  rawClient,
  start,
  stopClock,
  until,
} from "./helpers.js";

const ENDLESS =
  "WITH RECURSIVE c(x) AS (SELECT 1 UNION ALL SELECT x FROM c) SELECT count(*) FROM c";

async function setUp(settings = {}, options = {}) {
  const root = newRoot();
  const controller = await start(settings);
  const provider = providerFor(controller, options);
  const send = rawClient(controller);
  const status = async () => (await send("GetStatus")).status;
  return { root, controller, provider, status, db: await bindTo(provider, bindingIn(root)) };
}

test("skills share a session, which survives a reload and ends with the last binding", async () => {
  const { root, provider, status, db } = await setUp();
  await db.call("execute_script", { sql: "CREATE TABLE t (x); INSERT INTO t VALUES (1)" });
  const reloaded = await bindTo(provider, bindingIn(root));
  await reloaded.rows("SELECT 1");
  await db.close();
  expect(await reloaded.rows("SELECT x FROM t")).toEqual([{ x: 1 }]);
  expect(await status()).toMatchObject({ active_clients: 1 });
  await reloaded.close();
  await until(async () => expect(await status()).toMatchObject({ active_clients: 0 }));
});

test("a skill cannot read another's stream", async () => {
  const { root, provider, db } = await setUp();
  const other = await bindTo(provider, bindingIn(root, "other"));
  const { stream_id } = await db.call("query_stream", { sql: "SELECT 1" });
  await expect(other.call("query_stream_chunk", { stream_id, index: 0 })).rejects.toThrow(
    "query stream handle not found: 1",
  );
});

test("the client forgets a stream that was abandoned, and keeps one that is in use", async () => {
  const pass = stopClock();
  const { db } = await setUp({}, { defaultLeaseTtlSecs: 1000 });
  const { signal } = new AbortController();
  const open = () => db.call("query_stream", { sql: "SELECT 1" }, { signal });
  const [used, abandoned] = [await open(), await open()];
  pass(200);
  await db.call("query_stream_wait_metrics", used);
  pass(101);
  await db.call("query_stream_close", await open());
  expect(getEventListeners(signal, "abort")).toEqual([]);
  await expect(db.call("query_stream_close", abandoned)).rejects.toThrow(
    /^query stream handle not/,
  );
  expect(await db.call("query_stream_close", used)).toMatchObject({ success: true });
});

test("a confined skill's SQL gets the path that its guard returns", async () => {
  const { root, db } = await setUp();
  const guard = { path: (_, path) => join(root, `allowed-${path}`) };
  await db.call("execute_script", { sql: "VACUUM INTO 'copy.db'" }, { guard });
  expect(existsSync(join(root, "allowed-copy.db"))).toBe(true);
});

test("an abort stops the SQL, which frees its write lock", async () => {
  const { db } = await setUp();
  await db.call("execute_script", { sql: "CREATE TABLE t (x)" });
  const stop = new AbortController();
  const sql = `BEGIN IMMEDIATE; INSERT INTO t ${ENDLESS}; COMMIT`;
  const running = db.call("execute_script", { sql }, { signal: stop.signal });
  const write = (waitMs) =>
    db.call("execute_script", { sql: `PRAGMA busy_timeout = ${waitMs}; DELETE FROM t` });
  await until(() => expect(write(0)).rejects.toThrow("locked"));
  stop.abort(new Error("stop now"));
  await expect(running).rejects.toThrow("stop now");
  expect(await write(60_000)).toMatchObject({ success: true });
});

test("a request has its own timeout", async () => {
  const { db, status } = await setUp({}, { requestTimeoutSecs: 0.3 });
  await expect(db.rows(ENDLESS)).rejects.toMatchObject({
    code: "timeout",
    message: expect.stringContaining("no answer within 0.3 s"),
  });
  await until(async () => expect(await status()).toMatchObject({ inflight_requests: 1 }));
});

test("a call after the lease ran out registers again and runs once", async () => {
  const pass = stopClock();
  const { db, status } = await setUp({}, { leaseRenewIntervalSecs: 1000 });
  await db.call("execute_script", { sql: "CREATE TABLE t (x)" });
  const { stream_id } = await db.call("query_stream", { sql: "SELECT 1" });
  pass(121);
  await until(async () => expect(await status()).toMatchObject({ active_clients: 0 }));
  await db.call("execute_script", { sql: "INSERT INTO t VALUES (1)" });
  expect(await db.rows("SELECT x FROM t")).toEqual([{ x: 1 }]);
  await expect(db.call("query_stream_close", { stream_id })).rejects.toThrow("not found");
});

test("a token is required when set, and on any address but loopback", async () => {
  const { root, controller, db } = await setUp({ token: "secret" }, { token: "secret" });
  expect(await db.rows("SELECT 1 AS one")).toEqual([{ one: 1 }]);
  for (const token of [undefined, "wrong"]) {
    const stranger = await bindTo(providerFor(controller, { token }), bindingIn(root));
    await expect(stranger.rows("SELECT 1")).rejects.toMatchObject({ code: "permission_denied" });
  }
  await expect(start({ bind: ":0" })).rejects.toThrow("needs a token");
});

test("vectors travel both ways beyond 4 MiB, and bad ones change nothing", async () => {
  const { root, controller } = await setUp();
  const provider = providerFor(controller, {}, "lancedb");
  const { call } = await bindTo(provider, bindingIn(root, "notes", "lancedb"));
  const table = { table_name: "t" };
  const columns = [
    { name: "noteId", column_type: "uint64" },
    { name: "text", column_type: "string" },
    { name: "v", column_type: "vector_float32", vector_dim: 1 },
  ];
  const row = { noteId: 2n ** 64n - 1n, text: "x".repeat(6 * 2 ** 20), v: [1] };
  await call("create_table", { ...table, columns });
  await call("vector_upsert", { ...table, rows: [row] });
  await expect(
    call("vector_upsert", { ...table, rows: [{ v: [1] }, { v: [1, 2] }] }),
  ).rejects.toMatchObject({
    code: "invalid_argument",
    message: expect.stringContaining("field 'v' has the wrong vector length"),
  });
  await expect(call("drop_table", { table_name: "../t" })).rejects.toThrow("invalid table name");
  const found = await call("vector_search", { ...table, vector: [0], filter: "noteId > 0" });
  expect(found.data_json).toEqual([{ ...row, _distance: 1 }]);
});
