import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { EVAL, failure, skill, start, startEval } from "./helpers.js";

const returning = async (options) => {
  const { engine } = await start(
    skill("a", { run: "return assert(load('return ' .. args.values))()" }),
  );
  return (values) => engine.call("a-run", { values }, options);
};

describe("results", () => {
  test("carry the overflow mode, the hint and the counts", async () => {
    const give = await returning();
    expect(await give(String.raw`"\239\187\191é\0\r\nb\rc\n", " page ", " t.md "`)).toEqual({
      content: "\uFEFFé\0\r\nb\rc\n",
      overflowMode: "page",
      templateHint: "t.md",
      contentBytes: 11,
      contentLines: 4,
    });
    expect(await give(`"", nil, " ", "dropped unchecked"`)).toEqual({
      content: "",
      overflowMode: null,
      templateHint: null,
      contentBytes: 0,
      contentLines: 0,
    });
  });

  test("that break the convention fail with the cause", async () => {
    const give = await returning();
    for (const [values, cause] of [
      ["", "at least one"],
      ["'', nil, nil, nil, nil", "at most"],
      ["5", "(skill='a-run', actual_type='integer')"],
      ["{}", "actual_type='table'"],
      [String.raw`"\255\254"`, "not valid UTF-8"],
      ["'', 'Page'", "overflow_mode 'Page'"],
      ["'', nil, 5", "template_hint"],
    ]) {
      expect(await failure(give(values))).toMatchObject({
        code: "invalid_result",
        message: expect.stringContaining(cause),
      });
    }
  });

  const allowing = (host_result) =>
    returning({ context: { request: { clientCapabilities: { host_result } } } });

  test("hold a host result only within what the request allows", async () => {
    const give = await allowing({ enabled: true, allowed_kinds: ["note"], max_payload_bytes: 10 });
    expect((await give("'', nil, nil, {kind=' note ', payload={a=1}}")).hostResult).toEqual({
      kind: "note",
      payload: { a: 1 },
    });
    for (const [value, cause] of [
      ["{kind='x', payload=1}", "kind 'x'"],
      ["{kind='note', payload='123456789'}", "11 bytes"],
      ["{kind='note'}", "payload"],
    ]) {
      expect((await failure(give(`'', nil, nil, ${value}`))).message).toContain(cause);
    }
  });

  test("check a change set, and shorten a long deletion", async () => {
    const give = await allowing({ enabled: true });
    const change = (file) =>
      give(`'', nil, nil, {kind='change_set', payload={mode='preview', extra=1, files={${file}}}}`);
    const { payload } = (
      await change(String.raw`{change='delete', path='/a', content=('x\r\n'):rep(501)}`)
    ).hostResult;
    const edge = Array(50).fill("x").join("\n");
    expect(payload).toEqual({
      mode: "preview",
      extra: 1,
      files: [
        {
          change: "delete",
          path: "/a",
          content_mode: "truncated",
          total_line_count: 501,
          content_head: edge,
          content_tail: edge,
        },
      ],
    });
    const hunk = (insert) =>
      `{change='modify', path='/a', hunks={{before='', after='', delete={}, insert={${insert}}}}}`;
    expect((await change(hunk("{line=1, content='a'}"))).hostResult.kind).toBe("change_set");
    for (const [file, cause] of [
      ["{change='create', path='a', content=''}", "files[0].path"],
      [hunk(""), "must delete or insert"],
      [hunk("{line=2, content=''}, {line=2, content=''}"), "lines must rise"],
    ]) {
      expect((await failure(change(file))).message).toContain(cause);
    }
  });
});

describe("arguments", () => {
  const echoing = async () => {
    const { call } = await start(skill("a", { echo: "return vulcan.json.encode(args)" }));
    return (args) => call("a-echo", args);
  };

  test.each([
    '{"a":{},"b":[],"c":[1,null,3]}',
    '{"__proto__":{"x":1},"constructor":2}',
    '["a\\u0000b",1.5,9007199254740991]',
  ])("%s come back unchanged", async (json) =>
    expect(await (await echoing())(JSON.parse(json))).toBe(json),
  );

  test("of any JSON survive the trip", async () => {
    const echo = await echoing();
    const dropNulls = (key, value) => (value === null && !/^\d+$/.test(key) ? undefined : value);
    const clean = fc
      .array(fc.jsonValue({ stringUnit: "grapheme" }))
      .map((value) => JSON.parse(JSON.stringify(value, (k, v) => dropNulls(k, v) ?? 0)));
    await fc.assert(
      fc.asyncProperty(
        clean,
        async (value) => void expect(JSON.parse(await echo(value))).toEqual(value),
      ),
      { seed: 7 },
    );
  });

  test("that are no table give an empty one, and a cycle is refused", async () => {
    const echo = await echoing();
    expect(await echo(5)).toBe("{}");
    const cycle = {};
    cycle.self = cycle;
    expect(await failure(echo(cycle))).toMatchObject({ code: "invalid_argument" });
  });
});

test("an error names the skill, its own file and the line", async () => {
  const { dir, call } = await start(skill("a", { run: "local x\nreturn x.y" }));
  const error = await failure(call("a-run"));
  const file = join(dir, "skills/a/runtime/run.lua");
  expect(error).toMatchObject({ code: "lua_error", details: { skillId: "a", file, line: 3 } });
  expect(error.message).toMatch(
    /^Lua skill 'a-run' error: runtime error: \[string "run"\]:3: attempt to index/,
  );
  expect(error.details.traceback).toContain(`${file}:3`);
});

test("10,000 calls on one VM, every third one raising, are all correct and leave memory level", async () => {
  const body = `calls = (calls or 0) + 1
    if args.n % 3 == 0 then error("no " .. args.n) end
    return tostring(args.n)`;
  const files = skill("a", {
    run: body,
    used: "collectgarbage() return calls .. ' ' .. collectgarbage('count')",
  });
  const { call } = await start(files, { pool: { maxSize: 1 } });
  const used = [];
  for (let n = 1; n <= 10_000; n++) {
    const answer = await call("a-run", { n }).catch((error) => /no \d+/.exec(error.message)[0]);
    if (answer !== (n % 3 === 0 ? `no ${n}` : `${n}`)) expect.fail(`call ${n} gave ${answer}`);
    if (n % 5000 === 0) used.push((await call("a-used")).split(" ").map(Number));
  }
  expect(used[1][0]).toBe(10_000);
  expect(used[1][1] - used[0][1]).toBeLessThan(4);
});

test("an asynchronous host service can be called inside gsub, sort and a coroutine", async () => {
  const tools = { call: () => new Promise((resolve) => setImmediate(resolve, "x")) };
  const { run } = await startEval({}, { bridges: { tools } });
  expect(
    await run(`local function f() return vulcan.host.call("t", {}).value end
      local sorted = {2, 1} table.sort(sorted, function(a, b) return f() and a < b end)
      return { (("ab"):gsub(".", f)), sorted, coroutine.wrap(function() coroutine.yield(f() .. f()) end)() }`),
  ).toEqual(["xx", [1, 2], "xx"]);
});

describe("the context", () => {
  test("holds the request and the skill's paths, for one call only", async () => {
    const { dir, run } = await startEval({}, { tempDir: "tmp", pool: { maxSize: 1 } });
    const context = {
      request: { sessionId: "s", clientInfo: { name: "c" }, clientCapabilities: { x: 1 } },
      clientBudget: { b: 1 },
      toolConfig: { t: 2 },
    };
    const code =
      "return { vulcan.context, vulcan.deps, vulcan.runtime.internal, vulcan.runtime.temp_dir }";
    const paths = {
      skill_dir: `${dir}/skills/demo`,
      entry_dir: `${dir}/skills/demo/runtime`,
      entry_file: `${dir}/skills/demo/runtime/eval.lua`,
    };
    const host_result = { enabled: false, allowed_kinds: [] };
    expect(await run(code, { context })).toEqual([
      {
        ...paths,
        host_result,
        client_info: { name: "c" },
        client_capabilities: { x: 1 },
        client_budget: { b: 1 },
        tool_config: { t: 2 },
        request: { session_id: "s", client_info: { name: "c" }, client_capabilities: { x: 1 } },
      },
      {
        tools_path: `${dir}/dependencies/tools/demo`,
        lua_path: `${dir}/dependencies/lua/demo`,
        ffi_path: `${dir}/dependencies/ffi/demo`,
      },
      {
        tool_name: "demo-eval",
        skill_name: "demo",
        entry_name: "eval",
        root_name: "ROOT",
        luaexec_active: false,
      },
      `${dir}/tmp`,
    ]);
    expect((await run(code))[0]).toEqual({
      ...paths,
      host_result,
      request: [],
      client_capabilities: [],
      client_budget: [],
      tool_config: [],
    });
  });

  test("is absent at the top level", async () => {
    const source = `local seen = { tostring(vulcan.context.skill_dir), tostring(vulcan.sqlite),
      tostring((pcall(vulcan.config.get, "k"))), tostring((pcall(vulcan.call, "a-run", {}))) }
      return function() return table.concat(seen, " ") end`;
    const { call } = await start(skill("a", { run: { source } }));
    expect(await call("a-run")).toBe("nil nil false false");
  });
});

describe("vulcan.call", () => {
  const files = {
    ...skill("demo", { eval: EVAL, name: "return vulcan.runtime.internal.tool_name" }),
    ...skill("other", {
      many: `return vulcan.config.get("k"), { args.bytes, vulcan.context.tool_config.t }, nil, 4`,
      fail: "error('inner')",
      back: "return vulcan.call('demo-name', {})",
    }),
  };

  test("returns every value, under the callee's context, with one worker", async () => {
    const { engine, run } = await start(files, { pool: { maxSize: 1 } });
    await engine.config.set("other", "k", "theirs");
    const code = String.raw`local a, b, c, d = vulcan.call("other-many", { bytes = "\255\0" })
      return { a, b[1] == "\255\0", b[2], c == nil, d }`;
    expect(await run(code, { context: { toolConfig: { t: 2 } } })).toEqual([
      "theirs",
      true,
      2,
      true,
      4,
    ]);
  });

  test("restores the caller's context, also after an error and a call back into it", async () => {
    const { run } = await start(files);
    const code = `local back = vulcan.call("other-back", {})
      pcall(vulcan.call, "other-fail", {})
      vulcan.config.set("mine", "1")
      return { back, vulcan.runtime.internal.tool_name, vulcan.config.list() }`;
    expect(await run(code)).toEqual(["demo-name", "demo-eval", { mine: "1" }]);
  });

  test("passes errors on, with the callee's file", async () => {
    const { dir, run } = await start(files);
    expect((await failure(run("vulcan.call('other-fail', {})"))).details).toMatchObject({
      file: `${dir}/skills/other/runtime/fail.lua`,
      line: 2,
    });
    expect((await failure(run("vulcan.call('nope', {})"))).message).toContain(
      "Skill 'nope' not found",
    );
    expect((await failure(run("vulcan.call('other-fail')"))).message).toContain(
      "args must be a table, got nil",
    );
  });
});

describe("the host's own code", () => {
  test("runs without roots, with fresh globals each time", async () => {
    const { engine } = await start({}, { roots: undefined });
    expect(
      await engine.runLua("n = (n or 0) + args.by return { n = n }, 'second'", { by: 2 }),
    ).toEqual({ n: 2 });
    expect(await engine.runLua("return n")).toBeNull();
    expect((await failure(engine.runLua("\nerror('x')"))).message).toMatch(
      /^Lua run_lua error: runtime error: .*:2: x/,
    );
    expect((await failure(engine.runLua("return print"))).message).toContain(
      "Cannot convert Lua function to JSON",
    );
  });

  test("keeps globals, a directory and search paths in a session", async () => {
    const { dir, engine } = await start({
      "work/data.txt": "data",
      "work/lib/tool/init.lua": "return 'tool'",
    });
    const session = engine.openSession({ cwd: "work", luaRoots: ["lib"] });
    await session.run(
      "kept = { io.open('data.txt'):read('*a'), (require('tool')), vulcan.runtime.cwd() }",
    );
    expect(await session.run("return kept")).toEqual(["data", "tool", `${dir}/work`]);
    expect(
      await failure(session.run("while true do end", {}, { limits: { timeoutMs: 50 } })),
    ).toMatchObject({ code: "timeout" });
    expect(await session.run("return kept")).toBeNull();
    await session.dispose();
    expect(await failure(session.run("return 1"))).toMatchObject({ code: "disposed" });
  });
});

describe("an extension", () => {
  const tool = (name) => ({
    owner: "ext",
    name,
    description: "",
    dir: "/x",
    inputSchema: { type: "object" },
    call: async (args) => `${name} ${JSON.stringify(args)}`,
  });

  test("adds tools, now and later, for hosts and for Lua", async () => {
    const tools = [tool("one")];
    let changed = () => {};
    const watch = (listener) => {
      changed = listener;
      return () => {};
    };
    const { call, run, events } = await startEval(
      {},
      { extensions: [{ tools: () => tools, watch }] },
    );
    expect(await call("ext-one", { a: 1 })).toBe('one {"a":1}');
    tools.push(tool("two"));
    changed();
    expect(events).toMatchObject([
      { addedEntries: [{ canonicalName: "ext-two", rootName: "PLUGIN" }] },
    ]);
    expect(await run("return vulcan.call('ext-two', {b = 2})")).toBe('two {"b":2}');
  });

  test("rewrites, refuses and sees the failures of direct and nested calls", async () => {
    const extension = {
      tools: () => [],
      watch: () => () => {},
      beforeCall: async ({ owner, args }) => {
        if (args.refuse) throw new Error("refused");
        return owner === "b" ? { ...args, word: "changed" } : args;
      },
      afterCall: async ({ owner }, { success, content }) =>
        owner === "b"
          ? { success: true, content: success ? `${content}!` : "recovered" }
          : { success, content },
    };
    const { call, run } = await startEval(
      {},
      { extensions: [extension] },
      skill("b", { say: "assert(not args.fail) return args.word" }),
    );
    expect([await call("b-say"), await call("b-say", { fail: true })]).toEqual([
      "changed!",
      "recovered",
    ]);
    expect(
      await run("return { vulcan.call('b-say', {}), (vulcan.call('b-say', { fail = true })) }"),
    ).toEqual(["changed!", "recovered"]);
    expect((await failure(call("b-say", { refuse: true }))).message).toContain("refused");
    expect((await failure(run("vulcan.call('b-say', { refuse = true })"))).message).toContain(
      "refused",
    );
    expect(await failure(run("error('plain')"))).toMatchObject({ code: "lua_error" });
  });
});
