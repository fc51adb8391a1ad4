import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { createEngine } from "@luaskills-ts/engine";
import { describe, expect, test } from "vitest";
import { eventually, failure, folder, gate, skill, start, WAIT, write } from "./helpers.js";

const hello = (text) => ({ hello: `return "${text}"` });
const names = (entries) => entries.map((entry) => entry.canonicalName);
const chain = (dir) => ({
  roots: ["ROOT", "project", "USER"].map((name) => ({ name, skillsDir: join(dir, name) })),
});

test("a syntax error names its file and line once", async () => {
  const { dir, engine } = await start(skill("bad", { run: "return = 1" }));
  expect(engine.report().skipped[0].message).toBe(
    `Skill 'bad' was skipped: syntax error: ${dir}/skills/bad/runtime/run.lua:2: unexpected symbol near '='`,
  );
});

describe("one broken skill", () => {
  test.each([
    [
      "broken YAML",
      { "skills/bad/skill.yaml": "name: bad\nversion: 1.0.0\nentries: [\n  a: b: c\n" },
      /skill\.yaml:\d+: invalid YAML/,
    ],
    ["no manifest", { "skills/bad/README": "" }, /skill\.yaml: the file does not exist/],
    ["a syntax error", skill("bad", { run: "return = 1" }), /syntax error.*runtime\/run\.lua:2/],
    [
      "an error at the top level",
      skill("bad", { run: { source: "\nerror('no')" } }),
      /no\n.*runtime\/run\.lua:2/s,
    ],
    [
      "no handler",
      skill("bad", { run: { source: "return 5" } }),
      /run\.lua must return a function/,
    ],
    ["an exit at the top level", skill("bad", { run: { source: "os.exit(1)" } }), /exit_called/],
    [
      "an endless top level",
      skill("bad", { run: { source: "while true do end" } }),
      /timed out after 200 ms/,
    ],
    [
      "an entry that is not UTF-8",
      skill("bad", { run: { source: Buffer.from([0xff]) } }),
      /run\.lua: the file is not UTF-8/,
    ],
    [
      "a database without a provider",
      skill("bad", hello(""), { sqlite: { enable: true } }),
      /no sqlite provider/,
    ],
  ])("with %s is reported, and the others load", async (_, files, cause) => {
    const others = { ...skill("a", hello("a")), ...skill("z", hello("z")) };
    const { engine, call, logs } = await start(
      { ...files, ...others },
      { skillLimits: { bad: { loadTimeoutMs: 200 } } },
    );
    expect([await call("a-hello"), await call("z-hello")]).toEqual(["a", "z"]);
    const [skipped, ...rest] = engine.report().skipped;
    expect(rest).toEqual([]);
    expect(skipped).toMatchObject({ skillId: "bad", reason: "broken" });
    expect(skipped.message).toMatch(/^Skill 'bad'/);
    expect(skipped.message).toMatch(cause);
    expect(logs()).toContain(skipped.message);
  });
});

test("files with a BOM and CRLF, under a folder with spaces and Chinese, load like plain ones", async () => {
  const files = Object.entries(
    skill("notes", { add: "return [[a\nb]] .. vulcan.context.entry_file" }, {}, "我的 技能/skills"),
  );
  const saved = files.map(([name, text]) => [
    name,
    `\uFEFF${text.replaceAll("\n", "\r\n")}\r\n\r\n`,
  ]);
  const { dir, call } = await start(Object.fromEntries(saved), (dir) => ({
    roots: [{ name: "ROOT", skillsDir: join(dir, "我的 技能/skills") }],
  }));
  expect(await call("notes-add")).toBe(`a\nb${dir}/我的 技能/skills/notes/runtime/add.lua`);
});

test("a linked skill loads; a dangling link and a misnamed folder are reported", async () => {
  const { dir, engine, call } = await start({
    ...skill("real", hello("hi"), {}, "elsewhere"),
    "skills/My Skill/x": "",
    "skills/.git/x": "",
    "skills/file": "",
  });
  symlinkSync(join(dir, "elsewhere/real"), join(dir, "skills/notes"));
  symlinkSync(join(dir, "gone"), join(dir, "skills/dangling"));
  const { skipped } = await engine.reload();
  expect(await call("notes-hello")).toBe("hi");
  expect(skipped.map(({ skillId, message }) => [skillId, message])).toEqual([
    ["My Skill", expect.stringContaining("folder name must use")],
    ["dangling", expect.stringContaining("leads nowhere")],
  ]);
});

test("the highest root declares a skill, and lower ones never stand in", async () => {
  const { dir, engine, call } = await start(
    {
      ...skill("both", hello("project"), {}, "project"),
      ...skill("off", hello(""), { enable: false, version: 7 }, "ROOT"),
      "project/broken/skill.yaml": "[",
      "state/skills/disabled/marked.json": "{}",
      ...Object.assign(
        {},
        ...["both", "off", "broken", "empty", "marked", "unwanted"].map((id) =>
          skill(id, hello("user"), {}, "USER"),
        ),
      ),
    },
    (dir) => ({ ...chain(dir), ignoredSkillIds: [" unwanted "] }),
  );
  mkdirSync(join(dir, "ROOT/empty"));
  const { skipped } = await engine.reload();
  expect(engine.listEntries()).toMatchObject([
    { canonicalName: "both-hello", rootName: "project" },
  ]);
  expect(await call("both-hello")).toBe("project");
  expect(skipped.filter(({ reason }) => reason !== "shadowed").map(({ reason }) => reason)).toEqual(
    ["broken", "empty", "disabled", "not_enabled", "ignored"],
  );
  expect(skipped.filter(({ reason }) => reason === "shadowed")).toHaveLength(4);
});

test("a delegated caller does not see ROOT skills, but can call them", async () => {
  const files = {
    ...skill("system", hello("s"), {}, "ROOT"),
    ...skill("mine", hello("m"), {}, "USER"),
  };
  const { engine, call } = await start(files, chain);
  const delegated = { authority: "delegated_tool" };
  expect(names(engine.listEntries())).toEqual(["mine-hello", "system-hello"]);
  expect(names(engine.listEntries(delegated))).toEqual(["mine-hello"]);
  expect(engine.listHelp(delegated).map(({ skillId }) => skillId)).toEqual(["mine"]);
  expect(engine.findEntry("system-hello", delegated)).toBeUndefined();
  expect(await engine.renderHelp("system", "main", delegated)).toBeNull();
  expect(await call("system-hello")).toBe("s");
});

test("clashing and reserved names get suffixes, and a shared lua_module keeps handlers apart", async () => {
  const files = {
    ...skill("a", { "b-c": "return '1'", x: "return 'x'" }),
    ...skill("a-b", { c: "return '2'", x: "return 'y'" }),
  };
  const { engine, call } = await start(files, { reservedEntryNames: ["a-x"] });
  const all = names(engine.listEntries());
  expect(all).toEqual(["a-b-c", "a-b-c-2", "a-b-x", "a-x-2"]);
  expect(await Promise.all(all.map((name) => call(name)))).toEqual(["1", "2", "y", "x"]);
  expect(await failure(call("a-x"))).toMatchObject({
    code: "not_found",
    message: "Lua skill 'a-x' not found",
  });
});

test("completions come from a schema's enum", async () => {
  const input_schema = {
    type: "object",
    properties: { unit: { enum: ["kg", 5] }, free: { type: "string" } },
  };
  const entries = [
    { name: "hello", lua_entry: "runtime/hello.lua", lua_module: "m", input_schema },
  ];
  const { engine } = await start(skill("a", hello(""), { entries }));
  expect(engine.completeArgument("a-hello", "unit")).toEqual(["kg", "5"]);
  expect(engine.completeArgument("a-hello", "free")).toBeNull();
});

describe("reloading", () => {
  test("announces what changed, and edits wait for it in every worker", async () => {
    const held = gate();
    const files = { ...skill("a", { hello: `${WAIT} return "old"` }), ...skill("b", hello("b")) };
    const { dir, engine, events, call } = await start(files, { bridges: held.bridges });
    write(
      dir,
      skill("a", hello("new"), {
        entries: [
          { name: "hello", description: "d", lua_entry: "runtime/hello.lua", lua_module: "m" },
        ],
      }),
    );
    const calls = Promise.all([call("a-hello"), call("a-hello")]);
    await eventually(held.count).toBe(2);
    expect(events).toEqual([]);

    rmSync(join(dir, "skills/b"), { recursive: true });
    write(dir, skill("c", hello("c")));
    await engine.reload();
    held.open();
    expect(await calls).toEqual(["old", "old"]);
    expect(await call("a-hello")).toBe("new");
    expect(events).toMatchObject([
      {
        type: "registry",
        addedEntries: [{ canonicalName: "c-hello" }],
        removedEntryNames: ["b-hello"],
        updatedEntries: [{ description: "d" }],
      },
    ]);
  });

  test("does not wait for a full pool", async () => {
    const held = gate();
    const { engine, call } = await start(skill("a", { hello: `${WAIT} return ""` }), {
      bridges: held.bridges,
      pool: { maxSize: 1 },
    });
    const running = call("a-hello");
    await eventually(held.count).toBe(1);
    expect((await engine.reload()).loaded).toHaveLength(1);
    held.open();
    await running;
  });

  test("can keep the last good version of a skill that broke", async () => {
    const { dir, engine, call } = await start(skill("a", hello("good")));
    write(dir, skill("a", { hello: "return = " }));
    expect((await engine.reload({ keepLastGood: true })).skipped).toMatchObject([
      { keptPrevious: true },
    ]);
    expect(await call("a-hello")).toBe("good");
    await engine.reload();
    expect(engine.listEntries()).toEqual([]);
  });

  test("keeps the old state when the chain is wrong", async () => {
    const { dir, engine, call } = await start(skill("a", hello("a")));
    const root = (name, path = name) => ({ name, skillsDir: join(dir, path) });
    for (const roots of [
      [],
      [root("USER")],
      [root("USER"), root("ROOT")],
      [root("ROOT"), root("root")],
      [root("ROOT"), root("TEAM")],
      [root("ROOT"), root("USER", "other/skills")],
    ]) {
      expect(await failure(engine.load(roots))).toMatchObject({ code: "invalid_roots" });
    }
    expect(await call("a-hello")).toBe("a");
  });

  test("a debug skill reads its entry again at each host call, and a failure fails only that call", async () => {
    const { dir, call } = await start(skill("a", hello("1"), { debug: true }));
    write(dir, { "skills/a/runtime/hello.lua": "return function( " });
    expect((await failure(call("a-hello"))).message).toContain("syntax error");
    write(dir, skill("a", hello("2"), { debug: true }));
    expect(await call("a-hello")).toBe("2");
  });
});

test("an incomplete bundle of Lua packages is refused, and an older folder without one opens", async () => {
  const { dir, engine } = await start({ "resources/lua-runtime-manifest.json": "{}" });
  write(dir, {
    "resources/luaskills-packages-manifest.json":
      '{"schema_version":1,"layout":"luaskills-packages-runtime-v1","paths":{}}',
  });
  expect((await failure(engine.reload())).message).toContain("paths.install_manifest");
});

test("bad options fail at creation", async () => {
  for (const options of [
    { defaultTextEncoding: "klingon" },
    { limits: { timeoutMs: -1 } },
    { limits: { timeout: 5 } },
    { pool: { maxSize: Number.NaN } },
  ]) {
    expect(await failure(createEngine({ cwd: folder(), ...options }))).toMatchObject({
      code: "invalid_argument",
    });
  }
});

describe("help", () => {
  const files = {
    ...skill(
      "a",
      { one: "", two: "" },
      {
        entries: ["one", "two"].map((name) => ({
          name,
          lua_entry: `runtime/${name}.lua`,
          lua_module: name,
          help: name === "two" ? " live " : "",
        })),
        help: {
          main: { description: " Main ", file: "help/main.md" },
          topics: ["live.LUA", "plain.lua", "wrong.lua", "missing.md"].map((file) => ({
            name: file.split(".")[0],
            file: `help/${file}`,
          })),
        },
      },
    ),
    "skills/a/help/main.md": "# A\r\n",
    "skills/a/help/live.LUA": `return function() local c, i = vulcan.context, vulcan.runtime.internal
      return table.concat({ i.tool_name, i.entry_name, c.request.session_id, vulcan.config.get("k") }, " ") end`,
    "skills/a/help/plain.lua": "return 'plain'",
    "skills/a/help/wrong.lua": "return {}",
  };

  test("is a tree of flows with their entries", async () => {
    const { engine } = await start(files);
    const [help] = engine.listHelp();
    expect(help.main).toEqual({
      flowName: "main",
      description: "Main",
      relatedEntries: ["a-one", "a-two"],
      isMain: true,
    });
    expect(help.flows[0]).toMatchObject({
      flowName: "live",
      relatedEntries: ["a-two"],
      isMain: false,
    });
    expect(await engine.renderHelp("a")).toMatchObject({
      skillId: "a",
      contentType: "markdown",
      content: "# A\r\n",
    });
  });

  test("in Lua runs with the skill's context", async () => {
    const { engine } = await start(files);
    await engine.config.set("a", "k", "v");
    const live = await engine.renderHelp("a", " live ", { request: { sessionId: "s1" } });
    expect(live.content).toBe("vulcan-help help/live.LUA s1 v");
    expect((await engine.renderHelp("a", "plain")).content).toBe("plain");
  });

  test.each([
    [" ", "Help flow name must not be empty"],
    ["nope", "Skill 'a' does not declare help flow 'nope'"],
    ["missing", "Failed to read help file"],
    ["wrong", "must return a string"],
  ])("for the flow '%s' fails clearly", async (flow, message) => {
    const { engine } = await start(files);
    expect((await failure(engine.renderHelp("a", flow))).message).toContain(message);
  });
});
