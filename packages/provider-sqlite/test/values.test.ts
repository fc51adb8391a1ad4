import fc from "fast-check";
import { expect, test } from "vitest";
import { counting, open } from "./helpers.js";

const SEEDED = { seed: 1, numRuns: 300 };
const text = fc.oneof(fc.string({ unit: "binary", maxLength: 80 }), fc.string({ maxLength: 80 }));

test("any value comes back as it was bound", async () => {
  const db = await open();
  const value = fc.oneof(
    text.map((given) => [given, given]),
    fc.uint8Array().map((given) => [given, [...given]]),
    fc
      .bigInt(-(2n ** 63n), 2n ** 63n - 1n)
      .map((n) => [n, Number.isSafeInteger(Number(n)) ? Number(n) : `${n}`]),
    fc
      .double({ noNaN: true, noDefaultInfinity: true })
      .filter((n) => n !== 0)
      .map((n) => [{ kind: "float64", value: n }, n]),
  );
  const echo = fc.asyncProperty(value, async ([given, v]) => {
    const input = { sql: "SELECT ? v", params: [given], exact_integers: true };
    expect((await db.call("query_json", input)).rows).toEqual([{ v }]);
  });
  await fc.assert(echo, SEEDED);
});

test("a script is cut where SQLite cuts it, whatever its strings and comments hold", async () => {
  const db = await open();
  const noise = fc.string({ unit: fc.constantFrom(..."';\"`[]-/*?:\n a") });
  const cut = fc.asyncProperty(noise, async (inner) => {
    const quoted = (mark) => mark + inner.replaceAll(mark, mark + mark) + mark;
    const sql = `SELECT ${quoted("'")} AS ${quoted('"')}; /*${inner.replaceAll("*", "")} */
      SELECT 1 AS ${quoted("`")}; --${inner.replaceAll("\n", "")}
      SELECT 1 AS [${inner.replaceAll("]", "")}]`;
    expect(await db.run(sql)).toMatchObject({ statements_executed: 3 });
  });
  await fc.assert(cut, SEEDED);
});

test("any text can be indexed and searched for, and highlights only add marks", async () => {
  const db = await open();
  const words = fc.string({ unit: fc.constantFrom(...'长江大桥哈 İaB"*(-:\n\0😀'), maxLength: 20 });
  const found = fc.asyncProperty(fc.constantFrom("none", "jieba"), words, async (mode, noise) => {
    const [index, title] = [{ index_name: mode, mode }, `x ${noise}`];
    await db.call("upsert_fts_document", { ...index, id: "a", file_path: "a", title });
    const [hit] = (await db.call("search_fts", { ...index, query: title })).hits;
    expect(hit.title).toBe(title);
    if (mode === "jieba") expect(hit.title_highlight.replace(/<\/?mark>/g, "")).toBe(title);
  });
  await fc.assert(found, SEEDED);
});

test("a large batch and its rows cross whole", async () => {
  const db = await open();
  const items = Array.from({ length: 10_000 }, (_, n) => [n, `第 ${n} 行`.repeat(9), n + 0.5]);
  await db.run("CREATE TABLE t (a, b, c)");
  await db.call("execute_batch", { sql: "INSERT INTO t VALUES (?1, ?2, ?3)", items });
  expect((await db.rows("SELECT * FROM t")).map(Object.values)).toEqual(items);
});

test.each([
  ["query_json", { sql: "SELECT 1\0; SELECT 2" }, "field `sql` contains a NUL byte"],
  ["query_json", { sql: Uint8Array.of(255) }, "field `sql` is not valid UTF-8"],
  ["query_json", { sql: "SELECT ?", params: { a: 1 } }, "params must be an array"],
  ["query_json", { sql: "SELECT ?", params: [{ kind: "bytes", base64: "!" }] }, "valid `base64`"],
  ["query_json", { sql: "SELECT ?", params: [2n ** 63n] }, "does not fit in 64 bits"],
  ["query_json", { sql: "SELECT ?", params_json: "[1" }, "params_json must be a JSON array"],
  ["execute_batch", { sql: "SELECT ?", items: [] }, "items must not be empty"],
  ["execute_batch", { sql: "SELECT ?", items: [[1], [[]]] }, "items[1][0] must contain only"],
  ["query_stream_chunk", { stream_id: 1, index: -1 }, "missing or invalid field `index`"],
])("%s explains bad input %#", async (action, input, message) => {
  await expect((await open()).call(action, input)).rejects.toMatchObject({
    code: "invalid_argument",
    message: expect.stringContaining(message),
  });
});

test("exact integers are found beside a text of millions of escapes", async () => {
  const sql = `SELECT replace(hex(zeroblob(6000000)), '0', char(10)) || '"9007199254740993\\' a, 1 n
    UNION ALL SELECT 'b', -9007199254740993`;
  const { rows } = await (await open()).call("query_json", { sql, exact_integers: true });
  expect(rows.map(({ a, n }) => [a.trim(), n])).toEqual([
    ['"9007199254740993\\', 1],
    ["b", "-9007199254740993"],
  ]);
});

test.each([1, 100, 101, 1100, 30_001])("a batch of %i items is all or nothing", async (length) => {
  const db = await open();
  await db.run("CREATE TABLE t (id INTEGER PRIMARY KEY, v)");
  const items = Array.from({ length }, (_, id) => [id, Infinity]);
  const batch = (items) => db.call("execute_batch", { sql: "INSERT INTO t VALUES (?, ?)", items });
  await expect(batch([[0, 0], ...items])).rejects.toThrow("UNIQUE");
  await expect(batch([...items, [0, 0]])).rejects.toThrow("UNIQUE");
  expect(await batch(items)).toMatchObject({ rows_changed: length, statements_executed: length });
  expect(await db.rows("SELECT count(*) n, v FROM t GROUP BY v")).toEqual([
    { n: length, v: "inf" },
  ]);
});

test("params_json may hold millions of escapes", async () => {
  const db = await open();
  const input = { sql: "SELECT length(?) n", params_json: JSON.stringify(["\n".repeat(12e6)]) };
  expect((await db.call("query_json", input)).rows).toEqual([{ n: 12e6 }]);
});

test("a caller that cannot take the rows fails only its own query", async () => {
  const db = await open();
  const sendRows = () => {
    throw new Error("no room");
  };
  const query = db.call("query_json", { sql: `${counting(1e5)} SELECT n FROM c` }, { sendRows });
  await expect(query).rejects.toThrow("no room");
  expect(await db.rows("SELECT 1 n")).toEqual([{ n: 1 }]);
});
