import { createInterface } from "node:readline";
import { PassThrough } from "node:stream";
import { serveRpc } from "@luaskills-ts/ffi";
import { expect, onTestFinished, test } from "vitest";
import { engineOptions, folder, skill } from "./helpers.js";

function connect(options = {}) {
  const [input, output] = [new PassThrough(), new PassThrough()];
  const served = serveRpc({ input, output, ...options });
  const lines = createInterface({ input: output.pipe(new PassThrough()) })[Symbol.asyncIterator]();
  const nextLine = async () => (await lines.next()).value;
  const send = (message) => input.write(`${JSON.stringify(message)}\n`);
  onTestFinished(async () => {
    input.end();
    await served;
  });
  return { input, output, served, send, nextLine, next: async () => JSON.parse(await nextLine()) };
}

async function connectWithEngine(options = {}) {
  const client = connect(options);
  client.send({ id: "hook", method: "set_callback", params: { name: "host_tool" } });
  client.send({ id: "new", method: "engine_new", params: { options: engineOptions() } });
  await client.next();
  const { result } = await client.next();
  const lua = (id, code, more = {}) =>
    client.send({ id, method: "run_lua", params: { ...result, code }, ...more });
  return { ...client, lua };
}

test("a script can be piped in whole, and every request is answered before the end", async () => {
  const dir = folder(skill("hi", "return 'hi ' .. args.name"));
  const { input, send, next, nextLine, served } = connect();
  send({ id: 1, method: "engine_new", params: { options: engineOptions() } });
  send({ id: 2, method: "load_from_dirs", params: { engine_id: 1, base_dir: `${dir}/skills` } });
  send({
    id: 3,
    method: "call_skill",
    params: { engine_id: 1, tool_name: "hi-main", args: { name: "\u2028" } },
  });
  input.end();
  await served;

  expect([await next(), await next()]).toMatchObject([
    { id: 1, ok: true },
    { id: 2, ok: true },
  ]);
  const line = await nextLine();
  expect(JSON.parse(line)).toMatchObject({ id: 3, result: { content: "hi \u2028" } });
  expect(line).not.toContain("\u2028");
});

test("calls overlap, and each callback names the call that it serves", async () => {
  const { lua, send, next } = await connectWithEngine();
  lua("a", "return vulcan.host.call('x', {})");
  lua("b", "return vulcan.host.call('x', {})");
  const [a, b] = [await next(), await next()].sort((x, y) => x.parent.localeCompare(y.parent));
  expect(a).toMatchObject({
    callback: "host_tool",
    parent: "a",
    request: { action: "call", tool_name: "x" },
  });

  lua("inner", "return 1", { parent: "a" });
  expect(await next()).toMatchObject({ id: "inner", code: "reentrant_call" });
  lua("a", "return 1");
  expect(await next()).toMatchObject({ id: null, error: "request a is still running" });
  send({ callback_id: b.callback_id, error: "no" });
  expect(await next()).toMatchObject({ id: "b", result: { ok: false, error: { message: "no" } } });
  send({ callback_id: a.callback_id, result: 5 });
  expect(await next()).toEqual({ id: "a", ok: true, result: { ok: true, value: 5 } });
});

test("a bad line is answered, and the lines after it still work", async () => {
  const { input, next, nextLine } = connect({ maxLineBytes: 100 });
  input.write('\uFEFF{"id":18446744073709551615,"method":"version"}\r\n\r\n');
  expect(await nextLine()).toMatch(/^{"id":18446744073709551615,"ok":true/);

  const faults = [
    ["{", null, "not valid JSON"],
    [Buffer.from([34, 255, 34]), null, "not valid UTF-8"],
    ["[]", null, "expected object"],
    ['{"id":7}', 7, "method"],
    ['{"id":8,"method":"set_callback","params":{"name":"x"}}', 8, "name"],
    [`"${"x".repeat(200)}"`, null, "over 100 bytes"],
  ];
  for (const [line, id, text] of faults) {
    input.write(line);
    input.write("\n");
    expect(await next()).toEqual({
      id,
      ok: false,
      code: "invalid_argument",
      error: expect.stringContaining(text),
    });
  }
  input.end('{"id":9,"method":"version"}');
  expect(await next()).toMatchObject({ id: 9, ok: true });
});

test("a request can be cancelled, and one that waits for the host fails when the input ends", async () => {
  const { lua, send, next, input } = await connectWithEngine();
  lua(1, "while true do end");
  send({ id: 2, method: "cancel", params: { id: 1 } });
  expect([await next(), await next()]).toMatchObject([
    { id: 2, result: { cancelled: true } },
    { id: 1, code: "aborted" },
  ]);

  lua(3, "return vulcan.host.list()");
  await next();
  input.end();
  expect(await next()).toMatchObject({ id: 3, error: expect.stringContaining("closed its input") });
});

test.each(["the signal", "a broken pipe"])("%s stops the server and its calls", async (cause) => {
  const stop = new AbortController();
  const { lua, send, next, output, served } = await connectWithEngine({ signal: stop.signal });
  lua(1, "vulcan.host.list() while true do end");
  send({ callback_id: (await next()).callback_id, result: 1 });

  if (cause === "the signal") stop.abort();
  else output.destroy(Object.assign(new Error("broken"), { code: "EPIPE" }));

  await expect(served).resolves.toBeUndefined();
});
