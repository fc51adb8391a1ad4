import { execFile } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { createSqliteProvider } from "@luaskills-ts/provider-sqlite";
import { describe, expect, test } from "vitest";
import { EVAL, eventually, failure, skill, start, startEval, write } from "./helpers.js";

const FILE = "config/skill_config.json";

describe("config", () => {
  test("is shared by Lua and the host, in the reference's file format", async () => {
    const { dir, engine, run } = await startEval();
    await engine.config.set(" gone ", "k", "v");
    expect(
      await run(`local c = vulcan.config
        c.set(" 10 ", " a ") c.set("9", "") c.set("__proto__", "p") c.set("x", "x")
        return { c.get("10"), c.has("9"), c.get("no") == nil, c.delete("x"), c.delete("x") }`),
    ).toEqual([" a ", true, true, true, false]);
    expect(await engine.config.delete("gone", "k")).toBe(true);
    expect(readFileSync(join(dir, FILE), "utf8")).toBe(
      '{\n  "skills": {\n    "demo": {\n      "10": " a ",\n      "9": "",\n      "__proto__": "p"\n    }\n  }\n}',
    );
    expect(statSync(join(dir, FILE)).mode & 0o777).toBe(0o600);
    expect((await engine.config.list("demo")).map(({ key }) => key)).toEqual([
      "10",
      "9",
      "__proto__",
    ]);
  });

  test("reads a file as editors save it, and never overwrites a malformed one", async () => {
    const { dir, engine } = await start({ [FILE]: '\uFEFF{\r\n"skills": {"a": {"k": "v"}}}\r\n' });
    expect(await engine.config.get("a", "k")).toBe("v");
    write(dir, { [FILE]: '{"skills": {"a": {"k": 5}}}' });
    expect(await failure(engine.config.set("b", "k", "v"))).toMatchObject({
      code: "invalid_config",
      message: expect.stringMatching(/skill_config\.json: skills\.a\.k must be a string/),
    });
    expect(readFileSync(join(dir, FILE), "utf8")).toContain('"k": 5');
  });

  test("refuses bad ids and keys, and use before its place is known", async () => {
    const { engine } = await start({}, { roots: undefined });
    expect(await failure(engine.config.get("Bad Id", "k"))).toMatchObject({
      code: "invalid_argument",
    });
    expect(await failure(engine.config.set("a", " ", ""))).toMatchObject({
      code: "invalid_argument",
    });
    expect(await failure(engine.config.list())).toMatchObject({ code: "unavailable" });
    expect((await failure(engine.runLua("vulcan.config.list()"))).message).toContain(
      "vulcan.config.list requires one active skill context",
    );
  });

  test("loses no write when four processes write at once", async () => {
    const { dir, engine } = await start();
    const script = `const { createEngine } = await import("@luaskills-ts/engine");
      const [configFile, name] = process.argv.slice(1);
      const { config } = await createEngine({ configFile });
      for (let i = 0; i < 25; i++) await config.set("shared", name + i, "v");`;
    const writer = (name) =>
      promisify(execFile)(
        process.execPath,
        ["--input-type=module", "-e", script, join(dir, FILE), name],
        { cwd: import.meta.dirname },
      );
    await Promise.all(["a", "b", "c", "d"].map(writer));
    expect(await engine.config.list()).toHaveLength(100);
  });
});

describe("the cache", () => {
  const files = {
    ...skill("demo", { eval: EVAL, other: EVAL }),
    ...skill("second", { eval: EVAL }),
  };
  const get = (id) => `return vulcan.cache.get("${id}")`;

  test("gives copies to the entry that stored them, across reloads, until they expire", async () => {
    const { engine, run } = await start(files);
    const id = await run("return vulcan.cache.put({ a = { 1 } })");
    const brief = await run("return vulcan.cache.put(1, 0)");
    expect(id).toMatch(/^tc-\d+-\d+$/);
    await engine.reload();
    expect(await run(get(id))).toEqual({ a: [1] });
    expect(await run(get(id), { tool: "demo-other" })).toBeNull();
    expect(
      await run(
        `return { vulcan.cache.delete("${id}"), vulcan.cache.delete("${id}"), (pcall(vulcan.cache.put, 1, -1)) }`,
      ),
    ).toEqual([true, false, false]);
    await eventually(() => run(get(brief))).toBeNull();
  });

  test("evicts the oldest item of the skill that holds most", async () => {
    const { run } = await start(files, { cache: { maxEntries: 3 } });
    const theirs = await run("return vulcan.cache.put('theirs')", { tool: "second-eval" });
    const ids = await run(
      "local ids = {} for i = 1, 5 do ids[i] = vulcan.cache.put(i) end return ids",
    );
    expect(await Promise.all(ids.map((id) => run(get(id))))).toEqual([null, null, null, 4, 5]);
    expect(await run(get(theirs), { tool: "second-eval" })).toBe("theirs");
  });
});

describe("databases", () => {
  test("follow the running skill, keep bytes and log as the manifest asks", async () => {
    const sqlite = { enable: true, slow_log_enabled: true, slow_log_threshold_ms: 0 };
    const { dir, run, logs } = await startEval(
      { sqlite },
      { providers: { sqlite: createSqliteProvider() } },
      skill("plain", { eval: EVAL }),
    );
    expect(
      await run(`local db = vulcan.sqlite
        db.execute_script({ sql = "create table t (a text, b, c blob)" })
        db.execute_script({ sql = "insert into t values (?1, ?1, ?2)", params = { 42, { kind = "bytes", base64 = "YQBi//4=" } } })
        return { db.enabled, db.status().database_path, db.query_json({ sql = "select * from t" }).rows }`),
    ).toEqual([
      true,
      `${dir}/databases/sqlite/demo/demo.sqlite3`,
      [{ a: "42", b: 42, c: [97, 0, 98, 255, 254] }],
    ]);
    expect(
      (await failure(run("vulcan.sqlite.query_json({ sql = 'nonsense' })"))).message,
    ).toContain("syntax error");
    expect((await failure(run("vulcan.sqlite.query_json()"))).message).toContain(
      "sqlite.query_json: input must be a table, got nil",
    );
    for (const line of [
      /^\[Sqlite:info\] skill=demo db=demo op=query_json$/,
      /^\[Sqlite:warn\].*syntax error/,
      /^\[Sqlite:slow\].* elapsed_ms=\d+$/,
    ]) {
      expect(logs()).toContainEqual(expect.stringMatching(line));
    }
    const off =
      "return { vulcan.sqlite.enabled, vulcan.lancedb.info(), select(2, pcall(vulcan.sqlite.query_json, {})) }";
    expect(
      JSON.parse(
        await run("return vulcan.call('plain-eval', { code = args.off })", { args: { off } }),
      ),
    ).toEqual([
      false,
      {
        enabled: false,
        initialized: false,
        skill_name: "plain",
        integration_mode: "dynamic_library",
        reason: "current skill has not enabled lancedb",
      },
      "current skill has not enabled sqlite",
    ]);
  });
});

describe("vulcan.json", () => {
  test("refuses what it cannot convert, and the VM lives", async () => {
    const { run } = await startEval();
    for (const code of [
      "local t = {} t.t = t vulcan.json.encode(t)",
      "local t = {} for i = 1, 100000 do t = { t } end vulcan.json.encode(t)",
      "vulcan.json.encode({ print })",
      ...[
        "' '",
        "'\\239\\187\\1911'",
        "'1 2'",
        `'"\\\\ud800"'`,
        "'1e999'",
        "('['):rep(128) .. (']'):rep(128)",
      ].map((text) => `vulcan.json.decode(${text})`),
    ]) {
      expect((await failure(run(code))).message).toMatch(/json\.(en|de)code: /);
    }
    expect(
      await run(
        `return { vulcan.json.decode('{"a":1,"a":2}'), vulcan.json.encode(nil), vulcan.json.encode("\\255/é") }`,
      ),
    ).toEqual([{ a: 2 }, "null", '"\uFFFD/é"']);
  });

  test("warns when a sequence hides other keys", async () => {
    const { run, logs } = await startEval();
    expect(await run("return { 1, lost = true }")).toEqual([1]);
    expect(logs()).toEqual([expect.stringContaining("Skill 'demo': a table has both")]);
  });
});
