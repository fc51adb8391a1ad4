import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createEngine } from "@luaskills-ts/engine";
import { expect, onTestFinished, test } from "vitest";
import { MODES, newFolder } from "./modes.js";

const NOTES = new URL("../../../examples/skills/notes", import.meta.url);

async function start(skillsDir, providers) {
  const engine = await createEngine({ roots: [{ name: "ROOT", skillsDir }], providers });
  onTestFinished(() => engine.dispose());
  const call = async (name, args, options = {}) => (await engine.call(name, args, options)).content;
  return { call, dispose: () => engine.dispose() };
}

test.each([
  ["embedded", "embedded"],
  ["controller", "JSON callback"],
  ["standard callback", "controller"],
])("the notes skill works with SQLite in %s mode and LanceDB in %s mode", async (sql, vectors) => {
  const skillsDir = join(newFolder(), "skills");
  cpSync(NOTES, join(skillsDir, "notes"), { recursive: true });
  const providers = { sqlite: MODES[sql]("sqlite"), lancedb: MODES[vectors]("lancedb") };
  const first = await start(skillsDir, providers);
  expect(await first.call("notes-similar", { text: "any" })).toBe("No notes found.");
  const save = (title, text) => first.call("notes-save", { title, text });
  expect(await Promise.all([save("Bread", "old"), save("It's 出差", "周五去长江大桥")])).toEqual([
    "Saved Bread",
    "Saved It's 出差",
  ]);
  expect(await save(" Bread ", "Feed the sourdough")).toBe("Replaced Bread");
  await first.dispose();

  const { call } = await start(skillsDir, providers);
  expect(await call("notes-search", { query: "大桥" })).toBe("- It's 出差: 周五去长江**大桥**");
  expect(await call("notes-search", { query: "FEED old" })).toBe("- Bread: **Feed** the sourdough");
  expect(await call("notes-similar", { text: "sourdogh" })).toMatch(/^- Bread .*\n- It's/);
  expect(await call("notes-similar", { text: "长江", limit: 1 })).toMatch(
    /^- It's 出差 \(\d+% alike\)$/,
  );
  expect(await call("notes-delete", { title: "It's 出差" })).toBe("Deleted It's 出差");
  expect(await call("notes-similar", { text: "长江" })).toMatch(/^- Bread \(\d+% alike\)$/);
  expect(await call("notes-read", {})).toBe("- Bread");
  expect(await call("notes-read", { title: "Bread" })).toBe("Feed the sourdough");
  await expect(call("notes-read", { title: "It's 出差" })).rejects.toThrow("no note called");
});

const ENTRIES = {
  values: `sql.execute_script({ sql = "CREATE TABLE t (a TEXT, b TEXT, text TEXT, bytes BLOB)" })
    sql.execute_script({ sql = "INSERT INTO t VALUES (?1, ?1, ?2, ?3)", params = { 42, "a\\0b", "\\255\\254" } })
    return sql.query_json({ sql = "SELECT * FROM t", params = {} }).json_data`,
  run: "return sql.query_json(args).json_data",
};

test.each(Object.keys(MODES))(
  "Lua's values, permissions and deadline hold in %s mode",
  async (mode) => {
    const folder = newFolder();
    const runtime = join(folder, "skills", "a", "runtime");
    mkdirSync(runtime, { recursive: true });
    const entries = Object.entries(ENTRIES).map(([name, body]) => {
      writeFileSync(
        join(runtime, `${name}.lua`),
        `return function(args) local sql = vulcan.sqlite ${body} end`,
      );
      return { name, lua_entry: `runtime/${name}.lua`, lua_module: name };
    });
    const manifest = {
      name: "A",
      version: "1.0.0",
      permissions: {},
      sqlite: { enable: true },
      entries,
    };
    writeFileSync(join(runtime, "..", "skill.yaml"), JSON.stringify(manifest));
    const { call } = await start(join(folder, "skills"), { sqlite: MODES[mode]("sqlite") });

    expect(JSON.parse(await call("a-values", {}))).toEqual([
      { a: "42", b: "42", text: "a\0b", bytes: [255, 254] },
    ]);
    const copy = call("a-run", { sql: "VACUUM INTO ?", params: [join(folder, "copy.db")] });
    await expect(copy).rejects.toMatchObject({ code: "permission_denied" });
    const sql =
      "WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n FROM c) SELECT count(*) FROM c";
    const endless = call("a-run", { sql }, { limits: { timeoutMs: 100 } });
    await expect(endless).rejects.toMatchObject({ code: "timeout" });
    expect(await call("a-run", { sql: "SELECT count(*) n FROM t" })).toBe('[{"n":1}]');
  },
);
