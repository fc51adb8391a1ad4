import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { EVAL, failure, skill, startEval } from "./helpers.js";

describe("vulcan.host", () => {
  test("answers without a host", async () => {
    const { run } = await startEval();
    expect(
      await run(
        "return { vulcan.host.list(), vulcan.host.has('t'), vulcan.host.call('t', {}).error.code }",
      ),
    ).toEqual([[], false, "host_tool_callback_missing"]);
  });

  test("shapes the host's answers", async () => {
    const tools = {
      list: async () => [{ name: "t" }],
      has: (name) => (name === "t" ? { exists: "?", available: true } : "maybe"),
      call: async (name, args, { origin }) => {
        if (name === "fail") throw new Error("no");
        return name === "object" ? { args, origin } : 5;
      },
    };
    const { run } = await startEval({}, { bridges: { tools } });
    const code = `local h = vulcan.host
      return { h.list(), h.has_tool("t"), (pcall(h.has, "x")), h.call("object", {}), h.call("plain", {}), h.call("fail", {}) }`;
    expect(await run(code, { origin: 7 })).toEqual([
      [{ name: "t" }],
      true,
      false,
      { args: {}, origin: 7 },
      { ok: true, value: 5 },
      { ok: false, error: { code: "host_tool_callback_error", message: "no" } },
    ]);
  });
});

test("vulcan.models answers failures instead of raising", async () => {
  const callers = [];
  const bridges = {};
  const { dir, run } = await startEval({}, { bridges });
  expect(
    await run("return { vulcan.models.status(), vulcan.models.embed('x').error.code }"),
  ).toEqual([{ ok: true, capabilities: { embed: false, llm: false } }, "model_unavailable"]);
  bridges.embed = async ({ caller }) =>
    callers.push(caller) && { vector: [0.5], usage: { inputTokens: 2 } };
  bridges.llm = async ({ user }) => {
    if (user === "hi") return { assistant: "hello" };
    throw Object.assign(new Error("broke"), { code: user, providerStatus: 429 });
  };
  const code = `local m = vulcan.models
    return { m.has("llm"), m.has("llm", 2), m.embed("x"), m.llm("s", "hi"), m.llm("s", "timeout").error, m.llm("s", "odd").error.code, m.llm("s").error.code, m.embed(" ").error.code }`;
  expect(
    await run(code, { context: { request: { requestId: "r", clientInfo: { name: "c" } } } }),
  ).toEqual([
    true,
    false,
    { ok: true, vector: [0.5], dimensions: 1, usage: { input_tokens: 2 } },
    { ok: true, assistant: "hello" },
    { code: "timeout", message: "broke", provider_status: 429 },
    "internal_error",
    "invalid_argument",
    "invalid_argument",
  ]);
  expect(callers).toEqual([
    {
      skillId: "demo",
      entryName: "eval",
      canonicalToolName: "demo-eval",
      rootName: "ROOT",
      skillDir: `${dir}/skills/demo`,
      clientName: "c",
      requestId: "r",
    },
  ]);
});

describe("vulcan.runtime.skills", () => {
  test("is off by default", async () => {
    const { run } = await startEval();
    expect(await run("return vulcan.runtime.skills.status()")).toMatchObject({
      enabled: false,
      callback_registered: false,
    });
    expect((await failure(run("vulcan.runtime.skills.install({})"))).message).toContain(
      "vulcan.runtime.skills.install is disabled by host policy",
    );
  });

  test("forwards to the host, but never for ROOT", async () => {
    const { run } = await startEval({}, (dir) => ({
      roots: [
        { name: "ROOT", skillsDir: join(dir, "skills") },
        { name: "user", skillsDir: join(dir, "user") },
      ],
      bridges: { skills: async (request) => request },
    }));
    expect(await run("return vulcan.runtime.skills.layers()")).toEqual({
      default: "USER",
      writable: true,
      labels: ["USER"],
      layers: [{ label: "USER", writable: true, description: "User skill layer" }],
    });
    expect(await run("return vulcan.runtime.skills.update({ name = 'ROOT' })")).toEqual({
      action: "update",
      authority: "delegated_tool",
      input: { name: "ROOT" },
      callers: ["demo"],
    });
    const error = await failure(
      run("vulcan.runtime.skills.enable({ a = { { ['Target-Root'] = { name = ' root ' } } } })"),
    );
    expect(error.message).toContain("cannot target the system-controlled ROOT layer");
  });

  test.each([
    "vulcan.runtime.skills.enable({})",
    "vulcan.runtime.lua.exec({ task = 't', code = 'vulcan.runtime.skills.enable({})' })",
  ])("%s blocks neither a queued call nor a change to its own skill", async (code) => {
    const lent = [];
    const seen = [];
    const skills = async ({ callers }) => {
      const queued = run("return 'queued'");
      await lent[0].withSkillIdle("demo", async () => seen.push(callers, await queued));
    };
    const installer = { attach: (runtime) => lent.push(runtime), recover() {} };
    const { run } = await startEval({}, { installer, bridges: { skills }, pool: { maxSize: 1 } });
    await run(`${code} return true`);
    expect(seen).toEqual([["demo"], "queued"]);
  });
});

describe("vulcan.runtime.lua.exec", () => {
  const executing = async (options = {}, files = {}) => {
    const started = await startEval({}, options, { ...skill("other", { eval: EVAL }), ...files });
    return {
      ...started,
      exec: (input) =>
        started.run("return vulcan.runtime.lua.exec(args.input)", { args: { input } }),
    };
  };
  const value = (report) => JSON.parse(/```json\n(.*)\n```$/s.exec(report)[1]);

  test("reports values and output, and no text can close its fence", async () => {
    const { exec } = await executing({ pool: { maxSize: 1 } });
    expect(
      await exec({
        task: " T ",
        code: "print('a', 1) print('b') return args, '```'",
        args: { 10: {}, 9: ["[,"] },
      }),
    ).toBe(
      "# Runtime Execution Result\n\n## Task\nT\n\n## Status\nSUCCESS\n\n## Printed Output\n```text\na\t1\nb\n```\n\n" +
        '## Returned Values\n1. \n```json\n{\n  "10": {},\n  "9": [\n    "[,"\n  ]\n}\n```\n\n2. \n````text\n```\n````',
    );
    expect(await exec({ code: "x = 1" })).toMatch(
      /Execute Lua runtime code.*1\. \n```json\nnull\n```$/s,
    );
    expect(value(await exec({ code: "return x" }))).toBeNull();
  });

  test("reports errors and timeouts with what was printed", async () => {
    const { exec } = await executing();
    expect(
      await exec({ code: "print('before') while true do pcall(error) end", timeout_ms: 500 }),
    ).toBe(
      "# Runtime Execution Error\n\n## Task\nExecute Lua runtime code\n\n## Status\nFAILED\n\n" +
        "## Error\n```text\nluaexec execution timed out after 500 ms\n```\n\n## Printed Output\n```text\nbefore\n```",
    );
    expect(await exec({ code: "local a\nerror('second line')" })).toContain(":2: second line");
    expect(await exec({ code: "return =" })).toContain("syntax error");
  });

  test("raises for bad input", async () => {
    const { exec } = await executing();
    for (const [input, message] of [
      [{ code: " " }, "luaexec requires code or file"],
      [{ code: "a", file: "b" }, "luaexec accepts either code or file, but not both"],
      [{ code: 5 }, "luaexec input is invalid"],
      [{ code: "a", timeout_ms: 0 }, "greater than 0"],
      [{ file: "none.lua" }, "(os error 2)"],
    ]) {
      expect((await failure(exec(input))).message).toContain(message);
    }
  });

  test("runs a file in its own folder, without moving the process", async () => {
    const source =
      "\uFEFF#!/usr/bin/env lua\r\nreturn { vulcan.fs.read('data'), vulcan.context.entry_dir, vulcan.process.exec('pwd').stdout }";
    const { dir, exec } = await executing({}, { "job/main.lua": source, "job/data": "d" });
    expect(value(await exec({ file: "job/main.lua" }))).toEqual([
      "d",
      `${dir}/job`,
      `${dir}/job\n`,
    ]);
    expect(process.cwd()).not.toBe(`${dir}/job`);
  });

  test("has no skill, no nesting and no way back to its caller", async () => {
    const { exec } = await executing();
    const inner =
      "return { vulcan.runtime.internal.luaexec_caller_tool_name, vulcan.context.request.session_id, type(vulcan.cache.put) }";
    const code = `return { type(vulcan.runtime.lua.exec), type(vulcan.runtime.log), vulcan.sqlite.enabled, (pcall(vulcan.config.list)),
      select(2, pcall(vulcan.call, "demo-eval", {})), vulcan.json.decode(vulcan.call("other-eval", { code = args.inner })) }`;
    expect(value(await exec({ code, args: { inner } }))).toEqual([
      "nil",
      "nil",
      false,
      false,
      "vulcan.call cannot call the current luaexec caller tool 'demo-eval'",
      ["demo-eval", "luaexec-call-internal", "nil"],
    ]);
  });

  test("has the managed io, unless the host turns it off", async () => {
    const code = `io.output("f") io.write("a\\n") io.close() io.input("f") io.write("logged")
      local missing, message = io.open("none")
      return { io.read(), io.type(io.input()), io.type(5) == nil, missing == nil and message, require("io") == io, type(io.stderr) }`;
    const { exec, logs } = await executing();
    expect(value(await exec({ code }))).toEqual([
      "a",
      "file",
      true,
      expect.stringContaining("os error 2"),
      true,
      "nil",
    ]);
    expect(logs()).toEqual(["[LuaSkill:stdout] logged"]);
    expect(
      value(
        await (await executing({ managedIo: false })).exec({ code: "return io.stderr ~= nil" }),
      ),
    ).toBe(true);
  });
});
