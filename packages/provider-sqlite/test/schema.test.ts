import { expect, test } from "vitest";
import { open } from "./helpers.js";

/** A pragma gives the script a connection of its own, which the kept one knows nothing of. */
const elsewhere = (sql) => `PRAGMA foreign_keys = ON; ${sql}`;

test("a call sees the schema that another connection left", async () => {
  const db = await open();
  await db.run("CREATE TABLE t (a)");
  await db.run(elsewhere("ALTER TABLE t ADD b"));
  await db.run("BEGIN; INSERT INTO t VALUES (1, 2); COMMIT");

  await db.run(elsewhere("CREATE UNIQUE INDEX by_a ON t (a)"));
  await db.run("INSERT INTO t VALUES (1, 3) ON CONFLICT (a) DO UPDATE SET b = excluded.b");
  expect(await db.rows("SELECT * FROM t")).toEqual([{ a: 1, b: 3 }]);

  await db.run(elsewhere("CREATE TABLE u (x UNIQUE)"));
  expect(await db.rows("PRAGMA index_list(u)")).toMatchObject([{ unique: 1 }]);

  const plan = async () => (await db.rows("EXPLAIN QUERY PLAN SELECT a FROM t WHERE b = 1"))[0];
  expect((await plan()).detail).toBe("SCAN t");
  await db.run(elsewhere("CREATE INDEX by_b ON t (b)"));
  expect((await plan()).detail).toContain("by_b");
});

test("a double-quoted word is a string only until a column has its name", async () => {
  const db = await open();
  await db.run("CREATE TABLE t (a); INSERT INTO t VALUES (1)");
  expect(await db.rows('SELECT "b" v FROM t')).toEqual([{ v: "b" }]);
  await db.run("ALTER TABLE t ADD b DEFAULT 2");
  expect(await db.rows('SELECT "b" v FROM t')).toEqual([{ v: 2 }]);
});
