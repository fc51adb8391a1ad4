import { describe, expect, onTestFinished, test, vi } from "vitest";
import { call } from "./fixtures/build.js";
import { eventually, failure, open } from "./helpers.js";

const plugin = (name, start, more = {}) => ({ name, version: "1.0.0", start, ...more });
const withTool = (name, handler, more = {}) =>
  plugin(name, (core) => core.registerTool("run", { description: "" }, handler), more);
const withStage = (name, stage, ...handlers) =>
  plugin(name, (core) => {
    for (const handler of handlers) core.registerStage(stage, handler);
  });

function gate() {
  let release = () => {};
  const opened = new Promise((resolve) => {
    release = resolve;
  });
  return { opened, release };
}

async function coreOf(registry, name, more = {}) {
  let core = null;
  const keep = (given) => {
    core = given;
  };
  await registry.load(plugin(name, keep, more));
  return core;
}

describe("calls", () => {
  test("never overlap, and a cancelled one leaves the others alone", async () => {
    const { registry } = open();
    const { opened, release } = gate();
    const started = [];
    await registry.load(withTool("p", ({ id }) => started.push(id) && opened.then(() => id)));
    const cancel = new AbortController();
    const calls = [1, 2, 3].map((id) =>
      call(registry, "p-run", { id }, id < 3 ? cancel.signal : undefined),
    );
    await eventually(() => expect(started).toEqual([1]));
    cancel.abort();
    const aborted = { reason: { code: "aborted" } };
    expect(await Promise.allSettled(calls.slice(0, 2))).toMatchObject([aborted, aborted]);
    expect(started).toEqual([1]);
    release();
    expect(await calls[2]).toBe("3");
    expect(started).toEqual([1, 3]);
  });

  test("under way finish on the old code, while later ones wait for the new", async () => {
    const { registry } = open();
    const { opened, release } = gate();
    await registry.load(withTool("p", () => opened.then(() => "old")));
    const early = call(registry, "p-run");
    const reloaded = registry.load(withTool("p", () => "new"));
    await new Promise(setImmediate);
    const late = call(registry, "p-run");
    release();
    expect(await Promise.all([early, late, reloaded])).toEqual(["old", "new", undefined]);
  });

  test("fail, and the tools vanish, when a crashed plugin cannot start again", async () => {
    const { registry } = open();
    const start = vi.fn((core) => {
      core.registerTool("run", { description: "" }, () => core.fail(new Error("gone")));
      if (start.mock.calls.length > 1) throw new Error("no more");
    });
    await registry.load(plugin("p", start));
    const changed = vi.fn();
    registry.watch(changed);
    await expect(call(registry, "p-run")).rejects.toThrow("plugin 'p': gone");
    await expect(call(registry, "p-run")).rejects.toThrow("plugin 'p': no more");
    expect(registry.tools()).toEqual([]);
    expect(changed).toHaveBeenCalledOnce();
  });

  test("a reload succeeds even when the restart before it fails", async () => {
    const { registry } = open();
    const { opened, release } = gate();
    const start = vi.fn((core) => {
      core.registerTool("run", { description: "" }, () => core.fail(new Error("gone")));
      if (start.mock.calls.length > 1) return opened.then(() => Promise.reject(new Error("no")));
    });
    await registry.load(plugin("p", start));
    await expect(call(registry, "p-run")).rejects.toThrow("gone");
    const restarting = call(registry, "p-run").catch(({ message }) => message);
    await eventually(() => expect(start).toHaveBeenCalledTimes(2));
    const reloaded = registry.load(withTool("p", () => "fixed"));
    await new Promise(setImmediate);
    release();
    expect(await Promise.all([restarting, reloaded])).toEqual(["plugin 'p': no", undefined]);
    expect(await call(registry, "p-run")).toBe("fixed");
  });

  test("a start that hangs times out, and disposal does not wait for one", async () => {
    const { registry } = open();
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const hang = () => registry.load(plugin("p", () => gate().opened)).catch(({ code }) => code);
    const late = hang();
    await vi.advanceTimersByTimeAsync(30_000);
    expect(await late).toBe("timeout");
    const cut = hang();
    await vi.advanceTimersByTimeAsync(1);
    await Promise.all([registry.dispose(), vi.advanceTimersByTimeAsync(2000)]);
    expect(await cut).toBe("unavailable");
    expect(await hang()).toBe("disposed");
  });
});

describe("stages", () => {
  const append = (text) => (context) => ({ raw_message: context.raw_message + text });

  test("run by plugin name, see earlier edits, skip failures and end at a response", async () => {
    const { registry, logs } = open();
    const notWritable = () => ({ raw_message: "lost", final_text: "x" });
    const mistyped = () => ({ raw_message: 1 });
    const respond = () => ({ response: "", unknown: true });
    await registry.load(withStage("c", "on_input", append("c"), respond, append("never")));
    await registry.load(withStage("b", "on_input", notWritable, mistyped, () => undefined));
    await registry.load(withStage("a", "on_input", append("a1"), append("a2")));
    expect(await registry.runStage({ stage: "on_input", raw_message: ">" })).toEqual({
      stage: "on_input",
      raw_message: ">a1a2c",
      response: "",
    });
    expect(logs).toEqual([
      expect.stringContaining("plugin 'b': 'final_text' is not writable in on_input"),
      expect.stringContaining("raw_message"),
    ]);
  });

  const { signal } = new AbortController();
  const context = { request: { sessionId: "s1" } };
  const toolCall = { id: "1", name: "s-run", owner: "s", args: { n: 1 }, context, signal };
  const editCall = (change) => (seen) => ({
    tool_calls: [{ ...seen.tool_calls[0], ...change }],
  });

  test.each([
    ["a response", () => ({ response: "not today" }), failure("denied", "not today")],
    ["a failure", () => Promise.reject(new Error("oops")), failure("internal", "oops")],
    ["another name", editCall({ name: "other" }), failure("bad_reply", "only the arguments")],
    ["who asks", ({ extra }) => ({ response: extra.request.session_id }), failure("denied", "s1")],
    ["no call", () => ({ tool_calls: [] }), failure("bad_reply", "only the arguments")],
  ])("before_toolcall refuses the call on %s", async (_, handler, refusal) => {
    const { registry } = open();
    await registry.load(withStage("guard", "before_toolcall", handler));
    await expect(registry.beforeCall(toolCall)).rejects.toMatchObject(refusal);
  });

  test("a guard that cannot start again refuses every call until it can", async () => {
    const { registry } = open();
    const start = vi
      .fn((core) => {
        core.registerStage("before_toolcall", () => undefined);
        core.registerStage("before_toolcall", () => ({ response: "back" }));
      })
      .mockImplementationOnce((core) =>
        core.registerStage("before_toolcall", () => core.fail(new Error("gone"))),
      )
      .mockRejectedValueOnce(new Error("broken"))
      .mockRejectedValueOnce(new Error("still broken"));
    await registry.load(plugin("guard", start));
    for (const cause of ["gone", "broken", "still broken", "back"]) {
      await expect(registry.beforeCall(toolCall)).rejects.toThrow(`: ${cause}`);
    }
  });

  test("a guard whose reload fails guards on, until it is unloaded", async () => {
    const { registry } = open();
    await registry.load(withStage("guard", "before_toolcall", () => ({ response: "no" })));
    const broken = plugin("guard", () => Promise.reject(new Error("broken")));
    await expect(registry.load(broken)).rejects.toThrow("broken");
    await expect(registry.beforeCall(toolCall)).rejects.toMatchObject({ code: "denied" });
    await registry.unload("guard");
    expect(registry.beforeCall).toBeUndefined();
  });

  test("the engine's hooks exist only while a plugin needs them", async () => {
    const { registry } = open();
    expect([registry.beforeCall, registry.afterCall]).toEqual([undefined, undefined]);
    await registry.load(withStage("a", "before_toolcall", editCall({ arguments: { n: 2 } })));
    const wrap = ({ tool_results: [one] }) => ({
      tool_results: [{ ...one, result: [one.result] }],
    });
    await registry.load(withStage("b", "after_toolcall", wrap));
    expect(await registry.beforeCall(toolCall)).toEqual({ n: 2 });
    expect(await registry.afterCall(toolCall, { success: true, content: "x" })).toEqual({
      success: true,
      content: '["x"]',
    });
    await registry.unload("a");
    expect(registry.beforeCall).toBeUndefined();
  });
});

describe("services", () => {
  test("need a declared capability, a host that has them and a running plugin", async () => {
    const { registry } = open({ services: { llm: { listSources: ({ plugin }) => [plugin] } } });
    const bare = await coreOf(registry, "bare");
    const able = await coreOf(registry, "able", { capabilities: ["llm", "docs"] });
    await expect(bare.llmListSources()).rejects.toMatchObject(failure("denied", "'llm'"));
    expect(() => bare.subscribe("system", () => {})).toThrow("'events'");
    await expect(able.docQuery("x", 1)).rejects.toMatchObject(failure("unavailable", "'docs'"));
    expect(await able.llmListSources()).toEqual(["able"]);
    await registry.unload("able");
    await expect(able.llmListSources()).rejects.toMatchObject({ code: "invalid_state" });
  });

  test("the host's config overrides the plugin's defaults", async () => {
    const { registry } = open({ configure: (name) => ({ b: name }) });
    const core = await coreOf(registry, "p", { config: { a: 1, b: 2 } });
    expect(core.config).toEqual({ a: 1, b: "p" });
  });

  test("an interrupt goes first and breaks off the host's turn", async () => {
    const seen = [];
    const inject = ({ text }, { signal }) => {
      seen.push(text);
      if (text === "long") return new Promise((done) => signal.addEventListener("abort", done));
    };
    const { registry } = open({ services: { inject } });
    const core = await coreOf(registry, "p", { capabilities: ["inject"] });
    core.injectText("s", "c", "long");
    core.injectText("s", "c", "later");
    await eventually(() => expect(seen).toEqual(["long"]));
    core.injectInterruptText("s", "c", "urgent");
    await eventually(() => expect(seen).toEqual(["long", "urgent", "later"]));
  });

  test("a slow subscriber loses the oldest events, and they are counted", async () => {
    const { registry } = open();
    const seen = [];
    const subscribe = (core) => core.subscribe("raw_input", ({ payload }) => seen.push(payload));
    await registry.load(plugin("p", subscribe, { capabilities: ["events"] }));
    for (let n = 0; n < 1100; n++) registry.publish("raw_input", "host", n);
    expect(registry.list()).toMatchObject([{ droppedEvents: 75 }]);
    await registry.dispose();
    expect(seen).toEqual([0, ...Array.from({ length: 1024 }, (_, n) => n + 76)]);
  });

  test("a channel has one owner, and takes only its types", async () => {
    const { registry } = open();
    const sent = vi.fn();
    const claim = (core) =>
      core.registerOutputChannel("out", { types: ["text"], description: "" }, sent);
    await registry.load(plugin("a", claim));
    await expect(registry.load(plugin("b", claim))).rejects.toMatchObject(
      failure("conflict", "'a'"),
    );
    const payload = { channel: "out", content: "hi" };
    await expect(registry.send("audio", payload)).rejects.toThrow("takes text, not audio");
    await registry.unload("a");
    await expect(registry.send("text", payload)).rejects.toMatchObject({ code: "not_found" });
    await registry.load(plugin("b", claim));
    await registry.send("text", payload);
    expect(sent.mock.calls).toEqual([["text", payload]]);
  });
});
