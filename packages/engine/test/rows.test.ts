import { createSqliteProvider } from "@luaskills-ts/provider-sqlite";
import { expect, test } from "vitest";
import { failure, startEval } from "./helpers.js";

const open = () =>
  startEval({ sqlite: { enable: true } }, { providers: { sqlite: createSqliteProvider() } });

const QUERY = `local function query(count, value)
  return vulcan.sqlite.query_json({ sql = ([[WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1
    FROM c LIMIT %d) SELECT n, %s AS v FROM c]]):format(count, value or "'行 ' || n") })
end `;

test.each([0, 1, 20_000])("a query of %i rows reaches Lua whole and in order", async (count) => {
  const { run } = await open();
  const rows = Array.from({ length: count }, (_, i) => ({ n: i + 1, v: `行 ${i + 1}` }));
  expect(await run(`${QUERY} return query(${count})`)).toEqual({
    success: true,
    row_count: count,
    rows,
    json_data: JSON.stringify(rows),
  });
});

test("a query that fails after its first rows is an error, and the next one works", async () => {
  const { run } = await open();
  const late = "CASE WHEN n < 19000 THEN n ELSE json('{') END";
  const code = `${QUERY} return { select(2, pcall(query, 20000, "${late}")), query(3).row_count }`;
  expect(await run(code)).toEqual([expect.stringContaining("malformed JSON"), 3]);
});

test("rows that Lua has no room for are left behind by the next request and the next call", async () => {
  const { run } = await open();
  const limits = { memoryBytes: 4 * 2 ** 20 };
  const caught = `${QUERY} local ok = pcall(query, 200000) collectgarbage() return { ok, query(2).row_count }`;
  expect(await run(caught, { limits })).toEqual([false, 2]);
  expect((await failure(run(`${QUERY} query(200000)`, { limits }))).code).toBe("memory_limit");
  expect(await run(`${QUERY} return query(5).row_count`)).toBe(5);
});

test("a finalizer may query while another query's rows arrive", async () => {
  const { run } = await open();
  const code = `${QUERY} local inner = {}
    local function arm()
      getmetatable(newproxy(true)).__gc = function()
        inner[#inner + 1] = query(5000).rows[5000].n
        if #inner < 2 then arm() end
      end
    end
    collectgarbage() arm()
    local outer = query(50000)
    return { #outer.rows, outer.rows[50000].n, inner }`;
  expect(await run(code)).toEqual([50_000, 50_000, [5000, 5000]]);
});

test("bytes that are not UTF-8, and the replacement character, are bound as they are", async () => {
  const { run } = await open();
  const hex = (value) =>
    `vulcan.sqlite.query_json({ sql = "SELECT hex(?1) h, typeof(?1) t", params = { ${value} } }).rows[1]`;
  expect(await run(`return { ${hex('"\\255"')}, ${hex('"\uFFFD"')} }`)).toEqual([
    { h: "FF", t: "blob" },
    { h: "EFBFBD", t: "text" },
  ]);
});

test("a parameter within the size limit is bound, however long its JSON would be", async () => {
  const { run } = await open();
  const limits = { resultBytes: 10_000 };
  const bind = (bytes) => `return vulcan.sqlite.query_json({
    sql = "SELECT length(CAST(?1 AS BLOB)) n", params = { ("\\0"):rep(${bytes}) } }).rows[1].n`;
  expect(await run(bind(5000), { limits })).toBe(5000);
  expect((await failure(run(bind(20_000), { limits }))).message).toContain("larger than 10000");
});
