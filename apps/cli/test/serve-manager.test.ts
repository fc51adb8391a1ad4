import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { sandbox, skill } from "./helpers.js";
import { serveStdio, until } from "./mcp-helpers.js";

const box = sandbox({
  ...skill("harmless", { go: 'return "hi"' }, { permissions: {} }),
  ...skill("greedy", { go: 'return "hi"' }, { permissions: { run: ["git"] } }),
  ...skill("../home/system/skills/base", { go: 'return "base"' }),
});
const github = createServer(({ url }, response) => {
  const [, id] = /^\/repos\/owner\/(\w+)\/releases\//.exec(url) ?? [];
  if (!id) return response.end(readFileSync(join(box.cwd, "release", url)));
  const names = readdirSync(join(box.cwd, "release")).filter((name) => name.startsWith(id));
  const assets = names.map((name) => ({ name, browser_download_url: `${origin}/${name}` }));
  response.end(JSON.stringify({ tag_name: "v1.0.0", assets }));
});

await once(github.listen(0, "127.0.0.1"), "listening");
const origin = `http://127.0.0.1:${github.address().port}`;

beforeAll(async () => {
  for (const id of ["harmless", "greedy"]) await box.run(["pack", id, "--out", "release"]);
});
afterAll(() => github.close());

async function manager(...flags) {
  const mcp = await serveStdio(box, [
    "--manager",
    "--github-api",
    origin,
    "--github-url",
    origin,
    ...flags,
  ]);
  return { ...mcp, manage: (args) => mcp.call("luaskills-manager", args) };
}

test("the manager works on the user's skills, and grants nothing by itself", async () => {
  const { manage, call, changes } = await manager();
  expect((await manage({ action: "install", source: "owner/harmless" })).text).toContain(
    '"installed"',
  );
  await until(() => expect(changes.tools).toBeGreaterThan(0));
  expect((await call("harmless-go")).text).toBe("hi");

  const refused = await manage({ action: "install", source: "owner/greedy" });
  expect(refused).toEqual({
    isError: true,
    text: expect.stringContaining("luaskills install owner/greedy"),
  });
  expect((await manage({ action: "disable", skill_id: "base" })).isError).toBe(true);
  expect((await call("base-go")).text).toBe("base");

  await manage({ action: "disable", skill_id: "harmless" });
  const listed = JSON.parse((await manage({ action: "list" })).text);
  expect(listed).toMatchObject([{ skill_id: "harmless", layer: "USER", status: "disabled" }]);
});

test("--yes lets it grant permissions", async () => {
  const { manage, call } = await manager("--yes");
  await manage({ action: "install", source: "owner/greedy" });
  expect((await call("greedy-go")).text).toBe("hi");
});
