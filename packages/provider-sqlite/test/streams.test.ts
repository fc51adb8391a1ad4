import { createSqliteProvider } from "@luaskills-ts/provider-sqlite";
import { tableFromIPC } from "apache-arrow";
import { expect, test } from "vitest";
import { counting, ENDLESS, open, sqlProcesses, until } from "./helpers.js";

async function read(db, stream_id) {
  const { chunk_count } = await db.call("query_stream_wait_metrics", { stream_id });
  const chunks = [];
  for (let index = 0; index < chunk_count; index++) {
    const { chunk_base64 } = await db.call("query_stream_chunk", { stream_id, index });
    chunks.push(Buffer.from(chunk_base64, "base64"));
  }
  return Buffer.concat(chunks);
}

const start = async (db, sql, scope = {}) =>
  (await db.call("query_stream", { sql }, scope)).stream_id;
const tableOf = async (db, sql) => tableFromIPC(await read(db, await start(db, sql)));
const typesOf = (table) => table.schema.fields.map(({ type }) => `${type}`);

test("columns take their declared types, in batches of 1000", async () => {
  const db = await open();
  await db.run(`CREATE TABLE t (i BOOLEAN, r DECIMAL, b BLOB, s DATE, u);
    ${counting(2001)} INSERT INTO t SELECT n, n, x'00ff', '中', NULL FROM c`);
  const table = await tableOf(db, "SELECT * FROM t");
  expect(typesOf(table)).toEqual(["Int64", "Float64", "Binary", "Utf8", "Utf8"]);
  expect(table.batches.map(({ numRows }) => numRows)).toEqual([1000, 1000, 1]);
  const last = { i: 2001n, r: 2001, b: Uint8Array.of(0, 255), s: "中", u: null };
  expect(table.get(2000).toJSON()).toEqual(last);
});

test("a value of another type in a late batch widens its column", async () => {
  const late = ["0.5", "'x'", "x'0aff'"].map((value, i) => `iif(n < 1500, n, ${value}) c${i}`);
  const large = "iif(n < 1500, 9007199254740993, 2.0) c3";
  const table = await tableOf(await open(), `${counting(1500)} SELECT ${late}, ${large} FROM c`);
  expect(typesOf(table)).toEqual(["Float64", "Utf8", "Utf8", "Utf8"]);
  expect(table.get(0).toArray()).toEqual([1, "1", "1", "9007199254740993"]);
  expect(table.get(1499).toArray()).toEqual([0.5, "x", "x'0AFF'", "2.0"]);
});

test("columns that share a name keep their own types", async () => {
  const db = await open();
  const bytes = await read(db, await start(db, "SELECT 1 dup1, 'a' dup1"));
  // The JavaScript reader cannot tell such columns apart, so one of them is renamed for it.
  bytes.write("dup2", bytes.indexOf("dup1"));
  expect(tableFromIPC(bytes).get(0).toArray()).toEqual([1n, "a"]);
});

test("an abort stops a stream's query, and a finished stream outlives the process", async () => {
  const db = await open(createSqliteProvider({ maxProcesses: 1 }));
  const finished = await start(db, "SELECT 7 n");
  await read(db, finished);
  const stop = new AbortController();
  process.kill(sqlProcesses()[0], "SIGKILL");
  await until(() => db.run("SELECT 1"));
  const endless = await start(db, ENDLESS, { signal: stop.signal });
  stop.abort();
  await expect(read(db, endless)).rejects.toMatchObject({ code: "aborted" });
  expect(tableFromIPC(await read(db, finished)).get(0).n).toBe(7n);
});

test("streams are limited in size and number", async () => {
  const db = await open(createSqliteProvider({ streamBytes: 100_000, openStreams: 1 }));
  const stream_id = await start(db, `${counting(-1)} SELECT n FROM c`);
  await expect(read(db, stream_id)).rejects.toMatchObject({ code: "result_limit" });
  await expect(start(db, "SELECT 1")).rejects.toMatchObject({ code: "handle_limit" });
  await db.call("query_stream_close", { stream_id });
  expect(await start(db, "SELECT 1")).toBe(2);
});

test("a stream that nobody reads is stopped", async () => {
  const db = await open(createSqliteProvider({ streamIdleMs: 50, openStreams: 1 }));
  const stream_id = await start(db, ENDLESS);
  await until(() => start(db, "SELECT 1"));
  await expect(read(db, stream_id)).rejects.toMatchObject({ code: "not_found" });
});

test("a stream that waits for its turn is refused when the database closes", async () => {
  const db = await open(createSqliteProvider({ maxProcesses: 1 }));
  for (let i = 0; i < 4; i++) await start(db, ENDLESS);
  const waiting = start(db, "SELECT 1").catch((error) => error);
  await db.close();
  expect(await waiting).toMatchObject({ code: "disposed" });
});
