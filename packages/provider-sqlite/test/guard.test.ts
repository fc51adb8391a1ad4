import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isInside, LuaSkillsError, resolveRealPath } from "@luaskills-ts/core";
import { expect, test } from "vitest";
import { newFolder, open } from "./helpers.js";

const literal = (text) => `'${text.replaceAll("'", "''")}'`;

async function confined() {
  const folder = newFolder();
  const granted = join(folder, "granted");
  mkdirSync(granted);
  const guard = {
    path(_access, path) {
      const real = resolveRealPath(path, granted);
      if (isInside(granted, real)) return real;
      throw new LuaSkillsError("permission_denied", path);
    },
  };
  const db = await open();
  const call = (input, action = "execute_script") => db.call(action, input, { guard });
  return { folder, granted, call };
}

test("no way of naming a file gets past the guard", async () => {
  const { folder, granted, call } = await confined();
  const path = join(folder, "out.db");
  const out = literal(path);
  writeFileSync(join(granted, "forged.db-journal"), "");
  const inputs = [
    `ATTACH ${out} AS a`,
    `ATTACH '../out.db' AS a`,
    `aTTach/**/DATABASE--\n${out}as a`,
    `\ufeff;;/* ' */ SELECT '--', "a;", [;'] FROM (SELECT 1 [;']); \ufeffATTACH ${out} AS a`,
    `CREATE TABLE t (a); CREATE TRIGGER g AFTER INSERT ON t BEGIN SELECT 1; END; VACUUM INTO ${out}`,
    `ATTACH "${path}" AS a`,
    `ATTACH '' || ${out} AS a`,
    `ATTACH (SELECT ${out}) AS a`,
    `ATTACH ${literal(`file:${path}`)} AS a`,
    `ATTACH 'forged.db' AS a`,
    `VACUUM main INTO ${out}`,
    `VACUUM INTO '' || ${out}`,
    `PRAGMA temp_store_directory = ${literal(folder)}`,
    `EXPLAIN QUERY PLAN PRAGMA main."TEMP_store_directory"(${literal(folder)})`,
    `SELECT [load_extension] /**/ (${out})`,
    "SELECT fts3_tokenizer('simple')",
    // To a stock SQLite, as a callback or a controller may have, `$a(')` is one parameter.
    `SELECT $a('); VACUUM INTO ${out}`,
    `SELECT :a::("); VACUUM INTO ${out}`,
  ].map((sql) => ({ sql }));
  inputs.push(
    { sql: "ATTACH ? AS a", params: [path] },
    { sql: "ATTACH ?2 AS ?1", params: ["in.db", path] },
    { sql: "VACUUM INTO :to", params_json: JSON.stringify([path]) },
    { sql: "VACUUM INTO ?", params: [{ kind: "bytes", value: path }] },
  );
  const denied = { code: "permission_denied" };
  for (const input of inputs) {
    for (const action of ["execute_script", "query_json", "query_stream"]) {
      await expect(call(input, action), input.sql).rejects.toMatchObject(denied);
    }
  }
  const batch = {
    sql: "ATTACH ? AS ?",
    items: [
      ["in.db", "a"],
      [path, "b"],
    ],
  };
  await expect(call(batch, "execute_batch")).rejects.toMatchObject(denied);
  expect(readdirSync(folder)).toEqual(["granted"]);
});

test("a granted file is the one that the guard resolved", async () => {
  const { granted, call } = await confined();
  await call({ sql: "VACUUM; VACUUM INTO 'it''s.db'; ATTACH 'b.db' AS b; CREATE TABLE b.t (a)" });
  await call({ sql: "VACUUM INTO ?", params: ["c.db"] });
  await call({ sql: "ATTACH ':memory:' AS m; ATTACH '' AS e" });
  expect(readdirSync(granted)).toEqual(["b.db", "c.db", "it's.db"]);
});

test("the same words as text or as names are left alone", async () => {
  const { call } = await confined();
  const sql = "SELECT 'ATTACH ''/x'' AS a' attachment, ? load_extension -- VACUUM INTO '/x'";
  expect((await call({ sql, params: [1] }, "query_json")).rows).toEqual([
    { attachment: "ATTACH '/x' AS a", load_extension: 1 },
  ]);
});
