import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { skillFiles } from "./support/archives.ts";
import { failureOf, snapshot, startHost, tempDir, writeFiles } from "./support/host.ts";

const DEMO = { skillId: "demo" };
const SOURCE = { source: "acme/demo" };

async function withRelease(options) {
  const host = await startHost(options);
  host.server.publish("demo", "1.0.0", skillFiles("1.0.0"));
  return host;
}

test.each([
  ["system", 3, undefined, "ROOT"],
  ["system", 3, 2, "USER"],
  ["delegated_tool", 3, undefined, "USER"],
  ["delegated_tool", 2, undefined, "PROJECT"],
  ["delegated_tool", 3, 1, "PROJECT"],
])("%s with %i roots and target %s installs in %s", async (authority, count, target, expected) => {
  const { installer, engine, roots } = await withRelease();
  const chain = roots.slice(0, count);
  await installer.install({ ...SOURCE, authority, roots: chain, targetRoot: roots[target] });
  expect(engine.findEntry("demo-run").rootName).toBe(expected);
  expect(engine.roots()).toEqual(chain);
});

test("delegated authority cannot touch ROOT", async () => {
  const { installer, roots, events, base } = await withRelease();
  for (const request of [{ targetRoot: roots[0] }, { roots: roots.slice(0, 1) }]) {
    expect(await failureOf(installer.install({ ...SOURCE, ...request }))).toMatch(
      /permission_denied/,
    );
  }
  await installer.install({ ...SOURCE, authority: "system" });
  const before = snapshot(base);
  for (const action of ["update", "uninstall", "disable", "enable"]) {
    expect(await failureOf(installer[action](DEMO))).toMatch(/permission_denied.*ROOT/);
  }
  for (const request of [{}, { authority: "system", targetRoot: roots[2] }]) {
    expect(await failureOf(installer.install({ ...SOURCE, ...request }))).toMatch(/conflict.*ROOT/);
  }
  expect(snapshot(base)).toEqual(before);
  expect(events.map(({ plane, action, status }) => `${plane} ${action} ${status}`)).toEqual([
    "System Install installed",
    "Skills Uninstall blocked",
    "Skills Disable blocked",
    "Skills Enable blocked",
  ]);
});

test("an installed skill is recognised offline, and a target must be in the chain", async () => {
  const { installer, server, roots, base } = await withRelease();
  await installer.install({ ...SOURCE, targetRoot: roots[1] });
  const requests = server.requests.length;
  expect(await installer.install(SOURCE)).toMatchObject({
    status: "already_installed",
    version: null,
  });
  expect(server.requests.length).toBe(requests);
  const install = (targetRoot) => failureOf(installer.install({ ...SOURCE, targetRoot }));
  expect(await install(roots[2])).toMatch(/conflict.*PROJECT/);
  expect(await install({ name: "USER", skillsDir: base })).toMatch(/invalid_roots/);
});

test("in roots with one parent, removing a shadowed copy leaves the active one's data", async () => {
  const base = tempDir();
  const roots = ["ROOT", "PROJECT", "USER"].map((name) => ({ name, skillsDir: join(base, name) }));
  const { installer, run } = await withRelease({ base, roots });
  await installer.install({ ...SOURCE, targetRoot: roots[1] });
  await installer.disable(DEMO);
  writeFiles(base, { "dependencies/tools/demo/x": "", "databases/sqlite/demo/demo.sqlite3": "" });
  const before = snapshot(base);
  writeFiles(join(base, "USER/demo"), skillFiles("0.1.0"));
  const result = await installer.uninstall({ ...DEMO, targetRoot: roots[2], removeSqlite: true });
  expect(result).toMatchObject({ sqliteRemoved: false, sqliteRetained: true });
  expect(snapshot(base)).toEqual(before);

  await installer.enable(DEMO);
  writeFiles(join(base, "USER/demo"), skillFiles("0.1.0"));
  await installer.uninstall(DEMO);
  expect(await run()).toBe("0.1.0");
});

test("folders that were put there by hand", async () => {
  const { installer, roots, user } = await startHost();
  const source = writeFiles(tempDir(), skillFiles("1.0.0"));
  mkdirSync(user("skills/empty"), { recursive: true });
  symlinkSync(source, user("skills/demo"));
  expect(await failureOf(installer.update(DEMO))).toMatch(/not_managed/);
  await installer.uninstall(DEMO);
  expect(existsSync(join(source, "skill.yaml"))).toBe(true);
  expect(await failureOf(installer.uninstall({ skillId: "empty" }))).toMatch(/hides the id/);
  await installer.uninstall({ skillId: "empty", targetRoot: roots[2] });
  expect(await failureOf(installer.uninstall({ skillId: "../user" }))).toMatch(/not a skill id/);
});

describe("vulcan.runtime.skills", () => {
  const body = "return vulcan.json.encode(vulcan.runtime.skills[args.action](args.input))";
  async function withManager(options) {
    const host = await withRelease(options);
    writeFiles(host.user("skills/manager"), skillFiles("1.0.0", { body }));
    await host.engine.reload();
    const ask = async (action, input) => JSON.parse(await host.run("manager", { action, input }));
    return { ...host, ask };
  }

  test("manages skills with the host's approval", async () => {
    const asked = [];
    const { ask, server, engine, run } = await withManager({
      approve: ({ action }) => asked.push(action) > 0,
      engine: { pool: { maxSize: 1 } },
    });
    const demo = { skill_id: "demo" };
    expect(await ask("install", { ...SOURCE, layer: "project" })).toMatchObject({
      skill_id: "demo",
      status: "installed",
      source_type: "github",
    });
    expect(engine.findEntry("demo-run").rootName).toBe("PROJECT");
    server.publish("demo", "2.0.0", skillFiles("2.0.0"));
    await ask("update", demo);
    expect(await ask("disable", demo)).toEqual({ disabled: true });
    expect(await ask("enable", demo)).toEqual({ enabled: true });
    expect(await run()).toBe("2.0.0");
    expect(await ask("uninstall", demo)).toMatchObject({ skill_removed: true });
    expect(asked).toEqual(["install", "enable"]);
  });

  test("gains no rights when the host has no way to approve", async () => {
    const { ask, server, installer } = await withManager();
    expect(await failureOf(ask("install", SOURCE))).toMatch(/needs the host's approval/);
    server.publish("demo", "1.1.0", skillFiles("1.1.0", { permissions: {} }));
    await installer.install(SOURCE);
    server.publish("demo", "2.0.0", skillFiles("2.0.0"));
    expect(await failureOf(ask("update", { skill_id: "demo" }))).toMatch(/approval/);
    await installer.disable(DEMO);
    expect(await failureOf(ask("enable", { skill_id: "demo" }))).toMatch(/approval/);
  });

  test("reaches no path or URL, and does not wait for its own call", async () => {
    const { ask, installer, server } = await withManager({
      approve: () => true,
      allowUrlInstall: true,
    });
    const source = writeFiles(join(tempDir(), "demo"), skillFiles("1.0.0"));
    const install = (input) => failureOf(ask("install", input));
    expect(await install({ source, source_type: "local" })).toMatch(/source_type must be one of/);
    expect(await install({ source: server.url, source_type: "url" })).toMatch(/must be one of/);
    expect(await install({ source })).toMatch(/not a GitHub repository/);
    await installer.install({ source, sourceType: "local" });
    expect(await failureOf(ask("update", { skill_id: "demo" }))).toMatch(/only the host/);
    expect(await failureOf(ask("uninstall", { skill_id: "manager" }))).toMatch(/its own calls/);
  });
});
