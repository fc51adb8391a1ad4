import { createSqliteProvider } from "@luaskills-ts/provider-sqlite";
import { expect, test } from "vitest";
import { open } from "./helpers.js";

async function indexed(index, title) {
  const db = await open();
  await db.call("upsert_fts_document", { ...index, id: "a", file_path: "a", title });
  return async (query, more = {}) =>
    (await db.call("search_fts", { ...index, ...more, query })).hits;
}

test.each(["s", "f", "c0"])("an index may be named %s", async (index_name) => {
  const search = await indexed({ index_name }, "hello");
  expect(await search("hello")).toMatchObject([{ title_highlight: "<mark>hello</mark>" }]);
});

test("a query with no word finds nothing", async () => {
  const search = await indexed({ index_name: "docs" }, "hello");
  expect(await search("\0", { mode: "jieba" })).toEqual([]);
});

test("a part that a word holds twice is marked twice", async () => {
  const search = await indexed({ index_name: "docs", mode: "jieba" }, "哈哈哈哈");
  expect(await search("哈哈")).toMatchObject([{ title_highlight: "<mark>哈哈哈哈</mark>" }]);
});

test("a custom word that jieba cannot hold harms neither its skill nor another", async () => {
  const provider = createSqliteProvider({ maxProcesses: 1 });
  const [a, b] = [await open(provider), await open(provider)];
  const cut = async (db) =>
    (await db.call("tokenize_text", { text: "北京天气", mode: "jieba" })).tokens;
  const tokens = await cut(b);
  await a.run("INSERT INTO _vulcan_dict (word) VALUES ('')");
  for (const word of ["\0", "北京\0天气"]) await a.call("upsert_custom_word", { word });
  expect([await cut(a), await cut(b)]).toEqual([tokens, tokens]);
});

test("a search sees what SQL wrote between two of FTS5's own rebuilds", async () => {
  const db = await open();
  const index = { index_name: "docs", mode: "jieba" };
  await db.call("upsert_fts_document", { ...index, id: "a", file_path: "a" });
  for (const city of ["北京", "上海"]) {
    await db.run(
      `UPDATE docs SET content = '${city}天气'; INSERT INTO docs (docs) VALUES ('rebuild')`,
    );
    expect(await db.call("search_fts", { ...index, query: city })).toMatchObject({ total: 1 });
  }
  await db.run("INSERT INTO docs (docs) VALUES ('optimize'), ('integrity-check')");
  expect(await db.rows("PRAGMA integrity_check")).toEqual([{ integrity_check: "ok" }]);
});
