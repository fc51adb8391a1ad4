import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { hold, open, skill } from "./helpers.js";

async function openLeases(files = {}) {
  const opened = await open(files);
  const lease = (name, request) => opened.ask(`runtime_lease_${name}`, request);
  const system = (name, request) =>
    opened.ask(`system_runtime_lease_${name}`, { authority: "delegated_tool", ...request });
  return { ...opened, lease, system };
}

const failure = (error_code) => ({ ok: false, error_code, message: expect.any(String) });

test("a lease keeps its globals and its folders until it is closed", async () => {
  const { lease, dir } = await openLeases({
    "lib/twice.lua": "return function(n) return n * 2 end",
    "work/n.txt": "21",
  });
  const created = await lease("create", {
    sid: " a ",
    ttl_sec: 99_999,
    cwd: "work",
    lua_roots: ["lib"],
  });
  expect(created).toMatchObject({
    sid: "a",
    generation: 1,
    profile: "public",
    lifetime: "finite",
    ttl_sec: 3600,
    cwd: join(dir, "work"),
  });
  const { lease_id } = created;

  await lease("eval", {
    lease_id,
    code: "n = tonumber(vulcan.fs.read(args.file))",
    args: { file: "n.txt" },
  });
  expect(await lease("eval", { lease_id, code: "error('boom')" })).toEqual(failure("eval_failed"));
  expect(
    await lease("eval", { lease_id, sid: "a", generation: 1, code: "return require('twice')(n)" }),
  ).toMatchObject({ ok: true, result: 42 });
  expect(await lease("eval", { lease_id, code: "while true do end", timeout_ms: 50 })).toEqual(
    failure("eval_failed"),
  );
  expect(await lease("close", { lease_id })).toMatchObject({ ok: true, closed: true });
  expect(await lease("status", { lease_id })).toEqual(failure("lease_closed"));
});

test("a sid has one lease across both profiles, and a handle must match it", async () => {
  const { lease, system, dir } = await openLeases();
  const first = await lease("create", { sid: "a" });
  expect(await system("create", { sid: "a" })).toEqual(failure("lease_exists"));
  const second = await system("create", { sid: "a", replace: true });
  const { lease_id } = second;
  const home = join(dir, "skills");

  expect(second).toMatchObject({
    generation: 2,
    lifetime: "infinite",
    expires_at_unix_ms: null,
    cwd: home,
    system_lua_lib: home,
  });
  expect(await lease("status", { lease_id: first.lease_id })).toEqual(failure("lease_replaced"));
  expect(await lease("status", { lease_id })).toEqual(failure("lease_profile_mismatch"));
  expect(await system("status", { lease_id, sid: "b" })).toEqual(failure("lease_sid_mismatch"));
  expect(await system("status", { lease_id, generation: 1 })).toEqual(
    failure("lease_generation_mismatch"),
  );
  expect(await system("status", { lease_id: "rt_0_0" })).toEqual(failure("lease_not_found"));
});

test("an engine holds eight leases, lists them by sid, and refuses bad arguments", async () => {
  const { lease, system, send } = await openLeases();
  for (const sid of "hgfedcba") await lease("create", { sid });

  expect(await lease("create", { sid: "i" })).toEqual(failure("lease_limit_exceeded"));
  expect((await lease("list", {})).leases.map(({ sid }) => sid).join("")).toBe("abcdefgh");
  expect((await lease("list", { sid: "c" })).leases).toMatchObject([{ sid: "c", closed: false }]);
  expect((await system("list", {})).leases).toEqual([]);
  for (const request of [{ sid: " " }, { sid: "蓝".repeat(43) }, { sid: "z", ttl_sec: 0 }]) {
    expect(await send("runtime_lease_create", request)).toMatchObject({ code: "invalid_argument" });
  }
  expect((await send("system_runtime_lease_list")).error).toContain(
    "requires host-injected authority",
  );
});

test("a lease that is running code is busy", async () => {
  const { ffi, lease } = await openLeases();
  const { lease_id } = await lease("create", { sid: "a" });
  const { entered, release } = hold(ffi);
  const running = lease("eval", { lease_id, code: "return vulcan.host.list()" });
  await entered;

  expect(await lease("eval", { lease_id, code: "" })).toEqual(failure("lease_busy"));
  expect(await lease("close", { lease_id })).toEqual(failure("lease_busy"));
  expect(await lease("create", { sid: "a", replace: true })).toEqual(failure("lease_busy"));
  release();
  expect(await running).toMatchObject({ result: "released" });
});

test("a lease ends when it expires, and at any reload", async () => {
  const { lease, ask, skill_roots } = await openLeases(skill("one", "return ''"));
  const status = ({ lease_id }) => lease("status", { lease_id });
  const short = await lease("create", { sid: "short", ttl_sec: 1 });
  await vi.waitFor(
    async () => expect(await status(short)).toEqual(failure("lease_expired")),
    60_000,
  );

  for (const operation of ["reload_from_roots", "system_disable_skill"]) {
    const long = await lease("create", { sid: "long" });
    await ask(operation, { skill_roots, authority: "system", skill_id: "one" });
    expect(await status(long)).toEqual(failure("lease_closed"));
  }
});
