import { request } from "node:http";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { expect, test } from "vitest";
import { sandbox, skill } from "./helpers.js";
import { connect, startHttp, until } from "./mcp-helpers.js";

const box = sandbox(
  skill("skills/demo", {
    token: 'print(args.say)\nreturn tostring(os.getenv("LUASKILLS_MCP_TOKEN"))',
    spin: 'print("spinning")\nwhile true do end',
  }),
);
const authorized = { Authorization: "Bearer s3cret" };
const server = await startHttp(box, ["--skills", "skills", "--allow-host", "tools.test"], {
  LUASKILLS_MCP_TOKEN: "s3cret",
});

const client = (options) =>
  connect(
    new StreamableHTTPClientTransport(server.url, { requestInit: { headers: authorized } }),
    options,
  );

function initialize(headers) {
  const clientInfo = { name: "raw", version: "1" };
  const params = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo };
  const usual = {
    "Content-Type": "application/json",
    Accept: "application/json, text/event-stream",
  };
  return new Promise((resolve, reject) => {
    request(server.url, { method: "POST", headers: { ...usual, ...headers } }, (response) =>
      resolve(response.resume().statusCode),
    )
      .on("error", reject)
      .end(JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params }));
  });
}

test.each([
  [authorized, 200],
  [{ ...authorized, Host: "tools.test", Origin: "https://tools.test" }, 200],
  [{}, 401],
  [{ Authorization: "Bearer guess" }, 401],
  [{ ...authorized, Host: "other.test" }, 403],
  [{ ...authorized, Origin: "https://other.test" }, 403],
  [{ ...authorized, "Mcp-Session-Id": "unknown" }, 404],
])("%j gets %i", async (headers, status) => {
  expect(await initialize(headers)).toBe(status);
});

test("listens on loopback, and will not start elsewhere without a token", async () => {
  expect(server.url.hostname).toBe("127.0.0.1");
  const { status, stderr } = await box.run(["serve", "--http", "0", "--host", "0.0.0.0"]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("set LUASKILLS_MCP_TOKEN")]);
});

test("a call's log goes to its own client alone, and skills cannot read the token", async () => {
  const [one, two] = await Promise.all([client(), client()]);
  expect((await one.call("demo-token", { say: "one" })).text).toBe("nil");
  await two.call("demo-token", { say: "two" });
  expect([one, two].map(({ logs }) => logs.map(({ data }) => data))).toEqual([
    ["[LuaSkill:info] one"],
    ["[LuaSkill:info] two"],
  ]);
});

test("SIGTERM ends the server in the middle of a call", async () => {
  const { call } = await client({ modern: true });
  call("demo-spin").catch(() => {});
  await until(() => expect(server.output.stderr).toContain("spinning"));
  server.child.kill("SIGTERM");
  expect(await server.status).toBe(143);
});
